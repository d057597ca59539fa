import re
from dataclasses import replace

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.access import Viewer
from campaigns.actions.battles import setup
from campaigns.actions.campaign import ending
from campaigns.actions.ledger import grants
from campaigns.actions.rounds import lifecycle
from campaigns.actions.seats import status
from campaigns.actions.transaction import writing
from campaigns.management.demo.season import play_demo
from campaigns.models import Seat, User
from campaigns.queries.campaign.overview import Limits, Overview
from campaigns.queries.standings import standings
from campaigns.queries.warlords.profile import WarlordProfile
from campaigns.rules.rulebooks.tournament import as_event
from tests.cast import Club, outcome, signed_in
from tests.reading import html_of, rows, section, words


def table(club, query="", title="Standings"):
    return rows(section(html_of(club.ann, club.url + query), title))


def next_round(club):
    with writing(club.olive) as act:
        lifecycle.begin_round(act)


def test_a_member_is_told_his_next_move_before_anything_else(club, battle):
    text = words(html_of(club.ann, club.url))
    assert text.index("Roll your levy") < text.index("Standings")


@pytest.mark.parametrize("path", ["", "standings/", "w/1/", "chronicle/", "news/", "b/1/proof/", "feed.atom"])
def test_an_outsider_cannot_tell_a_private_campaign_from_none(club, battle, client, path):
    html_of(club.ann, club.url)
    assert client.get(club.url + path).status_code == 404


def test_standings_move_only_when_a_result_is_confirmed(club, battle):
    club.reveal(battle)
    club.report(battle)
    assert [row[-2:] for row in table(club)] == [" 0"] * 4
    club.confirm(battle)
    assert table(club)[:2] == [
        "1 Amaury Baron · Ann Baron 1–0–0 1 of 1 6 6",
        "2 Bleddyn Baron · Bob Baron 0–0–1 1 of 1 2 2",
    ]


def test_arrows_show_the_places_gained_in_the_latest_round(club):
    club.fight(club.ann, club.bob)
    assert "▲" not in "".join(table(club))
    next_round(club)
    club.fight(club.cat, club.bob, outcome(deeds=({"knights": 1}, {})))
    moves = [row.partition(" Baron")[0] for row in table(club)]
    assert moves == ["1 ▲2 Conan", "2 ▼1 Amaury", "3 ▼1 Bleddyn", "4 ▼1 Odo"]


@pytest.mark.parametrize(
    ("sort", "initials"), [("name", "ABCO"), ("-name", "OCBA"), ("wins", "CBOA"), ("%00nonsense", "CBOA")]
)
def test_standings_sort_by_a_heading(club, sort, initials):
    club.fight(club.cat, club.bob)
    assert "".join(row.split()[1][0] for row in table(club, f"?sort={sort}")) == initials


def test_the_grid_and_the_stances_count_battles_but_not_forfeits(club):
    club.fight(club.ann, club.bob)
    club.fight(club.bob, club.ann, outcome(winner=None, turns=3, fates=("field", "field")))
    forfeited = club.arrange(club.cat, club.ann)
    setup.award_forfeit(by=club.olive, battle=forfeited, winner=0, reason="Away.", version=forfeited.stamp)
    html = html_of(club.ann, club.url)
    assert rows(section(html, "Head to head")) == ["Amaury 1½–½", "Bleddyn ½–1½", "Conan", "Odo"]
    assert rows(section(html, "How the stances have fared"))[:2] == ["Raid 1–2–1 2 of 4 2½", "Probe Not yet tried"]


def test_the_round_lists_its_battles_and_late_ones_from_before(club, battle):
    club.fight(club.cat, club.olive)
    next_round(club)
    club.seal(battle, 1)
    shown = section(html_of(club.cat, club.url), "Round 2")
    assert words(shown) == "Battle 1, of round 1 Awaiting orders Amaury Bleddyn Sealed All battles"
    assert f'href="{club.url}b/1/"' in shown


def test_an_ended_campaign_names_its_victor_and_titles_and_marks_who_left(club):
    club.fight(club.ann, club.bob)
    status.set_status(by=club.bob, seat=club.bob.seat, status=Seat.Status.RETIRED)
    ending.end_campaign(by=club.olive)
    assert words(section(html_of(club.ann, club.url), "The victor")).startswith("Amaury Most honor Amaury 6 honor")
    assert "Bob retired" in table(club, title="Final standings")[1]


def test_a_tournament_has_no_ranks_or_purchases(db, rules):
    club = Club(rules=as_event(rules, size=50_000, keep_domains=True))
    club.fight(club.ann, club.bob)
    text = words(html_of(club.ann, club.url) + html_of(club.ann, f"{club.url}w/2/"))
    assert "led a raid of 120 " in text
    assert not re.search("baron|household|to spend|Spend honor|rank", text, flags=re.I)


def test_honor_granted_before_the_first_round_counts(club):
    grants.adjust_honor(by=club.olive, seat=club.cat.seat, honor=9, reason="A head start.", key="k")
    assert table(club)[0].startswith("1 Conan")
    assert "Before round 1" in html_of(club.ann, f"{club.url}w/4/")


def test_names_stay_text_in_pages_charts_and_previews(db):
    club = Club(name='<i>"War"', public=True)
    club.fight(club.seat("<i>Eve", '<i>"Guy" & Sons'), club.bob)
    for path in ("", "standings/", "w/5/", "w/3/", "chronicle/", "b/1/proof/"):
        html = html_of(None, club.url + path)
        assert "<i>" not in html
        assert '"Guy"' not in html
        assert "&lt;i&gt;&quot;Guy&quot; &amp; Sons" in html.replace("&#34;", "&quot;")


def test_every_page_agrees_with_the_standings_after_a_death_and_a_correction(db):
    campaign = play_demo(players=5, rounds=4, seed=2)
    expected = standings(campaign)
    overview = Overview(campaign, limits=Limits(rows=None))
    without_land = [(row.place, replace(row.record, fiefs=0)) for row in overview.table]
    assert without_land == [(row.place, row.record) for row in expected]
    for row, (_, totals) in zip(expected, overview.honor_totals, strict=True):
        profile = WarlordProfile(campaign, row.warlord)
        assert totals[-1] == profile.earned == profile.milestones[-1].total == row.record.earned
        assert (profile.purse, profile.standing) == (row.record.purse, (row.place, 5))


def queries(players, rounds):
    """For each main page, how many queries it makes with a cold cache, and then with a warm one."""
    user = User.objects.create_user(f"founder{players}")
    campaign = play_demo(players=players, rounds=rounds, seed=1, founder=user)
    client = signed_in(Viewer(campaign, user))
    counts = []
    for path in ("", f"w/{campaign.warlords.get(seat__user=user, heads_line=True).number}/", "chronicle/"):
        caches["template_fragments"].clear()
        for _ in ("cold", "warm"):
            with CaptureQueriesContext(connection) as made:
                assert client.get(f"/c/{campaign.slug}/{path}").status_code == 200
            counts.append(len(made))
    return counts


def test_the_main_pages_make_the_same_few_queries_at_any_size(db):
    """The demo has a map and factions, and the land that its latest battles moved is among the headlines."""
    assert queries(4, 2) == queries(8, 3) == [15, 6, 10, 4, 7, 3]
