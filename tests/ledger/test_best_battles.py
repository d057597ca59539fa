"""Standings that count only each player's best battles."""

from typing import NamedTuple

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions import rulebooks
from campaigns.actions.ledger import corrections
from campaigns.queries.standings import Standings
from campaigns.queries.warlords.profile import WarlordProfile
from campaigns.rules.places_and_titles import score_of
from campaigns.rules.rulebooks.ruleset import Scoring
from tests.cast import grant, outcome, signed_in


class Entry(NamedTuple):
    moment: int
    cause: str
    earned: int


LINE = [(1, "opening", 20), (2, "battle", 3), (3, "bye", 5), (4, "battle", 9), (4, "death", -4), (5, "grant", 1)]


@pytest.mark.parametrize(("best", "score"), [(0, 34), (1, 26), (2, 31), (3, 34), (9, 34)])
def test_a_bye_is_a_battle_and_all_else_counts_always(best, score):
    assert score_of(map(Entry._make, LINE), best) == score


def test_a_score_is_never_below_zero():
    assert score_of([Entry(1, "battle", 6), Entry(2, "battle", 6), Entry(3, "grant", -10)], 1) == 0


def count_best(club, battles):
    rules = club.campaign.rules.model_copy(update={"scoring": Scoring(best_battles=battles)})
    rulebooks.revise_rules(by=club.olive, rules=rules, version=club.campaign.rules_number)


def test_pages_charts_and_downloads_agree_and_the_purse_is_untouched(club):
    best = club.fight(club.ann, club.bob, outcome(deeds=({"camps": 1}, {}))).battle
    club.fight(club.ann, club.bob)
    grant(club, club.ann, 1)
    olive = signed_in(club.olive)
    olive.get(club.url)
    grant(club, club.cat, 1)
    with CaptureQueriesContext(connection) as before:
        assert '<td class="num score">14</td>' in olive.get(club.url).text
    queries = len(before)

    count_best(club, 1)
    olive.get(f"{club.url}standings/")
    with CaptureQueriesContext(connection) as after:
        page = olive.get(club.url).text
    assert len(after) <= queries
    assert '<td class="num score">8</td>' in page
    assert "best 1 battle counts" in page
    standings = Standings(club.campaign)
    assert (standings.table[0].record.earned, standings.table[0].record.purse) == (8, 14)
    assert standings.honor_by_round(standings.table)[0].totals == [0, 8]
    profile = WarlordProfile(club.campaign, club.warlord(club.ann))
    assert profile.earned == profile.milestones[-1].total == 8
    assert b"Heroic,8,2," in olive.get(f"{club.url}downloads/standings.csv").getvalue()

    corrections.void_result(by=club.olive, battle=best, reason="Wrong dice.", version=best.stamp)
    assert '<td class="num score">7</td>' in olive.get(club.url).text
