"""Each sheet as Chromium prints it, on both sizes of paper."""

import pytest

from campaigns.actions.rounds import publishing
from campaigns.actions.seats.players import add_players, rename_seat
from campaigns.actions.warlords import editing
from campaigns.models import Ambush
from campaigns.rules.orders.army import Hidden, Orders
from campaigns.rules.rulebooks.ruleset import Ruleset
from tests.browser.checks import assert_sound
from tests.browser.paper import printed
from tests.browser.steps import look
from tests.cast import Club, outcome
from tests.results.allied import four_a_side

pytestmark = pytest.mark.sqlite


def long_name(title, number):
    return f"{title}{number:02} Guillaume de Montmorency-Beaumont, Warden of the Western Marches"[:60]


def assert_printed(page, pages, expected):
    for texts in printed(page):
        assert len(texts) == pages
        assert [words for words in expected if words not in "".join(texts)] == []


def crowded(rules, troops, deeds):
    """The shipped rules with more French troop types and more deeds, and a raid that fields them all."""
    data = rules.model_dump()
    more = [{"key": f"t{n}", "name": f"Band{n:03}", "kind": "levy", "cost": 0, "max": 4} for n in range(troops)]
    data["domains"][0]["troops"] += tuple(more)
    values = data["deeds"][0]["values"]
    data["deeds"] += tuple(
        {"key": f"d{n}", "name": f"Deed{n:03}", "counts": "tally", "values": values} for n in range(deeds)
    )
    return Ruleset.model_validate(data), Orders("raid", {"warlord": 1, "knights": 3} | {row["key"]: 2 for row in more})


@pytest.fixture
def thirteen(transactional_db):
    """A club and its thirteen players, in which every name is as long as it may be."""
    club = Club(long_name("Campaign", 0))
    players = [club.olive, club.ann, club.bob, club.cat, *(club.seat(f"Player {n}") for n in range(9))]
    for number, player in enumerate(players):
        warlord = club.warlord(player)
        rename_seat(by=club.olive, seat=player.seat, name=long_name("Player", number))
        kept = {"motivation": warlord.motivation, "domain": warlord.domain}
        editing.change_warlord(by=player, warlord=warlord, name=long_name("Lord", number), **kept)
    return club, players


def test_thirteen_warlords_with_the_longest_names_lose_no_row_and_split_no_sheet(device, thirteen):
    club, players = thirteen
    seats = [player.seat for player in players]
    *paired, odd_one_out = seats
    pairs = list(zip(paired[::2], paired[1::2], strict=True))
    publishing.open_round(by=club.olive, number=1, draw=publishing.Draw(pairs, [odd_one_out]))
    page = device(club.olive.user)
    everyone = [f"Lord{n:02}" for n in range(13)]
    for path in ("standings/print/", "r/1/pairings/"):
        page.goto(club.url + path)
        assert_printed(page, 1, everyone)
        assert_sound(page)


def test_the_fullest_shipped_battle_sheet_is_one_page(device, thirteen):
    club, _ = thirteen
    stands = dict.fromkeys(("warlord", "leader", "hero"), 1) | {"knights": 3}
    stands |= dict.fromkeys(("spearmen", "militia-spearmen", "crossbowmen", "archers"), 2)
    hidden = tuple(Hidden(troop, 2) for troop in ("spearmen", "crossbowmen", "archers"))
    battle = club.arrange(club.ann, club.bob)
    club.roll(battle, 0, (5, 5, 5))
    club.reveal(battle, Orders("raid", stands, {"knights": 2}, hidden))
    Ambush.objects.update(cover="slope", place=("Behind the mill " * 13)[:200])
    page = device(club.ann.user)
    for query in ("", "?side=0"):
        page.goto(f"{club.url}b/1/sheet/{query}")
        assert_printed(page, 1, ["Lord01", "Lord02", "Archers", "Teulu"])
    assert_sound(page)


@pytest.mark.parametrize(("troops", "deeds", "pages"), [(4, 4, 1), (8, 10, 1), (8, 31, 1), (125, 31, 3)])
def test_a_larger_ruleset_is_set_smaller_and_then_runs_on(device, rules, troops, deeds, pages):
    rules, raid = crowded(rules, troops, deeds)
    club = Club(rules=rules)
    club.reveal(club.arrange(club.ann, club.cat), raid, raid)
    page = device(club.ann.user)
    page.goto(f"{club.url}b/1/sheet/")
    assert_printed(page, pages, [*(f"Band{n:03}" for n in range(troops)), *(f"Deed{n:03}" for n in range(deeds))])


def test_a_season_s_record_is_one_page(device, thirteen):
    club, players = thirteen
    for rival in players[2:12]:
        club.fight(club.ann, rival, outcome(fates=("field", "captured")))
    page = device(club.ann.user)
    page.goto(f"{club.url}w/2/record/")
    assert_printed(page, 1, [f"Lord{n:02}" for n in range(1, 12)])
    assert_sound(page)


def test_invitation_cards_come_eight_to_a_page_and_none_is_cut(device):
    club = Club(long_name("Campaign", 0))
    add_players(by=club.olive, names=[long_name("Player", n) for n in range(13)])
    page = device(club.olive.user)
    page.goto(f"{club.url}invitations/print/")
    page.get_by_role("button", name="Make the cards").click()
    page.get_by_role("button", name="Print").wait_for()
    for texts in printed(page):
        assert [(text.count("Player"), text.count("http")) for text in texts] == [(8, 8), (5, 5)]
    assert_sound(page)


def test_four_a_side_take_four_pages_and_split_no_warlord(club, device):
    battle = four_a_side(club)
    page = device(club.ann.user)
    page.goto(battle.get_absolute_url() + "sheet/")
    for texts in printed(page):
        assert [(text.count("Troops"), text.count("Captured or killed by")) for text in texts] == [(2, 2)] * 4
    look(page, "allied-sheet")
