"""One warlord's battles, as anyone may know them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from itertools import groupby
from typing import Any

from django.db.models import Case, F, FilteredRelation, OuterRef, Q, Subquery, TextField, When
from django.db.models.functions import Cast

from campaigns.models import Participant, Post, Round, Seat, Warlord
from campaigns.models.battles import AT_TABLE, Status
from campaigns.models.prepared import prepared
from campaigns.models.scenarios import battle_rules
from campaigns.rules.results import honor
from campaigns.rules.results.report import Fielded, Outcome, Report
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.warlords.pronouns import PRONOUNS
from campaigns.rules.words import listed
from campaigns.text import tales

_HEADINGS: dict[str, str] = {Outcome.WIN: "Victory over", Outcome.LOSS: "Defeat by", Outcome.DRAW: "A draw with"}
_FORFEIT_TALES: dict[str, str] = {
    Outcome.WIN: "{enemy} forfeited the day, and {own} won without a blow.",
    Outcome.LOSS: "{own} forfeited the day to {enemy}.",
}
_UNFOUGHT_TALES = {
    Status.CHALLENGE: "A challenge lies between {own} and {enemy}, not yet answered.",
    Status.ORDERS: "{own} is to meet {enemy}. Their orders stay secret until {everyone} have sealed.",
    Status.CALLED_OFF: "{own} was to meet {enemy}, but the battle was called off.",
    Status.VOID: "{own} met {enemy}, but the result was cancelled and counts for nothing.",
}


@dataclass(frozen=True)
class EnemyWarlord:
    number: int
    name: str
    arms: str
    seat: int
    is_house: bool


@dataclass
class _JoinedParticipant:
    """A participant, with what the page needs of his warlord, his battle and its current result.

    JSON stays text until it is read, since the page counts all of his battles but tells only the latest.
    """

    index: int
    side: int
    seat: int
    stance: str
    # Both are empty until the reveal. A recorded game has no army.
    army_json: str | None
    fought_as_json: str | None
    points: int | None
    outcome: str
    held: bool | None
    honor: int | None
    name: str
    pronoun: str
    arms: str
    warlord_number: int
    is_house: bool
    battle: int
    battle_number: int
    given_name: str
    name_from_spoils: str
    round: int
    status: str
    rulebook: str
    scenario_json: str | None
    attacker: int
    fate_pays_once: bool
    settled_at: datetime | None
    played_on: date | None
    report_json: str | None
    reason: str
    # What the player wrote of the battle. It is fetched only for the warlord whose battles these are.
    story_title: str | None
    story: str | None

    @property
    def is_recorded(self) -> bool:
        return self.played_on is not None

    @cached_property
    def fought_as(self) -> Any:
        return _decoded(self.fought_as_json)

    def as_enemy(self) -> EnemyWarlord:
        return EnemyWarlord(self.warlord_number, self.name, self.arms, self.seat, self.is_house)

    def as_fielded(self, rules: Ruleset) -> Fielded:
        army = _decoded(self.army_json)
        return Fielded(
            self.name,
            self.fought_as["motivation"],
            rules.stance(self.stance),
            rules.domain(self.fought_as["domain"]),
            army["stands"] if army else {},
            side=self.side,
            fate_pays_once=self.fate_pays_once,
            points=self.points,
            is_recorded=self.is_recorded,
        )


def _decoded(text: str | None) -> Any:
    return json.loads(text) if text else None


class WarlordBattle:
    """One battle as it went for one warlord. `participants` are in the order of their indexes."""

    def __init__(self, participants: list[_JoinedParticipant], warlord_number: int) -> None:
        own = next(participant for participant in participants if participant.warlord_number == warlord_number)
        self._own = own
        self._participants = participants
        self.enemies = [participant.as_enemy() for participant in participants if participant.side != own.side]
        self.allies = [each.name for each in participants if each.side == own.side and each is not own]
        self.pk = own.battle
        self.number = own.battle_number
        self.name = own.given_name or own.name_from_spoils
        self.round = own.round
        self.status = Status(own.status)
        self.settled_at = own.settled_at
        self.stance = own.stance
        self.outcome = own.outcome
        self.held = own.held
        self.is_recorded = own.is_recorded
        self.honor = own.honor
        self.story_title = own.story_title
        self.story = own.story
        self.is_fought = self.status == Status.CONFIRMED
        # The organizer's reason, if he ruled on the result.
        self.ruling = own.reason if self.is_fought else ""

    @property
    def heading(self) -> str:
        """The words before his enemies' names."""
        return _HEADINGS.get(self.outcome, "Against")

    @cached_property
    def _rules(self) -> Ruleset:
        return battle_rules(self._own.rulebook, _decoded(self._own.scenario_json), self._own.attacker)

    @cached_property
    def _fielded(self) -> list[Fielded]:
        rules = self._rules
        return [participant.as_fielded(rules) for participant in self._participants]

    @cached_property
    def _report(self) -> Report:
        return Report.from_json(_decoded(self._own.report_json))

    @cached_property
    def award(self) -> honor.Award | None:
        if not self.is_fought:
            return None
        return honor.award(self._rules, self._fielded, self._report, self._own.index)

    @property
    def tale(self) -> str:
        index = self._own.index
        if self.is_fought:
            figure = tales.Figure.of(self._rules, PRONOUNS[self._own.pronoun], self._own.fought_as["rank"])
            return tales.tell(self._rules, self._fielded, self._report, index, figure)
        if self.status in AT_TABLE:
            meeting = tales.meeting(self._rules, self._fielded[index], self._fielded)
            return f"{meeting}. The result is not yet settled."
        tale = _FORFEIT_TALES[self.outcome] if self.outcome else _UNFOUGHT_TALES[self.status]
        return tale.format(
            own=f"{self._own.name}, with {listed(self.allies)}," if self.allies else self._own.name,
            enemy=listed(enemy.name for enemy in self.enemies),
            everyone="both" if len(self._participants) == 2 else "all",
        )


