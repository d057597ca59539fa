"""The worked examples of docs/rules.md, and the rulings around them."""

import pytest

from campaigns.rules import ledger, points
from campaigns.rules.ledger import Cause, Combatant, Fought, Granted
from campaigns.rules.orders import army, legality, levy
from campaigns.rules.orders.army import Hidden, Orders
from campaigns.rules.orders.stance import Muster
from campaigns.rules.places_and_titles import Record, placed
from campaigns.rules.refusal import Refusal
from campaigns.rules.results import bounds, honor
from campaigns.rules.results.report import Fate, Fielded
from campaigns.rules.warlords.advancement import Estate, inherited, offers
from tests.cast import outcome


def with_options(rules, **options):
    return rules.model_copy(update={"options": rules.options.model_copy(update=options)})


def muster(rules, ap, domain="feudal-french"):
    return Muster(rules, rules.domain(domain), points.parse(str(ap)), 3)


def codes(rules, ap, stance, domain="feudal-french", ambushes=(), dismounted=None, **stands):
    orders = Orders(stance, {"warlord": 1, **stands}, dismounted or {}, tuple(Hidden(*a) for a in ambushes))
    return [problem.code for problem in legality.problems(muster(rules, ap, domain).terms(stance), orders)]


def baron(rules, *dice):
    return muster(rules, points.number(rules.household(3, 0) + levy.vassals(rules.levy, [str(d) for d in dice])))


def test_a_baron_who_rolls_three_ones_can_only_raid(rules):
    raid, probe, invade = baron(rules, 1, 1, 1).choices
    assert (raid.budget, raid.closed) == (1400, None)
    assert (
        probe.closed.message
        == "A probe needs 15 AP, for 6 Knights, 2 Spearmen and 1 Crossbowmen; your budget is 14 AP."
    )
    assert invade.closed.figures == {"needed": 19, "budget": 14}


def test_a_baron_who_rolls_three_fives_sends_six_home_from_a_raid(rules):
    assert [(t.budget, t.sent_home) for t in baron(rules, 5, 5, 5).choices] == [(2000, 600), (2600, 0), (2600, 0)]


def test_fifty_points_send_thirty_ten_or_none_home(rules):
    assert [terms.sent_home for terms in muster(rules, 50).choices] == [3000, 1000, 0]


def test_a_french_raid_needs_three_knights_and_may_leave_points_unspent(rules):
    assert codes(rules, 18, "raid", knights=3) == []
    assert muster(rules, 18).terms("raid").budget - army.cost(rules.domain("feudal-french"), {"knights": 3}) == 1200
    assert codes(rules, 18, "raid", knights=2) == ["under-minimum"]


def test_the_warlord_counts_toward_the_personalities(rules):
    assert codes(rules, 18, "raid", knights=3, leader=2, hero=1) == ["too-many-personalities"]


@pytest.mark.parametrize(("domain", "costs"), [("feudal-french", "6 15 19"), ("welsh", "2½ 8½ 14½")])
def test_the_cheapest_legal_armies(rules, domain, costs):
    assert [points.show(terms.least_cost) for terms in muster(rules, 50, domain).choices] == costs.split()


def test_a_raid_of_twenty_is_legal_and_half_a_point_more_is_not(rules):
    assert codes(rules, 26, "raid", "welsh", teulu=2, spearmen=16, javelinmen=4) == []
    assert codes(rules, 26, "raid", "welsh", teulu=2, spearmen=16, javelinmen=5) == ["over-budget"]


def test_a_halved_minimum_can_be_made_to_round_up(rules):
    assert muster(rules, 26).terms("probe").minimums["spearmen"] == 2
    assert muster(with_options(rules, round_minimums_up=True), 26).terms("probe").minimums["spearmen"] == 3


