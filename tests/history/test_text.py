"""Battle tales, fortunes, Markdown and charts."""

from itertools import pairwise
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.pictures.charts import HEIGHT, SHIELD, Milestone, Runner, race_svg, rise_svg
from campaigns.rules.results.honor import awards
from campaigns.rules.results.report import Fielded
from campaigns.rules.results.statistics import by_stance, win_records
from campaigns.rules.rulebooks.ruleset import Counts, Deed
from campaigns.rules.warlords import heraldry
from campaigns.rules.warlords.pronouns import HE, SHE, THEY
from campaigns.text.markdown import to_html, with_links
from campaigns.text.tales import Figure, tell, tell_whole
from tests.cast import FRENCH_PROBE, FRENCH_RAID, outcome

OPENING = "Guy led a raid of 12 AP against Odo’s probe of 15 AP, and "


def armies(rules):
    french = rules.domain("feudal-french")
    return [
        Fielded(name, "heroic", rules.stance(orders.stance), french, orders.stands, side)
        for side, name, orders in ((0, "Guy", FRENCH_RAID), (1, "Odo", FRENCH_PROBE))
    ]


def told(rules, report, pronouns=HE, rank=""):
    return tell(rules, armies(rules), report, 0, Figure(pronouns, rank))


@pytest.mark.parametrize(
    ("report", "tale"),
    [
        (
            outcome(turns=3, fates=("field", "captured")),
            "won the day in three turns, though his army was the smaller. "
            "He took Odo prisoner and was left in command of the field.",
        ),
        (
            outcome(winner=1, turns=4, fates=("withdrew", "field"), deeds=({"knights": 1, "units": 2}, {})),
            "was beaten in four turns. He broke a body of knights and routed two other units, "
            "then withdrew after three turns, short of the four turns needed to hold, which halved his honor.",
        ),
        (
            outcome(winner=None, turns=15, fates=("killed", "killed"), deeds=({"ambushes": 1, "camps": 2}, {})),
            "after 15 turns neither had the better of it. He sprang an ambush, sacked two camps and left Odo dead on "
            "the field, then fell fighting after 14 turns, having held long enough.",
        ),
        (
            outcome(winner=1, turns=1, fates=("captured", "field")),
            "was beaten in one turn. He was taken prisoner in the first turn, short of the four turns needed to hold, "
            "which halved his honor.",
        ),
    ],
)
def test_a_battle_is_told_from_its_facts(rules, report, tale):
    assert told(rules, report) == OPENING + tale


@pytest.mark.parametrize(
    ("pronouns", "rank", "ending"),
    [
        (SHE, "Baron", "though her army was the smaller. The Baroness stood her ground to the end."),
        (SHE, "", "though her army was the smaller. She stood her ground to the end."),
        (THEY, "", "though their army was the smaller. Guy stood their ground to the end."),
    ],
)
def test_a_tale_uses_the_warlords_pronouns_and_rank(rules, pronouns, rank, ending):
    assert told(rules, outcome(), pronouns, rank).endswith(ending)


def test_a_whole_battle_is_told_from_the_winners_side(rules):
    report = outcome(winner=1, turns=3, fates=("captured", "field"))
    figures = [Figure(HE, "Baron"), Figure(SHE, "Duke")]
    assert tell_whole(rules, armies(rules), report, figures, awards(rules, armies(rules), report)) == [
        "Odo led a probe of 15 AP against Guy’s raid of 12 AP, and won the day in three turns. "
        "The Duchess was left in command of the field.",
        "Guy was taken prisoner after two turns, short of the four turns needed to hold, which halved his honor.",
    ]


