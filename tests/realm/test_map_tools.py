"""Drawing a realm, turning the map off and on, and renaming and granting fiefs."""

import pytest

from campaigns.actions.campaign.settings import CampaignSettings, change_settings
from campaigns.actions.realm.drawing import draw_realm
from campaigns.actions.realm.fiefs import grant_fief, rename_fief
from campaigns.actions.seats import players
from campaigns.models import Realm
from campaigns.queries.realm.events import replayed
from campaigns.queries.realm.fiefs import FiefPage
from campaigns.queries.realm.map import RealmMap
from tests.cast import refused, sentences, signed_in
from tests.realm.cast import give_realm, grid, land_of
from tests.realm.crowd import crowd


def switch(club, *, on):
    change_settings(by=club.olive, settings=CampaignSettings(club.campaign.name, has_map=on))


def grant(club, number, viewer, **options):
    grant_fief(by=club.olive, number=number, seat=viewer.seat if viewer else None, reason="Agreed.", **options)


def battle_name(club):
    return club.campaign.battles.get(number=1).name_from_spoils


def test_a_new_campaign_is_offered_a_map_and_a_tournament_is_not(club):
    client = signed_in(club.olive)
    assert client.get("/new/").context["form"]["has_map"].value()
    assert "has_map" not in client.get("/new/tournament/").text


def test_the_first_battle_draws_a_realm_with_room_for_those_invited(club, django_capture_on_commit_callbacks):
    switch(club, on=True)
    players.add_players(by=club.olive, names=["Dan", "Eve"])
    assert "will be drawn when the first battle" in signed_in(club.ann).get(f"{club.url}map/").text
    with django_capture_on_commit_callbacks(execute=True):
        club.arrange(club.ann, club.bob)
        club.arrange(club.olive, club.cat)
    assert len(land_of(club).holdings) == 30
    assert sum("The site drew a realm" in line for line in sentences(club.campaign.chronicle)) == 1


def test_a_club_that_is_too_large_is_left_without_a_map(club, django_capture_on_commit_callbacks):
    switch(club, on=True)
    crowd(club, players=61)
    with django_capture_on_commit_callbacks(execute=True):
        club.arrange(club.ann, club.bob)
    assert not club.campaign.has_map
    with refused("too-many-players"):
        switch(club, on=True)


def test_no_realm_is_promised_room_for_more_than_sixty(club):
    give_realm(club)
    crowd(club, players=61)
    assert "room for 60 players" in signed_in(club.olive).get(f"{club.url}map/draw/").text


def test_a_double_press_draws_once(club):
    switch(club, on=True)
    client = signed_in(club.olive)
    assert client.post(f"{club.url}map/draw/", {"version": "none", "seed": 5}).status_code == 302
    assert "The map has changed" in client.post(f"{club.url}map/draw/", {"version": "none"}).text
    assert Realm.objects.get().seed == 5


def test_it_is_redrawn_only_until_the_next_result_or_when_outgrown(club):
    club.fight(club.ann, club.bob)
    switch(club, on=True)
    draw_realm(by=club.olive, seed=2)
    give_realm(club, grid(4, 2))
    club.fight(club.olive, club.cat)
    with refused("fought-over"):
        draw_realm(by=club.olive)
    assert "Draw it" not in signed_in(club.olive).get(f"{club.url}map/draw/").text
    club.seat("Dan")
    assert "outgrown" in signed_in(club.olive).get(f"{club.url}map/draw/").text
    draw_realm(by=club.olive)
    assert len(land_of(club).holdings) == 25


def test_a_club_that_outgrows_its_realm_is_told_who_has_no_castle_and_what_to_do(club):
    give_realm(club, grid(3, 2))
    club.fight(club.ann, club.bob)
    client = signed_in(club.ann)
    assert "outgrown this realm, which has 6 fiefs for 4 players" in client.get(club.url).text
    latecomers = [club.seat(name) for name in ("Dan", "Eve", "Fay")]
    club.fight(latecomers[-1], club.cat)
    told = f"{latecomers[-1].seat.warlords.get().name} has no castle. An organizer can draw a larger realm"
    assert told in client.get(f"{club.url}map/").text
    draw_realm(by=club.olive, seed=2)
    assert all(map(land_of(club).castle_of, range(1, 8)))
    assert "outgrown" not in client.get(f"{club.url}map/").text


def test_turning_it_off_loses_nothing_and_latecomers_are_settled_before_their_battles(club):
    give_realm(club)
    grant(club, 8, club.bob)
    grant(club, 9, club.cat)
    club.fight(club.ann, club.bob)
    switch(club, on=False)
    assert not battle_name(club)
    dan = club.seat("Dan")
    club.fight(dan, club.cat)
    club.seat("Eve")
    switch(club, on=True)
    land = land_of(club)
    assert battle_name(club) == "The raid on Fief 8"
    assert land.castle_of(5)
    assert land.castle_of(6)
    assert list(club.campaign.land_changes.filter(by=5).order_by("pk").values_list("reason", flat=True)) == [
        "castle",
        "burned",
    ]
    assert land.holdings == replayed(Realm.objects.get()).holdings


def test_a_battle_follows_its_fiefs_new_name_and_twins_are_refused(club):
    give_realm(club)
    grant(club, 8, club.bob)
    club.fight(club.ann, club.bob)
    rename_fief(by=club.olive, number=8, name="Ashcombe")
    assert battle_name(club) == "The raid on Ashcombe"
    with refused("twin-fief"):
        rename_fief(by=club.olive, number=9, name="ASHCOMBE")


def test_a_grant_is_a_ruling_and_is_marked_when_it_concerns_the_organizer(club):
    give_realm(club)
    for viewer in (club.bob, club.olive, None):
        grant(club, 8, viewer)
    rulings = club.campaign.chronicle.filter(kind="ruling").order_by("pk")
    assert [entry.interested for entry in rulings] == [False, True, True]
    assert sentences(rulings)[1] == "Olive granted Fief 8 to Olive, taking it from Bob: Agreed."
    assert land_of(club).holdings[8].holder is None


def test_a_castle_can_be_moved_but_not_granted_away(club):
    give_realm(club)
    grant(club, 8, club.bob, as_castle=True)
    assert land_of(club).fiefs_of(3) == [8]
    with refused("castle"):
        grant(club, 8, club.ann)
    with refused("no-castle"):
        grant(club, 9, None, as_castle=True)


@pytest.mark.parametrize(("tool", "typed"), [("grant", {"seat": "2", "reason": "Mine."}), ("rename", {"name": "Mine"})])
def test_a_stale_tab_is_told_and_keeps_what_was_typed(club, tool, typed):
    give_realm(club)
    data = typed | {"version": FiefPage(RealmMap(club.campaign), 8).version}
    grant(club, 8, club.bob)
    page = signed_in(club.olive).post(f"{club.url}map/8/{tool}/", data).text
    assert "This fief has changed" in page
    assert "Mine" in page
    assert signed_in(club.ann).post(f"{club.url}map/8/{tool}/", data).status_code == 403
