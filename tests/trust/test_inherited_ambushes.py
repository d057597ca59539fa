"""Whoever comes by a seat may spring its ambushes, but cannot tell what an earlier holder put in them."""

import secrets

import pytest
from django.core.cache import caches

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.accounts import credentials
from campaigns.actions.battles import army_corrections, setup
from campaigns.actions.seats import links
from campaigns.actions.seats.status import reissue_seat, set_status
from campaigns.actions.table_mode import taps
from campaigns.management.demo.play import reloaded
from campaigns.models import Ambush, Seat
from campaigns.queries.table_mode.ambushes import ambushes_seen
from campaigns.rules.table_mode.buttons import PlaceAmbush, SpringAmbush
from campaigns.rules.table_mode.tally import Mark
from tests.cast import FRENCH_AMBUSH, signed_in, stamp
from tests.trust.answers import Answers
from tests.trust.sights import differences, everything_seen
from tests.trust.world import ANOTHER_AMBUSH, START, Secrets, World, undone

ORCHARD = PlaceAmbush(0, 1, "light", "The orchard")


def reissued(club, viewer):
    return club.claim(reissue_seat(by=club.olive, seat=viewer.seat, tenure=viewer.seat.tenure))


def removed(club, viewer):
    for status in (Seat.Status.REMOVED, Seat.Status.ACTIVE):
        set_status(by=club.olive, seat=viewer.seat, status=status)
    return club.claim(links.invite(by=club.olive, seats=[viewer.seat])[0][1])


def deleted(club, viewer):
    credentials.delete_account(user=viewer.user)
    return club.claim(links.invite(by=club.olive, seats=[viewer.seat])[0][1])


def acted_for(club, viewer):
    reissue_seat(by=club.olive, seat=viewer.seat, tenure=viewer.seat.tenure)
    setup.act_for(by=club.olive, participant=viewer.seat.participants.latest("pk"))
    return club.olive


def press(viewer, battle, pressed):
    return taps.press(by=viewer, battle=battle, presses=[(secrets.token_hex(8), pressed)])


def read(viewer, battle):
    ambush = ambushes_seen(viewer, reloaded(battle))[0]
    return ambush.troop, ambush.place, ambush.refused_place


@pytest.fixture
def placed(club, battle):
    club.reveal(battle, FRENCH_AMBUSH)
    press(club.ann, battle, ORCHARD)
    return battle


def seen_by_successor(hidden, take_over):
    with undone(), ambient.scripted(1, START) as script:
        caches["template_fragments"].clear()
        world = World(hidden, public=True, organizer_opposes=True)
        next(stage for stage in world.stages(script) if stage == "revealed")
        world.clients["successor"] = signed_in(take_over(world.club, world.club.ann))
        with Answers().as_things_stand() as answer:
            return dict(everything_seen(world, "successor", answer))


@pytest.mark.parametrize("take_over", [reissued, acted_for])
def test_a_new_holder_cannot_tell_two_ambushes_apart(db, take_over):
    first, second = (seen_by_successor(hidden, take_over) for hidden in (Secrets(), ANOTHER_AMBUSH))
    assert any("Spring ambush 1" in text for text in first.values())
    assert not differences(first, second)


@pytest.mark.parametrize("take_over", [reissued, removed, deleted, acted_for])
def test_a_new_holder_reads_an_ambush_only_by_springing_it(club, placed, take_over):
    press(club.bob, placed, Mark("turn", 1))
    press(club.ann, placed, PlaceAmbush(0, 1, "slope", "The hill"))
    assert read(club.ann, placed) == ("spearmen", "The orchard", "The hill")
    successor = take_over(club, club.ann)
    assert read(successor, placed) == ("", "", "")
    assert not press(successor, placed, SpringAmbush(0, 1))
    assert read(successor, placed) == ("spearmen", "The orchard", "")


def test_a_phone_lent_to_a_new_holder_does_not_open_them(club, placed):
    reissued(club, club.ann)
    fight = reloaded(placed)
    fight.participants[0].agreed_to_share = fight.participants[1].final = True
    guest = fight.participants[0]
    borrower = Viewer(club.campaign, club.bob.user, club.bob.seat, is_lent=True, guest_participant=guest.pk)
    [ambush] = ambushes_seen(borrower, fight)
    assert (ambush.is_inherited, ambush.troop, ambush.place) == (True, "", "")


def test_a_new_steward_cannot_read_the_ambushes_of_the_house(club):
    battle = setup.arrange_battle(by=club.olive, first=club.ann.seat, second=None, steward=club.cat.seat)
    # With this seed the house lays an ambush.
    with ambient.scripted(1, START):
        club.seal(battle, 0)
    assert read(club.cat, battle)[0]
    assert not read(reissued(club, club.cat), battle)[0]


def test_a_right_guess_at_the_place_is_answered_like_a_wrong_one(club, placed):
    successor = reissued(club, club.ann)
    press(club.bob, placed, Mark("turn", 1))
    assert press(successor, placed, ORCHARD) == press(successor, placed, PlaceAmbush(0, 1, "light", "The mill")) != []


def test_a_new_holder_reads_a_place_that_he_seals_himself(club, placed):
    successor = reissued(club, club.ann)
    before = Ambush.objects.get().place_fingerprint
    press(successor, placed, ORCHARD)
    assert Ambush.objects.get().place_fingerprint != before
    assert read(successor, placed) == ("", "The orchard", "")


def test_mending_troops_away_tells_only_their_owner_that_they_lay_in_ambush(club, placed):
    army = {"stands": {"warlord": 1, "knights": 4, "crossbowmen": 2}, "dismounted": {}}
    army_corrections.mend_list(
        by=club.olive, participant=reloaded(placed).participants[0], reason="No figures.", version=stamp(placed), **army
    )
    assert "no longer in the army" in press(club.ann, placed, SpringAmbush(0, 1))[0]
    successor = reissued(club, club.ann)
    assert not press(successor, placed, SpringAmbush(0, 1))
