from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied

from campaigns import ambient
from campaigns.actions.battles import army_corrections, setup, shared_phone
from campaigns.actions.campaign import lifecycle
from campaigns.actions.deadlines import scheduling
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.actions.orders import commands
from campaigns.actions.seats import links, players, status
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import reloaded
from campaigns.models import Campaign, Link, Seat, Warlord
from campaigns.queries.standings import standings
from tests.cast import FRENCH_AMBUSH, FRENCH_RAID, Club, envelope, levy_by, outcome, refused, stamp, told


def unclaimed(club):
    [seat] = players.add_players(by=club.olive, names=["Dan"])
    editing.create_warlord(by=club.olive, seat=seat, name="Drogo", motivation="raider", domain="feudal-french")
    return seat


def reissue(club, viewer):
    return status.reissue_seat(by=club.olive, seat=viewer.seat, tenure=viewer.seat.tenure)


def test_a_link_is_stored_hashed_and_a_claim_voids_the_rest(club):
    seat = unclaimed(club)
    first, second = (links.invite(by=club.olive, seats=[seat])[0][1] for _ in range(2))
    assert first not in str(list(Link.objects.values()))
    club.claim(first)
    assert (links.find(first), links.find(second)) == (None, None)


def test_a_join_link_serves_many_until_it_is_closed(club):
    token = links.open_joining(by=club.olive)
    link = links.find(token)
    assert [links.take_seat(link=link, user=None, name=name).name for name in ("Dan", "Eve")] == ["Dan", "Eve"]
    with refused("already-seated"):
        links.take_seat(link=link, user=club.ann.user, name="Ann again")
    links.close_joining(by=club.olive)
    with refused("link-spent"):
        links.take_seat(link=link, user=None, name="Fay")


def test_twins_and_blanks_get_a_message(club):
    for name, code in (("  aNN ", "twin-name"), (" ", "blank-name")):
        with refused(code):
            players.add_players(by=club.olive, names=["Dan", name])
    assert not Seat.objects.filter(name="Dan").exists()
    with refused("twin-name"):
        club.seat("Dan", "AMAURY")


def test_a_late_joiner_can_start_with_honor(club):
    [seat] = players.add_players(by=club.olive, names=["Dan"], honor=12)
    dan = club.claim(links.invite(by=club.olive, seats=[seat])[0][1])
    club.raise_warlord(dan, "Drogo")
    assert (standings(club.campaign)[0].warlord.name, club.honor(dan)) == ("Drogo", (12, 12))


def test_a_reissued_seat_keeps_its_seal_but_no_one_can_read_it(club, battle):
    club.seal(battle, 0, FRENCH_AMBUSH)
    participant = reloaded(battle).participants[0]
    commands.save_draft(by=club.ann, participant=participant, orders=FRENCH_RAID, version=1)
    successor = club.claim(reissue(club, club.ann))
    with pytest.raises(PermissionDenied):
        commands.seal_orders(by=club.ann, participant=participant, orders=FRENCH_RAID, version=1)
    seen = envelope(successor, battle, 0)
    assert (seen.sealed, seen.draft, reloaded(battle).participants[0].is_sealed) == (None, None, True)
    assert "Olive opened the place of Ann to a new player" in told(club)
    commands.seal_orders(by=successor, participant=participant, orders=FRENCH_AMBUSH, version=1)
    assert reloaded(battle).participants[0].fingerprint != participant.fingerprint, (
        "a right guess must look like any other seal"
    )


@pytest.mark.parametrize("power", ["reissue", "act for", "hurry"])
def test_in_his_own_battle_an_organizer_seals_first_and_for_good(club, power):
    rival = unclaimed(club) if power == "act for" else club.ann.seat
    battle = setup.arrange_battle(by=club.olive, first=club.olive.seat, second=rival)
    soon = Deadlines(orders_due=ambient.now() + timedelta(hours=1))
    use = {
        "reissue": lambda: reissue(club, club.ann),
        "act for": lambda: setup.act_for(by=club.olive, participant=reloaded(battle).participants[1]),
        "hurry": lambda: scheduling.set_deadlines(by=club.olive, battle=battle, deadlines=soon, version=stamp(battle)),
    }[power]
    with refused("seal-first"):
        use()
    club.seal(battle, 0)
    use()
    with refused("orders-final"):
        club.seal(battle, 0, FRENCH_AMBUSH, version=1)
    assert reloaded(battle).battle.marks


