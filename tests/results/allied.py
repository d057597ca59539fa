"""Revealed battles with allies, for the tests of what follows the reveal."""

from campaigns.management.demo.play import reloaded
from campaigns.rules.results.report import Account, Fate, Report


def revealed(club, first, second, orders=None):
    """`orders` gives some participants' orders by index. The others raid."""
    battle = club.arrange_allied(first, second)
    for index in range(len(first) + len(second)):
        club.seal(battle, index, (orders or {}).get(index))
    return reloaded(battle).battle


def four_a_side(club):
    more = [club.seat(name) for name in ("Dan", "Eve", "Fay", "Gus")]
    return revealed(club, [club.ann, club.cat, *more[:2]], [club.bob, club.olive, *more[2:]])


def stood(**deeds):
    return Account(Fate.FIELD, 5, deeds)


def fell(fate, captor=None):
    return Account(Fate(fate), 4, {}, captor)


def first_side_won(*accounts):
    return Report(0, 5, accounts)
