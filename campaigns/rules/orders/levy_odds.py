"""What a warlord can expect of his levy before he rolls it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.rules.orders import levy
from campaigns.rules.orders.domain import Domain
from campaigns.rules.orders.stance import Muster
from campaigns.rules.rulebooks.ruleset import LevyRules, Ruleset, Stance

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
    rest = _rest(rules.levy, rules.rank(rank).dice - len(kept), kept)
    return {certain + vassals: chance for vassals, chance in rest.items()}


def _rest(rules: LevyRules, count: int, kept: Sequence[str]) -> Odds:
    if not (kept and rules.uses_cards):
        return levy.odds(rules, count)
    hands = [levy.odds(rules, size) for size in range(count + 1)]
    for gone, face in enumerate(kept):
        hands = _without(hands, levy.vassals(rules, [face]), len(levy.DECK) - gone)
    return hands[count]


def _without(hands: list[Odds], card: int, deck: int) -> list[Odds]:
    """The odds for each size of hand once a card has left the deck: take away the hands that held it."""
    found = hands[:1]
    for size, hand in enumerate(hands[1:], 1):
        held = Fraction(size, deck)
        left = {total: chance - held * found[-1].get(total - card, 0) for total, chance in hand.items()}
        found.append({total: chance / (1 - held) for total, chance in left.items() if chance})
    return found


def stance_odds(rules: Ruleset, domain: Domain, rank: int, sizes: Odds) -> list[StanceOdds]:
    musters = [(Muster(rules, domain, size, rank), chance) for size, chance in sizes.items()]
    found = []
    for stance in rules.stances:
        choices = ((muster.terms(stance.key), chance) for muster, chance in musters)
        opened = [(terms.sent_home, chance) for terms, chance in choices if not terms.closed]
        is_open = sum((chance for _, chance in opened), Fraction(0))
        found.append(StanceOdds(stance, is_open, sum((chance for home, chance in opened if home), Fraction(0))))
    return found