def test_an_organizer_acts_only_for_an_unclaimed_seat_and_only_on_the_record(club, battle):
    with refused("seat-claimed"):
        setup.act_for(by=club.olive, participant=reloaded(battle).participants[0])
    other = setup.arrange_battle(by=club.olive, first=unclaimed(club), second=club.cat.seat)
    participant = reloaded(other).participants[0]
    with pytest.raises(PermissionDenied):
        commands.roll_levy(by=club.olive, participant=participant)
    setup.act_for(by=club.olive, participant=participant)
    commands.roll_levy(by=club.olive, participant=participant)
    commands.seal_orders(by=club.olive, participant=participant, orders=FRENCH_RAID, version=0)
    assert "Drogo sealed his orders (sealed for him by an organizer)." in told(club)


def test_a_removed_player_forfeits_and_keeps_his_history(club):
    club.fight(club.ann, club.bob)
    battle = club.arrange(club.ann, club.cat)
    status.set_status(by=club.olive, seat=club.ann.seat, status=Seat.Status.REMOVED)
    assert [participant.outcome for participant in reloaded(battle).participants] == ["loss", "win"]
    assert (club.fresh(club.ann).seat.user, standings(club.campaign)[0].warlord.name) == (None, "Amaury")


def test_a_campaign_always_keeps_an_organizer(club):
    with refused("last-organizer"):
        players.set_organizer(by=club.olive, seat=club.olive.seat, is_organizer=False)
    players.set_organizer(by=club.olive, seat=club.ann.seat, is_organizer=True)
    players.set_organizer(by=club.olive, seat=club.olive.seat, is_organizer=False)
    with pytest.raises(PermissionDenied):
        players.add_players(by=club.olive, names=["Dan"])


def test_deleting_a_campaign_needs_its_name_and_leaves_nothing(club):
    club.fight(club.ann, club.bob, outcome(fates=("field", "killed")))
    club.seal(club.arrange(club.ann, club.cat), 0, FRENCH_AMBUSH)
    with refused("wrong-name"):
        lifecycle.delete_campaign(by=club.olive, typed_name="yes")
    lifecycle.delete_campaign(by=club.olive, typed_name="the marches")
    assert not Campaign.objects.exists()
    assert not Warlord.objects.exists()


def test_a_reissued_seat_is_not_open_to_its_opponent_on_a_passed_phone(club, battle):
    club.seal(battle, 0)
    reissue(club, club.bob)
    with refused("no-consent"):
        shared_phone.hand_over(by=club.ann, battle=battle)


def test_a_levy_that_his_proxy_saw_is_not_carried_into_a_battle_against_that_proxy(club):
    dan = unclaimed(club)
    first = setup.arrange_battle(by=club.olive, first=dan, second=club.cat.seat)
    setup.act_for(by=club.olive, participant=reloaded(first).participants[0])
    commands.roll_levy(by=club.olive, participant=reloaded(first).participants[0])
    setup.call_off(by=club.olive, battle=first, reason="Snow.", version=stamp(first))
    seen = dan.warlords.get().levies.get().seed
    second = club.arrange(club.claim(links.invite(by=club.olive, seats=[dan])[0][1]), club.olive)
    promised = dan.warlords.get().levies.get().seed
    fight = club.reveal(second)
    assert fight.participants[0].levy["seed"] == promised != seen
    assert "will be rolled afresh" in fight.battle.marks[0]


def test_he_who_has_held_the_other_envelope_cannot_unseal_his_own_by_mending_his_levy(db, rules):
    club = Club(rules=levy_by(rules, "table-dice"))
    battle = setup.arrange_battle(by=club.olive, first=club.olive.seat, second=unclaimed(club))
    participant = reloaded(battle).participants[0]
    commands.roll_levy(by=club.olive, participant=participant, typed="333")
    club.seal(battle, 0)
    shared_phone.hand_over(by=club.olive, battle=battle)
    shared_phone.stop_passing(by=club.olive, battle=battle)
    with refused("orders-final"):
        army_corrections.mend_levy(
            by=club.olive, participant=participant, typed="334", reason="A slip.", version=stamp(battle)
        )


def test_removing_his_own_opponent_at_the_table_marks_the_battle(club):
    battle = club.reveal(club.arrange(club.olive, club.cat)).battle
    status.set_status(by=club.olive, seat=club.cat.seat, status=Seat.Status.REMOVED)
    assert "removed their opponent" in reloaded(battle).battle.marks[0]