@pytest.mark.parametrize(
    ("ambushes", "expected"),
    [
        ([("knights", 2), ("knights", 2), ("knights", 3)], []),
        ([("archers", 1)], []),
        ([("knights", 1)], ["ambush-too-small"]),
        ([("knights", 6)], ["ambush-leaves-stragglers"]),
        ([("knights", 8)], ["ambush-not-in-army"]),
        ([("hero", 1)], ["cannot-ambush"]),
        ([("knights", 2), ("knights", 2), ("knights", 3), ("archers", 1)], ["too-many-ambushes"]),
    ],
)
def test_a_raiding_baron_hides_up_to_three_whole_units(rules, ambushes, expected):
    assert codes(rules, 20, "raid", ambushes=ambushes, knights=7, archers=1, hero=1) == expected


def test_a_probe_hides_only_skirmishers(rules):
    welsh = {"teulu": 3, "spearmen": 4, "archers": 2, "javelinmen": 4}
    assert codes(rules, 24, "probe", "welsh", [("javelinmen", 2)], **welsh) == []
    assert codes(rules, 24, "probe", "welsh", [("archers", 2)], **welsh) == ["cannot-ambush"]
    assert muster(rules, 24).terms("probe").ambush_troops == []


def test_cavalry_dismounts_except_in_an_invasion(rules):
    full = {"knights": 6, "spearmen": 5, "crossbowmen": 2}
    assert codes(rules, 24, "probe", dismounted={"knights": 6}, **full) == []
    assert codes(rules, 24, "probe", dismounted={"knights": 7}, **full) == ["too-many-dismounted"]
    assert codes(rules, 24, "probe", dismounted={"spearmen": 1}, **full) == ["cannot-dismount"]
    assert codes(rules, 24, "invade", dismounted={"knights": 1}, **full) == ["cannot-dismount"]


def duel(rules, motivation="heroic", stance="raid", sprung=0):
    """The arguments are the first warlord's."""
    stands = {"warlord": 1, "leader": 1, "knights": 7, "spearmen": 4, "archers": 1}
    french = rules.domain("feudal-french")
    return [
        Fielded("Guy", motivation, rules.stance(stance), french, stands, side=0, sprung=sprung),
        Fielded("Guy", "heroic", rules.stance("raid"), french, stands, side=1),
    ]


def earned(rules, report, **own):
    return honor.award(rules, duel(rules, **own), report, 0)


@pytest.mark.parametrize(("turns", "up", "expected"), [(4, False, 7), (3, False, 3), (3, True, 4)])
def test_a_raider_who_leaves_before_his_hold_has_his_honor_halved(rules, turns, up, expected):
    report = outcome(1, 6, ("withdrew", "field"), (turns, 6), ({"knights": 1, "units": 1}, {}))
    assert earned(with_options(rules, round_honor_up=up), report).honor == expected


def test_an_invader_left_in_possession_of_the_field_has_held(rules):
    report = outcome(0, 5, ("field", "captured"))
    award = earned(rules, report, stance="invade")
    assert (award.honor, award.by_possession) == (12, True)
    assert earned(with_options(rules, field_counts_as_held=False), report, stance="invade").honor == 6


@pytest.mark.parametrize(("enemy", "expected"), [("field", 3), ("withdrew", 7)])
def test_a_short_draw_is_held_only_if_the_enemy_warlord_withdrew(rules, enemy, expected):
    report = outcome(None, 5, ("field", enemy), deeds=({"camps": 1}, {}))
    assert earned(rules, report, motivation="raider", stance="probe").honor == expected


def test_one_who_dies_after_his_hold_keeps_full_honor_and_then_his_line_loses_five(rules):
    award = earned(rules, outcome(1, 6, ("killed", "field"), (5, 6), ({"knights": 1}, {})))
    assert award.honor == 7
    books = ledger.replay({1: 3}, [Fought(1, rules, (Combatant(1, 7, Fate.KILLED), Combatant(None, 0, Fate.FIELD)))])
    assert (books.of[1].earned, books.of[1].purse, len(books.of[1].lives)) == (2, 0, 2)


