"""A correction does what its preview says, and nothing that it does not."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import ambient
from campaigns.actions.ledger import corrections
from campaigns.management.demo.play import reloaded
from tests.cast import Club, grant, outcome, signed_in, stamp
from tests.pages import submissions
from tests.reading import html_of, section, words
from tests.trust.world import START, undone

DEATH = {"s1-fate": "killed", "reason": "He died."}
DISCARDED = "Battle 2 passes from Bleddyn to Bleddyn II. The orders that Bleddyn sealed for it are discarded"


def press(page, **fields):
    """Press the page's main button, after changing these fields."""
    form = [form for form in submissions(page.text, page.request["PATH_INFO"]) if "reason" in form.data][-1]
    return page.client.post(form.url, form.data | fields)


def opened(club, path):
    return signed_in(club.olive).get(club.url + path)


def next_battle(club):
    club.fight(club.ann, club.bob)
    return club.arrange(club.bob, club.cat)


def test_a_death_announces_the_sealed_orders_that_it_discards(club):
    battle = next_battle(club)
    club.seal(battle, 0)
    preview = press(opened(club, "b/1/amend/"), **DEATH)
    assert DISCARDED in words(preview.text)
    assert "Nothing has been changed yet" not in preview.text
    assert reloaded(battle).participants[0].is_sealed
    assert press(preview).status_code == 302
    assert not reloaded(battle).participants[0].is_sealed
    assert "his sealed orders here were discarded" in html_of(club.bob, battle.get_absolute_url())


def preview_of_a_death(has_rolled):
    with undone(), ambient.scripted(1, START):
        club = Club()
        battle = next_battle(club)
        if has_rolled:
            club.roll(battle, 0)
        preview = press(opened(club, "b/1/amend/"), **DEATH)
        hashed = re.search(r'name="seen" value="\w{64}_(\w{64})_', preview.text)[1]
        return section(preview.text, "What will change"), hashed


def test_it_does_not_betray_a_secret_roll(db):
    shown = preview_of_a_death(has_rolled=True)
    assert shown == preview_of_a_death(has_rolled=False)
    assert "Any levy or draft that Bleddyn has for it is discarded" in shown[0]


def test_orders_sealed_after_the_preview_are_not_discarded_unannounced(club):
    battle = next_battle(club)
    preview = press(opened(club, "b/1/amend/"), **DEATH)
    club.seal(battle, 0)
    again = press(preview)
    assert "Nothing has been changed yet. The campaign has moved on" in again.text
    assert DISCARDED in words(again.text)
    assert reloaded(battle).participants[0].is_sealed


def test_undoing_a_death_tells_of_the_battle_that_returns_with_its_seal(club):
    club.fight(club.ann, club.bob, outcome(fates=("field", "killed")))
    club.seal(club.arrange(club.bob, club.cat), 0)
    preview = press(opened(club, "b/1/void/"))
    assert "Battle 2 passes from Bleddyn II to Bleddyn.</p>" in preview.text


@pytest.mark.parametrize(
    ("path", "fields"), [("b/1/amend/", {"winner": "1"}), ("b/1/void/", {}), ("p/2/honor/", {"honor": "3"})]
)
def test_a_stale_preview_says_that_nothing_was_done(club, path, fields):
    club.fight(club.ann, club.bob)
    preview = press(opened(club, path), reason="A slip.", **fields)
    grant(club, club.ann, 1)
    moved_on = press(preview)
    assert "Nothing has been changed yet. The campaign has moved on" in moved_on.text
    edited = press(moved_on, reason="A bad slip.")
    assert "Nothing has been changed yet. You edited the form" in edited.text
    assert club.honor(club.ann) == (7, 7)
    assert press(edited).status_code == 302
    assert club.honor(club.ann) != (7, 7)


def test_after_a_refusal_the_next_press_only_shows_what_will_change(club):
    battle = club.fight(club.ann, club.bob).battle
    preview = press(opened(club, "b/1/void/"))
    corrections.amend_result(
        by=club.olive, battle=battle, report=outcome(turns=6), reason="Six.", version=stamp(battle)
    )
    refused = press(preview)
    assert "so nothing was done" in refused.text
    assert "What will change" in press(refused).text
    assert reloaded(battle).battle.status == "confirmed"


def test_a_change_that_does_not_bear_on_the_preview_does_not_hold_it_up(club):
    battle = club.fight(club.ann, club.bob).battle
    preview = press(opened(club, "b/1/void/"))
    club.arrange(club.cat, club.olive)
    assert press(preview).status_code == 302
    assert reloaded(battle).battle.status == "void"


def queries_to_confirm_an_amendment(club):
    preview = press(opened(club, "b/1/amend/"), reason="A slip.")
    with CaptureQueriesContext(connection) as queries:
        assert press(preview).status_code == 302
    return len(queries)


def test_confirming_a_preview_takes_the_same_few_queries_after_more_battles(club):
    club.fight(club.ann, club.bob)
    first = queries_to_confirm_an_amendment(club)
    club.fight(club.cat, club.olive)
    club.fight(club.cat, club.olive)
    assert queries_to_confirm_an_amendment(club) == first <= 32
