"""What a warlord can expect of his levy before he rolls it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.rules.orders import levy
from campaigns.rules.orders.domain import Domain
from campaigns.rules.orders.stance import Muster
from campaigns.rules.rulebooks.ruleset import LevyRules, Ruleset, Stance
from campaigns.rules.scenarios import changed_points

Odds = dict[int, Fraction]


@dataclass(frozen=True)
class StanceOdds:
    stance: Stance
    is_open: Fraction
    # The chance that it is open, and that taking it sends troops home.
    sends_home: Fraction


def army_sizes(rules: Ruleset, rank: int, esteem: int, kept: Sequence[str] = ()) -> Odds:
    """The exact chance of each army size, in ascending order. `kept` are the faces that he has already."""
    certain = rules.household(rank, esteem) + levy.vassals(rules.levy, kept)
    rest = _odds_of_the_rest(rules.levy, rules.rank(rank).dice - len(kept), kept)
    return {certain + vassals: chance for vassals, chance in rest.items()}


def changed_sizes(rules: Ruleset, domain: Domain, sizes: Odds, change: int) -> Odds:
    """The same under a scenario that gives more or fewer points."""
    changed: Odds = {}
    for raised, chance in sizes.items():
        size = changed_points(rules, domain, raised, change)
        changed[size] = changed.get(size, Fraction(0)) + chance
    return dict(sorted(changed.items()))


def _odds_of_the_rest(rules: LevyRules, count: int, kept: Sequence[str]) -> Odds:
    if not (kept and rules.uses_cards):
        return levy.odds(rules, count)
    hands = [levy.odds(rules, size) for size in range(count + 1)]
    for already_drawn, face in enumerate(kept):
        hands = _without(hands, card_value=levy.vassals(rules, [face]), deck_size=len(levy.DECK) - already_drawn)
    return hands[count]


def _without(hands: list[Odds], *, card_value: int, deck_size: int) -> list[Odds]:
    """The odds for each size of hand once a card has left the deck. `hands` has them before, indexed by size.

    A hand either lacks the card, or is that card and a hand one smaller that lacks it. Taking away the second kind
    leaves the first.
    """
    lacking = [hands[0]]
    for size in range(1, len(hands)):
        holds_card = Fraction(size, deck_size)
        one_smaller = lacking[size - 1]
        left = {
            total: chance - holds_card * one_smaller.get(total - card_value, 0) for total, chance in hands[size].items()
        }
        lacking.append({total: chance / (1 - holds_card) for total, chance in left.items() if chance})
    return lacking


def stance_odds(rules: Ruleset, domain: Domain, rank: int, sizes: Odds) -> list[StanceOdds]:
    musters = [(Muster(rules, domain, size, rank), chance) for size, chance in sizes.items()]
    found = []
    for stance in rules.stances:
        is_open = Fraction(0)
        sends_home = Fraction(0)
        for muster, chance in musters:
            terms = muster.terms(stance.key)
            if terms.closed:
                continue
            is_open += chance
            if terms.sent_home:
                sends_home += chance
        found.append(StanceOdds(stance, is_open, sends_home))
    return found