@pytest.mark.parametrize("draw", [to_html, with_links])
@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("See https://example.org/a_b_c?x=1&y=2.", ["https://example.org/a_b_c?x=1&y=2"]),
        ("(www.example.org), or example.org/photos!", ["http://www.example.org", "http://example.org/photos"]),
        ("www.example.games or example.club/a", ["http://www.example.games", "http://example.club/a"]),
        ("St.Denis/Paris, or knights@dawn.Then", []),
        ("Ask ann@example.org <b>", ["mailto:ann@example.org"]),
        ('https://example.org/"onclick="x', ["https://example.org/"]),
        ("We won.It was 3/4 luck", []),
        ("javascript:alert(1) ftp://example.org/ [a](steam://run) <data:image/png;base64,AA>", []),
    ],
)
def test_a_pasted_address_becomes_a_link_if_it_is_safe(draw, text, addresses):
    html = ElementTree.fromstring(f"<x>{draw(text)}</x>")
    links = list(html.iter("a"))
    assert len(links) == len(addresses)
    assert all(link.get("href").startswith(address) for link, address in zip(links, addresses, strict=True))
    assert all(set(link.attrib) == {"href", "rel"} and "nofollow" in link.get("rel") for link in links)
    assert "".join(html.itertext()).strip() == text


def test_a_campaigns_own_deed_is_told_by_name(rules):
    deed = Deed(key="mill", name="Burned a mill", counts=Counts.TALLY, values=rules.deeds[0].values)
    edited = rules.model_copy(update={"deeds": (*rules.deeds, deed)})
    assert "did the deed “Burned a mill” two times" in told(edited, outcome(deeds=({"mill": 2}, {})))


def test_a_draw_is_half_a_win_and_a_dropped_stance_keeps_its_record(rules):
    sides = [SimpleNamespace(outcome=result, held=True, honor=honor) for result, honor in (("win", 6), ("draw", 3))]
    table = dict(by_stance(rules.stances, win_records(("last-stand", side) for side in sides)))
    assert list(table) == ["Raid", "Probe", "Invade", "Last stand"]
    assert (table["Last stand"].score, table["Last stand"].mean_honor, table["Raid"].battles) == ("1½–½", "4½", 0)


@pytest.mark.parametrize(
    "text", ["<script>alert(1)</script>", "<img src=x>", "![a](https://example.org/a.png)", "[a](javascript:alert(1))"]
)
def test_markdown_can_neither_run_nor_fetch_anything(text):
    html = ElementTree.fromstring(to_html(text))
    assert {element.tag for element in html.iter()} <= {"p", "a"}
    assert all(link.get("href").startswith("https://") for link in html.iter("a"))


def test_headings_follow_on_from_the_page_and_skip_no_level():
    html = ElementTree.fromstring("<x>" + to_html("### a\n###### b\n# c\n#", 2) + "</x>")
    assert [element.tag for element in html] == ["h3", "h4", "h3", "p"]


def test_a_link_with_no_words_shows_its_address():
    assert ElementTree.fromstring(to_html("[](https://example.org/)")).find("a").text == "https://example.org/"


@given(st.lists(st.lists(st.integers(0, 5000), min_size=4, max_size=4), min_size=1, max_size=5), st.randoms())
def test_the_shields_of_a_race_stay_apart_and_on_the_chart(lines, chance):
    arms = heraldry.starting_arms(chance, ())
    runners = [Runner('<b> & "Sons"', arms, totals) for totals in sorted(lines, key=lambda totals: -totals[-1])]
    shields = ElementTree.fromstring(race_svg(runners)).findall(".//svg[@width='18']")
    heights = sorted(int(shield.get("y")) + 10 for shield in shields)
    assert len(heights) == len(lines)
    assert 0 <= heights[0] <= heights[-1] <= HEIGHT
    assert all(lower - upper >= SHIELD for upper, lower in pairwise(heights))


def test_a_promotion_is_marked_in_the_picture_and_in_its_text():
    chart = ElementTree.fromstring(rise_svg([Milestone(0, 0), Milestone(1, 31, "Duke"), Milestone(2, 40)]))
    assert chart.find(".//text[@class='event']").text == "Duke"
    assert chart.find("svg").get("aria-label") == "Honor earned over time, from 0 to 40. Round 1: Duke, at 31."
