from collections import Counter
from fractions import Fraction
from itertools import combinations

from campaigns.pictures.levy_odds import odds_chart
from campaigns.pictures.turn_track import track_svg
from campaigns.rules.orders import levy
from campaigns.rules.orders.levy_odds import army_sizes, stance_odds


def test_a_french_baron_knows_his_chance_of_each_stance(rules):
    odds = stance_odds(rules, rules.domain("feudal-french"), 3, army_sizes(rules, 3, 0))
    assert [(one.is_open * 125, one.sends_home * 125) for one in odds] == [(125, 53), (124, 0), (90, 0)]


def test_kept_dice_and_esteem_shift_the_sizes(rules):
    assert army_sizes(rules, 3, 2, ["5", "4"]) == {size * 100: Fraction(1, 5) for size in range(23, 28)}
    assert army_sizes(rules, 3, 0, ["1", "1", "1"]) == {1400: 1}


def test_kept_cards_are_out_of_the_deck(rules):
    rules = rules.model_copy(update={"levy": rules.levy.model_copy(update={"method": "table-cards"})})
    kept = ["Joker", "3"]
    hands = combinations((Counter(levy.DECK) - Counter(kept)).elements(), 3)
    ways = Counter(2600 + levy.vassals(rules.levy, [*kept, *hand]) for hand in hands)
    assert army_sizes(rules, 5, 0, kept) == {size: Fraction(times, ways.total()) for size, times in ways.items()}


def test_the_chart_gives_its_figures_in_words(rules):
    chart = odds_chart(rules, rules.domain("feudal-french"), 3, 0)
    assert all(words in chart for words in ("from 14 to 26 AP", "Raid ceiling", "42.4%", "53 in 125", "Never"))
    assert odds_chart(rules, "feudal-french", 3, 0) is chart


def test_the_track_grows_with_the_battle():
    assert 'aria-label="3 turns completed, against a hold of 4"' in track_svg(4, 3)
    assert [track_svg(4, 3, played).count("<rect") for played in (10, 11)] == [10, 20]