def battles_of(warlord: Warlord) -> list[WarlordBattle]:
    """His battles, newest first, in one query."""
    participants = [_JoinedParticipant(**row) for row in _participant_rows(warlord.pk)]
    participants.sort(key=lambda participant: (-participant.battle_number, participant.index))
    by_battle = groupby(participants, key=lambda participant: participant.battle)
    return [WarlordBattle(list(group), warlord.number) for _, group in by_battle]


@prepared
def _participant_rows(warlord: int) -> Iterable[Any]:
    """Everyone in each of his battles, as the fields of `_JoinedParticipant`.

    A table that gives one column is read by a subquery, since PostgreSQL takes longer to plan a join than to run it.
    """
    stories = Post.objects.filter(battle=OuterRef("battle"), author=OuterRef("seat")).order_by("-number")[:1]
    his_battles = Participant.objects.filter(warlord=warlord).values("battle")
    current_result = FilteredRelation("battle__results", condition=Q(battle__results__current=True))
    participants = Participant.objects.filter(battle__in=his_battles).annotate(result=current_result)
    return participants.values(
        "battle",
        "index",
        "side",
        "seat",
        "stance",
        "points",
        "outcome",
        "held",
        "honor",
        army_json=Cast("army", TextField()),
        fought_as_json=Cast("fought_as", TextField()),
        name=F("warlord__name"),
        pronoun=F("warlord__pronoun"),
        arms=F("warlord__arms"),
        warlord_number=F("warlord__number"),
        is_house=Subquery(Seat.objects.filter(pk=OuterRef("seat")).values("is_house")),
        battle_number=F("battle__number"),
        given_name=F("battle__given_name"),
        name_from_spoils=F("battle__name_from_spoils"),
        round=Subquery(Round.objects.filter(pk=OuterRef("battle__round")).values("number")),
        status=F("battle__status"),
        rulebook=F("battle__rulebook"),
        scenario_json=Cast("battle__scenario", TextField()),
        attacker=F("battle__attacker"),
        fate_pays_once=F("battle__fate_pays_once"),
        played_on=F("battle__played_on"),
        settled_at=F("battle__settled_at"),
        report_json=Cast("result__data", TextField()),
        reason=F("result__reason"),
        story_title=Case(When(warlord=warlord, then=Subquery(stories.values("title")))),
        story=Case(When(warlord=warlord, then=Subquery(stories.values("text")))),
    )
