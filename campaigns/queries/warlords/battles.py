"""One warlord's battles, as anyone may know them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import Any

from django.db.models import F, FilteredRelation, Q

from campaigns.models import Participant, Warlord
from campaigns.models.battles import AT_TABLE, Status
from campaigns.models.campaigns import ruleset
from campaigns.models.prepared import prepared
from campaigns.rules.results import honor
from campaigns.rules.results.report import Fielded, Outcome, Report
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.words import listed
from campaigns.text import tales

_UNFOUGHT: dict[str, str] = {
    "challenge": "A challenge lies between {own} and {enemy}, not yet answered.",
    "orders": "{own} is to meet {enemy}. Their orders stay secret until both have sealed.",
    "called-off": "{own} was to meet {enemy}, but the battle was called off.",
    "void": "{own} met {enemy}, but the result was struck out and counts for nothing.",
    Outcome.WIN: "{enemy} forfeited the day, and {own} won without a blow.",
    Outcome.LOSS: "{own} forfeited the day to {enemy}.",
}
_OWN = ("battle", "index", "side", "seat", "stance", "army", "fought_as", "outcome", "held", "honor")
_JOINED = {
    "name": F("warlord__name"),
    "arms": F("warlord__arms"),
    "number": F("warlord__number"),
    "is_house": F("seat__is_house"),
    "battle_number": F("battle__number"),
    "round": F("battle__round__number"),
    "status": F("battle__status"),
    "digest": F("battle__rulebook"),
    "fate_pays_once": F("battle__fate_pays_once"),
    "settled_at": F("battle__settled_at"),
    "report": F("result__data"),
    "reason": F("result__reason"),
}


@dataclass(frozen=True)
class Foe:
    number: int
    name: str
    arms: str
    seat: int
    is_house: bool


class WarlordBattle:
    """One battle as it went for one warlord. `lineup` has a row for each participant, by index."""

    def __init__(self, lineup: list[dict[str, Any]], warlord_number: int) -> None:
        own = next(row for row in lineup if row["number"] == warlord_number)
        self._own = own
        self._lineup = lineup
        self.enemies = [
            Foe(row["number"], row["name"], row["arms"], row["seat"], row["is_house"])
            for row in lineup
            if row["side"] != own["side"]
        ]
        self.battle: int = own["battle"]
        self.number: int = own["battle_number"]
        self.round: int = own["round"]
        self.status = Status(own["status"])
        self.settled_at: datetime | None = own["settled_at"]
        self.stance: str = own["stance"]
        self.outcome: str = own["outcome"]
        self.held: bool | None = own["held"]
        self.honor: int | None = own["honor"]
        self.is_fought = self.status == Status.CONFIRMED
        self.ruling: str = own["reason"] if self.is_fought else ""

    @property
    def _rules(self) -> Ruleset:
        return ruleset(self._own["digest"])

    @cached_property
    def _fielded(self) -> list[Fielded]:
        rules = self._rules
        return [
            Fielded(
                row["name"],
                row["fought_as"]["motivation"],
                rules.stance(row["stance"]),
                rules.domain(row["fought_as"]["domain"]),
                row["army"]["stands"],
                side=row["side"],
                fate_pays_once=row["fate_pays_once"],
            )
            for row in self._lineup
        ]

    @cached_property
    def _report(self) -> Report:
        return Report.from_json(self._own["report"])

    @cached_property
    def award(self) -> honor.Award | None:
        index = self._own["index"]
        return honor.award(self._rules, self._fielded, self._report, index) if self.is_fought else None

    @property
    def tale(self) -> str:
        index = self._own["index"]
        if self.is_fought:
            return tales.tell(self._rules, self._fielded, self._report, index)
        if self.status in AT_TABLE:
            meeting = tales.meeting(self._rules, self._fielded[index], self._fielded)
            return f"{meeting}. The result is not yet settled."
        return _UNFOUGHT[self.outcome or self.status].format(
            own=self._own["name"], enemy=listed(enemy.name for enemy in self.enemies)
        )


def exploits(warlord: Warlord) -> list[WarlordBattle]:
    """Newest first, in one query."""
    rows = _rows(warlord.pk)
    rows.sort(key=lambda row: (-row["battle_number"], row["index"]))
    return [WarlordBattle(list(lineup), warlord.number) for _, lineup in groupby(rows, key=lambda row: row["battle"])]


@prepared
def _rows(warlord: int) -> Iterable[Any]:
    current = FilteredRelation("battle__results", condition=Q(battle__results__current=True))
    participants = Participant.objects.filter(battle__in=Participant.objects.filter(warlord=warlord).values("battle"))
    return participants.annotate(result=current).values(*_OWN, **_JOINED)
