import re
from datetime import UTC, datetime

import pytest
from django.db import transaction

from campaigns import ambient
from campaigns.actions.battles import setup
from campaigns.actions.ledger import corrections, grants
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import reloaded
from campaigns.queries.warlords import profile
from tests.cast import FRENCH_AMBUSH, FRENCH_PROBE, Club, outcome, signed_in
from tests.reading import html_of, rows, section, words

DEATH = outcome(winner=1, turns=6, fates=("killed", "field"), deeds=({"knights": 1}, {}))


def page(club, number=2, viewer=None, query=""):
    return html_of(viewer or club.cat, f"{club.url}w/{number}/{query}")


def ledger(html):
    return rows(section(html, "Every point of honor"))


def test_a_new_warlord_has_his_rank_and_an_empty_history(club):
    text = words(page(club))
    assert "A heroic baron of the Feudal French" in text
    assert "30 more honor to the rank of Duke" in text
    assert "Household 11 AP" in text
    assert "He has yet to take the field" in text


def test_a_battle_is_told_with_the_deeds_and_the_hold_behind_its_honor(club):
    club.fight(club.bob, club.ann, outcome(turns=4, deeds=({}, {"knights": 1, "units": 1})))
    html = page(club)
    told = section(html, "His battles")
    assert "Defeat by Bleddyn +3 honor Amaury led a raid of 12 AP against Bleddyn’s raid of 12 AP" in words(told)
    assert "knights +4 Defeated any other unit +1 Came home alive and free +2 Did not hold: 3 of 4" in words(told)
    assert f'href="{club.url}b/1/#honor"' in told
    assert rows(section(html, "By stance"))[0] == "Raid 0–0–1 0 of 1 3"
    assert words(section(html, "Rivals")) == "Bleddyn 0–1 in 1 battle"


def test_a_correction_shows_what_it_undid_and_why(club):
    fought = club.fight(club.ann, club.bob).battle
    amended = outcome(deeds=({"camps": 1}, {}))
    corrections.amend_result(by=club.olive, battle=fought, report=amended, reason="A camp.", version=fought.stamp)
    html = page(club)
    assert ledger(html) == [
        "Deeds in battle Round 1, battle 1. Correction: A camp. +7 +7 7",
        "Undone: deeds in battle Round 1, battle 1. Correction: A camp. −6 −6 0",
        "Deeds in battle Round 1, battle 1. Later undone +6 +6 6",
    ]
    assert re.findall(r"b/1/#(\w+)", section(html, "Every point of honor")) == ["honor", "revisions", "revisions"]
    assert "from 0 to 7." in html


def test_a_promotion_is_marked_on_his_chart(club):
    club.fight(club.ann, club.bob)
    grants.adjust_honor(by=club.olive, seat=club.ann.seat, honor=30, reason="Valor.", key="k")
    editing.buy(by=club.ann, warlord=club.warlord(club.ann), item="rank", level=4)
    html = page(club)
    assert "Round 1: Duke, at 36." in html
    assert "44 more honor to the rank of King" in words(html)


def test_a_death_divides_the_ledger_between_father_and_heir(club):
    club.fight(club.ann, club.bob, DEATH)
    club.fight(club.ann, club.cat)
    father, heir = page(club, viewer=club.ann), page(club, 5)
    assert ledger(father) == ["Death Round 1, battle 1 −5 −7 2", "Deeds in battle Round 1, battle 1 +7 +7 7"]
    assert ledger(heir) == ["Deeds in battle Round 1, battle 2 +6 +6 8", "Handed down by Amaury 2"]
    assert words(section(heir, "His family")) == "Amaury † Fell in battle 1 Amaury II Bears the banner now"
    assert "Conan" not in father
    assert "advance/" not in father


def test_battles_that_were_not_fought_say_what_became_of_them(club):
    voided = club.fight(club.ann, club.bob).battle
    corrections.void_result(by=club.olive, battle=voided, reason="Wrong day.", version=voided.stamp)
    off, lost, waiting = (club.arrange(club.ann, rival) for rival in (club.bob, club.cat, club.olive))
    setup.call_off(by=club.olive, battle=off, reason="Snow.", version=off.stamp)
    setup.award_forfeit(by=club.olive, battle=lost, winner=1, reason="Away.", version=lost.stamp)
    text = words(page(club))
    for told in ("was cancelled", "was called off", "Amaury forfeited the day to Conan", "Amaury is to meet Odo"):
        assert told in text
    club.reveal(waiting)
    assert "Odo’s raid of 12 AP. The result is not yet settled." in words(page(club))


def test_a_house_warlord_has_a_page_but_no_ledger_or_place(club):
    battle = setup.arrange_battle(by=club.olive, first=club.ann.seat, second=None, steward=club.cat.seat)
    club.seal(battle, 0)
    club.report(battle)
    text = words(page(club, reloaded(battle).participants[1].warlord.number))
    assert "A house warlord" in text
    assert "against Amaury’s raid" in text
    assert not re.search("Every point of honor|Place|Honor to spend", text)


def test_a_long_history_is_cut_short_with_a_way_to_the_whole(club, monkeypatch):
    monkeypatch.setattr(profile, "BATTLES_SHOWN", 1)
    monkeypatch.setattr(profile, "ENTRIES_SHOWN", 1)
    for rival in (club.bob, club.cat):
        club.fight(club.ann, rival)
    assert "All 2 battles" in page(club)
    assert ledger(page(club))[1] == "Brought forward from earlier entries 6"
    whole = page(club, query="?whole")
    assert (whole.count("Victory over"), len(ledger(whole))) == (2, 2)


def test_only_his_own_player_is_offered_his_controls_whoever_read_the_page_first(club):
    def controls(viewer):
        return re.findall(r'w/2/(\w+)/"', page(club, viewer=viewer))

    assert controls(club.ann) == ["advance", "edit", "roster", "arms", "biography", "record"]
    assert controls(club.olive) == ["pronoun", "record"]
    assert controls(club.bob) == ["record"]


def test_an_unknown_warlord_is_not_found(club):
    assert {signed_in(club.ann).get(f"{club.url}w/{number}/").status_code for number in (99, 10**30)} == {404}


@pytest.mark.parametrize("sealed", [False, True])
def test_two_worlds_that_differ_in_a_secret_read_alike(db, sealed):
    def world(secretive):
        with transaction.atomic(), ambient.scripted(1, datetime(2030, 1, 1, tzinfo=UTC)):
            club = Club(public=True)
            battle = club.arrange(club.ann, club.bob)
            if secretive:
                editing.save_roster(by=club.ann, warlord=club.warlord(club.ann), stands={"warlord": 1, "knights": 2})
                club.roll(battle, 0, (5, 5, 5))
            if sealed:
                club.seal(battle, 0, FRENCH_PROBE if secretive else FRENCH_AMBUSH)
            paths = ("", "standings/", "w/2/", "w/3/", "chronicle/", "news/", "b/1/proof/", "feed.atom")
            pages = [html_of(viewer, club.url + path) for viewer in (club.bob, club.olive, None) for path in paths]
            transaction.set_rollback(True)
        return [re.sub(r"<b>[0-9a-f]{16}</b>[0-9a-f]{48}|data-account=.\d+", "…", html) for html in pages]

    assert world(False) == world(True)
