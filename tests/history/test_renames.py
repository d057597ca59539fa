"""Names are looked up when an event is read, so a rename reaches the past."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions.battles import setup
from campaigns.actions.campaign import ending
from campaigns.actions.ledger import corrections
from campaigns.actions.seats import deletion, players
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import reloaded
from campaigns.models.names import names_in
from campaigns.queries.history.chronicle import ChroniclePage, last_word
from campaigns.queries.seasons.front_page import FrontPage
from campaigns.queries.warlords.families import Families
from tests.cast import Club, grant, outcome, sentences, signed_in, stamp, told
from tests.exports import exported
from tests.transfer.seasons import imported


def rename_warlord(club, viewer, name):
    warlord = club.warlord(viewer)
    editing.change_warlord(by=viewer, warlord=warlord, name=name, motivation=warlord.motivation, domain=warlord.domain)


@pytest.fixture
def played(db):
    """Olive has voided her own battle 1, and awarded Ann battle 2."""
    club = Club(public=True)
    voided = club.fight(club.olive, club.ann).battle
    corrections.void_result(by=club.olive, battle=voided, reason="Wrong dice.", version=voided.stamp)
    forfeited = club.arrange(club.ann, club.bob)
    setup.award_forfeit(by=club.olive, battle=forfeited, winner=0, reason="Ill.", version=stamp(forfeited))
    grant(club, club.olive, 2)
    return club


@pytest.mark.parametrize(
    "path",
    [
        "",
        "chronicle/?show=all",
        "b/1/",
        "b/2/",
        "w/1/",
        "feed.atom",
        "downloads/ledger.csv",
        "downloads/battles.csv",
        "downloads/chronicle.html",
    ],
)
def test_an_old_name_is_left_only_in_the_renaming(played, path):
    client = signed_in(played.bob)
    assert re.search("Olive|Amaury", client.get(played.url + path).text)
    players.rename_seat(by=played.olive, seat=played.olive.seat, name="Livia")
    rename_warlord(played, played.ann, "Aymer")
    page = client.get(played.url + path).text
    assert re.search("Livia|Aymer", page)
    assert re.findall("(?:Olive|Amaury)(?! is now called).{0,40}", page) == []


def test_a_renaming_keeps_both_names(club):
    for name in ("Aymer", "Aubrey"):
        rename_warlord(club, club.ann, name)
    assert sentences(club.campaign.chronicle)[-2:] == ["Amaury is now called Aymer.", "Aymer is now called Aubrey."]


def test_a_rename_does_not_make_the_feeds_entries_new(played):
    def ids():
        return set(re.findall("<id>(.*?)</id>", signed_in(played.bob).get(f"{played.url}feed.atom").text))

    before = ids()
    rename_warlord(played, played.ann, "Aymer")
    assert len(ids() - before) == 1


def test_a_forfeits_reason_is_found_whatever_was_entered_at_the_same_instant(played):
    battle = played.campaign.battles.get(number=2)
    later = battle.chronicle.earliest("pk")
    later.pk = None
    later.at = battle.settled_at
    later.save()
    assert last_word(battle) == "Amaury won by forfeit over Bleddyn: Ill. Decided by Olive."


def test_an_undone_heir_keeps_his_name_here_and_after_an_import(club):
    battle = club.fight(club.ann, club.bob, outcome(fates=("field", "killed"))).battle
    heirs_battle = club.fight(club.cat, club.bob).battle
    corrections.void_result(by=club.olive, battle=battle, reason="He lived.", version=stamp(battle))
    rename_warlord(club, club.bob, "Blethin")
    assert reloaded(heirs_battle).battle.marks[0].endswith("so it now counts for Blethin.")
    for campaign in (club.campaign, imported(exported(club.campaign)).campaign):
        assert "Blethin fell. His heir, Bleddyn II, takes up the banner." in sentences(campaign.chronicle)


def test_a_deleted_seat_is_someone_here_and_after_an_import(club):
    dan, _, _ = players.add_players(by=club.olive, names=["Dan", "Eve", "Fay"])
    players.rename_seat(by=club.olive, seat=dan, name="Daniel")
    deletion.delete_seat(by=club.olive, seat=dan)
    data = exported(club.campaign)
    assert b"Dan" not in data
    assert "Olive invited someone, Eve and Fay." in sentences(imported(data).campaign.chronicle)


def test_a_deleted_seat_is_struck_from_an_invitation_that_was_stored_as_text(club):
    players.add_players(by=club.olive, names=["Hugh", "Hugh, Earl of Chester"])
    document = json.loads(exported(club.campaign))
    document["chronicle"][-1] |= {"event": None, "seat": None, "other": None, "seats": []}
    organizer = imported(document)
    hugh = organizer.campaign.seats.get(name="Hugh")
    players.rename_seat(by=organizer, seat=hugh, name="Hugo")
    deletion.delete_seat(by=organizer, seat=hugh)
    assert "Olive invited someone and Hugh, Earl of Chester." in sentences(organizer.campaign.chronicle)


def test_the_end_of_a_campaign_outlives_a_seat_that_it_names(club):
    ending.end_campaign(by=club.olive)
    club.campaign.chronicle.filter(event__type="campaign-ended").update(seats=f",{club.cat.seat.number},")
    deletion.delete_seat(by=club.olive, seat=club.cat.seat)
    assert "Olive ended the campaign." in told(club)


def test_an_entry_is_found_under_each_of_its_seats(club):
    seats = players.add_players(by=club.olive, names=[f"Player {number}" for number in range(5, 14)])
    about = club.campaign.chronicle.about
    assert all(about(seat.number).count() == 1 for seat in seats)
    assert "Player 12" not in "".join(sentences(about(club.ann.seat.number)))


def test_names_take_one_query_however_many_are_read(played):
    campaign = played.campaign
    for read in (
        lambda: FrontPage(played.ann).headlines(names_in(campaign.pk)),
        lambda: ChroniclePage(campaign, warlord=2).entries,
    ):
        with CaptureQueriesContext(connection) as queries:
            assert read()
        assert len(queries) == 2


def test_the_highlights_of_a_battle_are_its_result_and_its_death(club):
    club.fight(club.ann, club.bob, outcome(fates=("field", "killed")))
    lines = ChroniclePage(club.campaign, q="battle 1").entries
    assert [line.event.key for line in lines if line.event.is_highlight] == ["warlord-fell", "result-confirmed"]


def test_the_standings_know_the_same_names_as_the_chronicle(played):
    players.add_players(by=played.olive, names=["Without a warlord"])
    assert Families(played.campaign).names == names_in(played.campaign.pk)
