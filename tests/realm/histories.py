"""Random histories of a realm, and what must be true of the land after any of them."""

from collections import Counter
from datetime import date

from campaigns.actions.results.recording import record_game
from campaigns.models import Battle
from campaigns.rules.realm.events import Claimant, Contested
from campaigns.rules.realm.holdings import Reason
from campaigns.rules.realm.spoils import Spoils
from campaigns.rules.results.report import Account, Fate, RecordedArmy, Report


def random_battle(dice, seats, moment):
    """A duel or, now and then, a battle of allies. One in ten is drawn."""
    fighting = dice.sample(seats, min(dice.choice([2, 2, 2, 3, 4]), len(seats)))
    is_drawn = dice.random() < 0.1
    claimants = []
    for index, seat in enumerate(fighting):
        has_won = index % 2 == 0 and not is_drawn
        spoils = dice.choice(list(Spoils)) if has_won else None
        claimants.append(Claimant(seat, dice.randint(0, 9), dice.random() < 0.6, spoils, not (has_won or is_drawn)))
    return Contested(moment=moment, round=moment // 30, claimants=tuple(claimants))


def assert_sound(land, changes):
    """No fief has two holders, and no castle is lost or burned, now or at any time before."""
    seats = {holding.holder for holding in land.holdings.values()} | {None}
    assert sorted(fief for seat in seats for fief in land.fiefs_of(seat)) == sorted(land.holdings)
    latest = {}
    for change in changes:
        before = latest.get(change.fief)
        assert change.former_holder == (before.holder if before else None)
        assert not (change.is_castle and change.is_burned)
        assert change.holder or not (change.is_castle or change.is_burned)
        if before and before.is_castle:
            assert change.reason == Reason.GRANT, "only an organizer moves a castle"
        latest[change.fief] = change
    for fief, change in latest.items():
        assert land.holdings[fief][:3] == (change.holder, change.is_castle, change.is_burned)
    castles = Counter(holding.holder for holding in land.holdings.values() if holding.is_castle)
    assert castles == Counter({change.holder for change in changes if change.is_castle})


def recorded_report(stances, winner=0, turns=5):
    """Of a recorded game in which the last warlord stands alone against the others."""
    sides = [0] * (len(stances) - 1) + [1]
    accounts = (
        Account(Fate.FIELD if winner in (side, None) else Fate.WITHDREW, turns, {}, army=RecordedArmy(stance))
        for side, stance in zip(sides, stances, strict=True)
    )
    return Report(winner, turns, tuple(accounts))


def record(club, winner, loser, stance="probe", by=None):
    sides = [[club.warlord(winner)], [club.warlord(loser)]]
    played_on = date(2020, 1, 1 + Battle.objects.count())
    return record_game(by=by or club.olive, sides=sides, report=recorded_report([stance, "raid"]), played_on=played_on)
