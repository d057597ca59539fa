"""Whose word a report needs before it counts. A deadline or an organizer can stand in for any of them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from campaigns.rules.results.report import Fate, Report


class Party(Protocol):
    """A warlord in the battle. `player` is the seat that answers for him: his own, or a house warlord's steward."""

    @property
    def side(self) -> int: ...
    @property
    def player(self) -> int: ...
    @property
    def is_house(self) -> bool: ...


class WantedAssent(NamedTuple):
    """The warlords whose players have still to confirm a report, by index."""

    # Any one of these confirms for the other side. Empty once one has.
    confirmers: list[int]
    # The report kills these, so each must confirm it.
    slain: list[int]

    @property
    def everyone(self) -> list[int]:
        return sorted({*self.confirmers, *self.slain})


def wanted_assent(parties: Sequence[Party], report: Report, reporter: int, assents: Collection[int]) -> WantedAssent:
    """`assents` are the indexes of those who have confirmed it so far."""
    agreed = {parties[index].player for index in (reporter, *assents)}
    confirmers = _confirmers(parties, reporter)
    if any(parties[index].player in agreed for index in confirmers):
        confirmers = []
    slain = [
        index
        for index, party in enumerate(parties)
        if report.accounts[index].fate == Fate.KILLED and not party.is_house and party.player not in agreed
    ]
    return WantedAssent(confirmers, slain)


def _confirmers(parties: Sequence[Party], reporter: int) -> list[int]:
    """A steward who fights on the reporter's side confirms for the house only if no one else can."""
    own = parties[reporter]
    friends = {party.player for party in parties if party.side == own.side}
    enemies = [index for index, party in enumerate(parties) if party.side != own.side and party.player != own.player]
    return [index for index in enemies if parties[index].player not in friends] or enemies
