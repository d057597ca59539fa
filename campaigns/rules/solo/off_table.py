"""The result of a battle between two rivals, which no one plays."""

from collections.abc import Sequence
from random import Random

from campaigns.rules.orders import levy
from campaigns.rules.results.report import SIDES, Account, Fate, RecordedArmy, Report
from campaigns.rules.rulebooks.ruleset import Counts, Ruleset
from campaigns.rules.warlords.advancement import Estate

_CHANCE_OF_A_DRAW = 0.15
_LOSERS_FATES = {Fate.WITHDREW: 88, Fate.CAPTURED: 9, Fate.KILLED: 3}
# The most deeds of each kind that a winner does, and that anyone else does.
_WINNERS_DEEDS = {Counts.OTHER_UNITS: 3, Counts.KNIGHT_UNITS: 1, Counts.CAMPS: 1}
_OTHERS_DEEDS = {Counts.OTHER_UNITS: 2}


def drawn_report(rules: Ruleset, estates: Sequence[Estate], chance: Random) -> Report:
    """The larger army is the likelier to win."""
    armies = [_army(rules, estate, chance) for estate in estates]
    [stronger] = chance.choices(SIDES, [(army.points or 0) + 1 for army in armies])
    winner = None if chance.random() < _CHANCE_OF_A_DRAW else stronger
    turns = max(1, *(rules.stance(army.stance).hold for army in armies))
    accounts = []
    for side, army in enumerate(armies):
        deeds = _deeds(rules, _WINNERS_DEEDS if side == winner else _OTHERS_DEEDS, chance)
        if winner in (side, None):
            accounts.append(Account(Fate.FIELD, turns, deeds, army=army))
        else:
            [fate] = chance.choices(list(_LOSERS_FATES), list(_LOSERS_FATES.values()))
            accounts.append(Account(fate, chance.randint(turns // 2, turns), deeds, army=army))
    return Report(winner, turns, tuple(accounts))


def _army(rules: Ruleset, estate: Estate, chance: Random) -> RecordedArmy:
    """He rolls his levy, and takes the largest stance that it reaches."""
    faces = levy.roll(rules.levy, f"{chance.getrandbits(128):032x}", rules.rank(estate.rank).dice, [])
    points = rules.household(estate.rank, estate.esteem) + levy.vassals(rules.levy, faces)
    smallest, *larger = sorted(rules.stances, key=lambda stance: stance.floor)
    stance = next((stance for stance in reversed(larger) if stance.floor <= points), smallest)
    return RecordedArmy(stance.key, stance.budget(points))


def _deeds(rules: Ruleset, most: dict[Counts, int], chance: Random) -> dict[str, int]:
    first_of_each = {deed.counts: deed.key for deed in reversed(rules.tallied_deeds)}
    return {first_of_each[counts]: chance.randint(0, most[counts]) for counts in most if counts in first_of_each}
