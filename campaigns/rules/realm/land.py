"""How events move land.

Ordinary play applies one event to the land as it stands. A correction, and the audit, replay them all.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Self

from campaigns.rules.realm.events import Bestowed, Contested, Exchanged, RealmEvent, Rose, Settled
from campaigns.rules.realm.geography import Geography
from campaigns.rules.realm.holdings import UNHELD, Change, Claim, Holding, Holdings, Reason, fiefs_that_count
from campaigns.rules.realm.spoils import Spoils


class Land:
    """The holdings, and the changes that have been made to them."""

    def __init__(self, geography: Geography, holdings: Holdings | None = None, round_number: int = 0) -> None:
        self.geography = geography
        self.holdings = {fief.number: UNHELD for fief in geography.fiefs} | (holdings or {})
        self.round = round_number
        self.changes: list[Change] = []
        self._moment = 0
        self._centres = {fief.number: (fief.x, fief.y) for fief in geography.fiefs}
        # Two indexes, which spare a long replay from searching the realm: by holder, and by former holder.
        self._fiefs: defaultdict[int | None, set[int]] = defaultdict(set)
        self._taken_burning: defaultdict[int | None, set[int]] = defaultdict(set)
        for fief, holding in self.holdings.items():
            self._index(fief, holding)

    def copy(self) -> Self:
        return type(self)(self.geography, self.holdings, self.round)

    def widen(self, geography: Geography) -> None:
        """Take in, as unheld, the fiefs that have been added since."""
        for fief in geography.fiefs[len(self.geography.fiefs) :]:
            self.holdings[fief.number] = UNHELD
            self._index(fief.number, UNHELD)
            self._centres[fief.number] = (fief.x, fief.y)
        self.geography = geography

    def apply(self, event: RealmEvent) -> None:
        self._moment = event.moment
        self.round = max(self.round, event.round)
        if isinstance(event, Settled):
            self._settle(event.seat)
        elif isinstance(event, Rose):
            self._rise(event.seat)
        elif isinstance(event, Contested):
            self._contest(event)
        elif isinstance(event, Exchanged):
            self._exchange(event)
        else:
            self._bestow(event)

    def fiefs_of(self, seat: int | None) -> list[int]:
        """With None, the unheld ones."""
        return sorted(self._fiefs[seat])

    def castle_of(self, seat: int) -> int | None:
        return next((fief for fief in self.fiefs_of(seat) if self.holdings[fief].is_castle), None)

    def _allowed(self, spoils: Spoils, losers: Sequence[int]) -> list[int]:
        """The fiefs that these spoils allow now."""
        theirs = [fief for loser in losers for fief in self._spare_fiefs(loser)]
        if spoils == Spoils.RAID:
            return [fief for fief in theirs if not self.holdings[fief].is_burned]
        if spoils == Spoils.PROBE:
            return self.fiefs_of(None) or theirs
        return theirs or self.fiefs_of(None)

    def take_spoils(self, battle: int, winner: int, spoils: Spoils, losers: tuple[int, ...]) -> list[int]:
        """Where too few fiefs can be had, he gets what there is."""
        picked: list[int] = []
        while len(picked) < spoils.fiefs and (targets := self._nearest_first(self._allowed(spoils, losers), winner)):
            self._despoil(targets[0], battle, winner, spoils, losers)
            picked.append(targets[0])
        return picked

    def alternatives(self, seat: int, battle: int, fief: int) -> list[int]:
        """What he could have in exchange for one of his spoils, the nearest to the rest of his lands first."""
        return self._nearest_first(self._allowed_instead(seat, battle, fief), seat, without=fief)

    def _allowed_instead(self, seat: int, battle: int, fief: int) -> list[int]:
        """What his spoils would allow if he gave the fief back: nothing, unless it is still as he left it."""
        holding = self.holdings[fief]
        claim = holding.claim
        if not claim or (claim.winner, claim.battle) != (seat, battle):
            return []
        self._put(fief, claim.former)
        allowed = self._allowed(claim.spoils, claim.losers)
        self._put(fief, holding)
        return [other for other in allowed if other != fief]

    def _settle(self, seat: int) -> None:
        """His castle is as far from the others as can be."""
        sites = self.fiefs_of(None) or self._spare_fiefs_of_largest_holder()
        if sites and not self.castle_of(seat):
            castles = [fief for fief, holding in self.holdings.items() if holding.is_castle]
            distances = dict(zip(sites, self._distances(sites, castles), strict=True))
            site = max(sites, key=lambda fief: (distances[fief], -fief))
            self._set(site, Holding(seat, is_castle=True), Reason.CASTLE, by=seat)

    def _spare_fiefs(self, seat: int) -> list[int]:
        """All that he holds but his castle."""
        return [fief for fief in self._fiefs[seat] if not self.holdings[fief].is_castle]

    def _spare_fiefs_of_largest_holder(self) -> list[int]:
        """Of those who have any. Among equals, the one who joined first cedes."""
        sizes = fiefs_that_count(self.holdings)
        holders = [seat for seat in self._fiefs if seat and self._spare_fiefs(seat)]
        largest = min(holders, key=lambda seat: (-sizes[seat], seat), default=None)
        return self._spare_fiefs(largest) if largest else []

    def _rise(self, seat: int) -> None:
        if unheld := self._nearest_first(self.fiefs_of(None), seat):
            self._set(unheld[0], Holding(seat), Reason.PURCHASE, by=seat)

    def _contest(self, battle: Contested) -> None:
        """Fires go out before the spoils are taken, so holding does not undo the raid that he has just lost to."""
        for claimant in battle.claimants:
            if claimant.held:
                self._rebuild(claimant.seat, battle.moment)
        losers = tuple(claimant.seat for claimant in battle.claimants if claimant.lost)
        for claimant in sorted(battle.claimants, key=lambda claimant: -claimant.honor):
            if claimant.spoils:
                self.take_spoils(battle.moment, claimant.seat, claimant.spoils, losers)

    def _rebuild(self, seat: int, battle: int) -> None:
        for fief in self.fiefs_of(seat):
            if self.holdings[fief].is_burned:
                self._set(fief, Holding(seat), Reason.REBUILT, by=seat, battle=battle)
        # If an exchange gives a fief back to him, it must not come with a fire that he would have put out.
        for fief in self._taken_burning.pop(seat, ()):
            holding = self.holdings[fief]
            if holding.claim and holding.claim.former_holder == seat:
                self.holdings[fief] = holding._replace(claim=holding.claim._replace(was_burned=False))

    def _despoil(self, fief: int, battle: int, winner: int, spoils: Spoils, losers: tuple[int, ...]) -> None:
        before = self.holdings[fief]
        claim = Claim(battle, winner, spoils, losers, before.holder, before.is_burned)
        if spoils == Spoils.RAID:
            self._set(fief, Holding(before.holder, is_burned=True, claim=claim), Reason.BURNED, winner, battle)
        else:
            self._set(fief, Holding(winner, claim=claim), Reason.TAKEN, winner, battle)

    def _exchange(self, exchange: Exchanged) -> None:
        """It lapses if a correction has made it impossible."""
        claim = self.holdings[exchange.returned].claim
        if claim and exchange.fief in self._allowed_instead(exchange.seat, exchange.battle, exchange.returned):
            self._set(exchange.returned, claim.former, Reason.RETURNED, claim.winner, claim.battle)
            self._despoil(exchange.fief, claim.battle, claim.winner, claim.spoils, claim.losers)

    def _bestow(self, grant: Bestowed) -> None:
        """It lapses if a correction has put a castle there."""
        if self.holdings[grant.fief].is_castle:
            return
        if grant.seat and grant.as_castle:
            if old_castle := self.castle_of(grant.seat):
                self._set(old_castle, UNHELD, Reason.GRANT)
            self._set(grant.fief, Holding(grant.seat, is_castle=True), Reason.GRANT)
        else:
            self._set(grant.fief, Holding(grant.seat), Reason.GRANT)

    def _set(self, fief: int, new: Holding, reason: Reason, by: int | None = None, battle: int | None = None) -> None:
        change = Change(
            moment=self._moment,
            round=self.round,
            fief=fief,
            reason=reason,
            by=by,
            battle=battle,
            spoils=new.claim.spoils if new.claim else None,
            former_holder=self.holdings[fief].holder,
            holder=new.holder,
            is_castle=new.is_castle,
            is_burned=new.is_burned,
        )
        self.changes.append(change)
        self._put(fief, new)

    def _put(self, fief: int, new: Holding) -> None:
        self._fiefs[self.holdings[fief].holder].remove(fief)
        self.holdings[fief] = new
        self._index(fief, new)

    def _index(self, fief: int, holding: Holding) -> None:
        self._fiefs[holding.holder].add(fief)
        if holding.claim and holding.claim.was_burned:
            self._taken_burning[holding.claim.former_holder].add(fief)

    def _nearest_first(self, fiefs: list[int], seat: int, without: int | None = None) -> list[int]:
        """Among equals, the one with the lowest number."""
        distances = self._distances(fiefs, self._fiefs[seat] - {without})
        return [fief for _, fief in sorted(zip(distances, fiefs, strict=True))]

    def _distances(self, fiefs: list[int], others: Iterable[int]) -> list[int]:
        """From each fief to the nearest of the others. They are left squared, to be exact on every machine."""
        centres = [self._centres[fief] for fief in fiefs]
        from_each_other = [
            [(x - other_x) * (x - other_x) + (y - other_y) * (y - other_y) for x, y in centres]
            for other_x, other_y in (self._centres[other] for other in others)
        ]
        return list(map(min, zip(*from_each_other, strict=True))) or [0] * len(fiefs)


def replay(geography: Geography, events: Iterable[RealmEvent]) -> Land:
    """Those who were there when the realm was drawn share moment 0, and settle in the order given."""
    land = Land(geography.as_at(0))
    for event in sorted(events, key=lambda event: event.moment):
        land.widen(geography.as_at(event.moment))
        land.apply(event)
    land.widen(geography)
    return land