def test_a_ransom_reaches_only_as_far_as_the_purse_and_leaves_the_score_alone(rules):
    fought = Fought(2, rules, (Combatant(1, 1, Fate.CAPTURED, captor=1), Combatant(2, 12, Fate.FIELD)))
    books = ledger.replay({1: 3, 2: 3}, [Granted(1, 1, Cause.GRANT, 2), fought])
    assert [(book.earned, book.purse) for book in books.of.values()] == [(3, 0), (12, 15)]


@pytest.mark.parametrize(("rank", "heirs"), [(5, 4), (3, 3)])
def test_an_heir_keeps_the_esteem_and_stands_a_rank_lower(rules, rank, heirs):
    assert inherited(rules, Estate(rank, 2, 3, 1, 1)) == Estate(heirs, 2)


def test_nothing_is_offered_past_its_last_step(rules):
    assert [(offer.item, offer.price) for offer in offers(rules, Estate(6, 5, 5, 4, 5))] == [("initiative", 5)]


@pytest.mark.parametrize(
    ("deeds", "expected"),
    [
        ({"knights": 3, "units": 3, "captured": 1, "camps": 2, "ambushes": 1}, []),
        ({"knights": 4}, ["too-many-knight-units"]),
        ({"units": 4}, ["too-many-other-units"]),
        ({"captured": 1, "killed": 1}, ["too-many-personalities"]),
        ({"camps": 3}, ["too-many-camps"]),
        ({"ambushes": 2, "units": 2}, ["too-many-ambushes"]),
        ({"ambushes": 1}, ["ambush-without-victim"]),
        ({"won": 1}, ["unknown-deed"]),
    ],
)
def test_deeds_are_bounded_by_the_armies(rules, deeds, expected):
    found = bounds.problems(rules, duel(rules, sprung=1), outcome(deeds=(deeds, {})))
    assert [problem.code for problem in found] == expected


def test_completed_turns_agree_with_the_turns_played(rules):
    found = bounds.problems(rules, duel(rules), outcome(turns=5, completed=(4, 6)))
    assert [problem.code for problem in found] == ["turns-on-field", "turns-completed"]


def test_the_median_rounds_down():
    assert [honor.median(honors) for honors in ([], [9], [2, 7], [1, 4, 30])] == [0, 9, 4, 4]


def test_standings_go_by_honor_then_wins_then_fewer_battles_and_share_places():
    records = [Record(1, 9, wins=1, battles=3), Record(2, 9, wins=1, battles=2), Record(3, 9, wins=2, battles=5)]
    table = placed([*records, Record(4, 9, wins=1, battles=2), Record(5, 10)])
    assert [(place, record.seat) for place, record in table] == [(1, 5), (2, 3), (3, 2), (3, 4), (5, 1)]


@pytest.mark.parametrize("typed", ["20.5", "20,5", "20½", "20 ½", " 20 1/2 ", "20.50"])
def test_points_are_read_as_people_type_them(typed):
    assert points.show(points.parse(typed)) == "20½"


@pytest.mark.parametrize("typed", ["3 4 5", "3,4,5", "345", " 3 + 4 + 5 "])
def test_real_dice_are_read_as_people_type_them(rules, typed):
    assert levy.read(rules.levy, typed, 3) == ["3", "4", "5"]


def test_real_dice_and_cards_must_be_possible(rules):
    cards = rules.levy.model_copy(update={"method": "table-cards"})
    assert levy.vassals(cards, levy.read(cards, "ace, JOKER, k♠ 3", 4)) == 1000
    for method, typed, code in (
        (rules.levy, "1 2 6", "face"),
        (rules.levy, "1 2", "count"),
        (cards, "joker " * 3, "deck"),
    ):
        with pytest.raises(Refusal) as refused:
            levy.read(method, typed, 3)
        assert refused.value.code == f"levy-{code}"
