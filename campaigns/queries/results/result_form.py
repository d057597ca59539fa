"""What the result form shows: its fields, the report that it answers, and its button."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaigns.access import Viewer
from campaigns.models import Participant, Result, Warlord
from campaigns.queries.battles.fights import Fight
from campaigns.queries.results.assent import counts_at_once, version_confirmed_by
from campaigns.queries.results.field_names import (
    NO_ONE,
    captor_field,
    deed_field,
    fate_field,
    points_field,
    spring_field,
    stance_field,
    turns_field,
)
from campaigns.queries.results.report_summary import unsprung_claims
from campaigns.queries.results.scoring import ResultDifference, ScoredReport, comparison
from campaigns.queries.table_mode.ambushes import SeenAmbush, laid_by
from campaigns.rules.results import bounds, honor
from campaigns.rules.results.report import SIDES, Account, Fate, Fielded, Report
from campaigns.rules.rulebooks.ruleset import Counts, Ruleset
from campaigns.rules.scenarios import ObjectiveDeed
from campaigns.rules.words import counted


@dataclass(frozen=True)
class WinnerChoice:
    """The radio button that names one side as the winner."""

    side: int
    warlords: list[Warlord]
    is_chosen: bool


def winner_choices(fight: Fight, typed: Mapping[str, str]) -> list[WinnerChoice]:
    sides = enumerate(fight.warlords_by_side)
    return [WinnerChoice(side, warlords, is_chosen=typed.get("winner") == str(side)) for side, warlords in sides]


@dataclass(frozen=True)
class DeedInput:
    name: str
    label: str
    value: str
    honor_each: int
    most: int
    # It is done or not, so it has a checkbox.
    is_objective: bool = False
    counts_personalities: bool = False

    @property
    def is_ticked(self) -> bool:
        return self.value not in ("", "0")


@dataclass(frozen=True)
class SpringCheckbox:
    name: str
    ambush: SeenAmbush
    is_ticked: bool


@dataclass(frozen=True)
class ArmyInputs:
    """What only a recorded game asks."""

    stance_field: str
    stance: str
    points_field: str
    points: str


@dataclass(frozen=True)
class ParticipantFields:
    participant: Participant
    army: ArmyInputs | None
    hold: int
    fate_field: str
    fate: str
    turns_field: str
    turns: str
    captor_field: str
    captor: str
    captor_choices: list[tuple[str, str]]
    deeds: list[DeedInput]
    springs: list[SpringCheckbox]

    @property
    def counts_personalities(self) -> bool:
        return any(deed.counts_personalities for deed in self.deeds)

    @property
    def in_brief(self) -> str:
        """What his fields say while they are folded away: `Withdrew · 2 deeds`."""
        fate = next((fate.label for fate in Fate if fate == self.fate), "No fate given")
        count = sum(int(deed.value) for deed in self.deeds if re.fullmatch("[0-9]{1,4}", deed.value))
        return f"{fate} · {counted(count, 'deed') if count else 'no deeds'}"


@dataclass(frozen=True)
class SideFields:
    names: str
    participants: list[ParticipantFields]


def by_side(fight: Fight, fields: Sequence[ParticipantFields]) -> list[SideFields]:
    return [
        SideFields(fight.names_on(side), [each for each in fields if each.participant.side == side]) for side in SIDES
    ]


def captor_choices(participant: Participant) -> list[tuple[str, str]]:
    """Who can be credited with his capture or death. A duel does not ask."""
    if len(participant.others) == 1:
        return []
    enemies = [(str(enemy.index), enemy.warlord.name) for enemy in participant.enemies]
    return [("", "Choose…"), *enemies, (NO_ONE, "No one")]


def participant_fields(
    fight: Fight, ambushes: Sequence[SeenAmbush], springable: Sequence[SeenAmbush], typed: Mapping[str, str]
) -> list[ParticipantFields]:
    """The fields of each participant, filled in with what was `typed`."""
    armies = fight.fielded([len(laid_by(participant, ambushes)) for participant in fight.participants])
    return [
        ParticipantFields(
            participant=participant,
            army=_army_inputs(index, typed) if fight.battle.is_recorded else None,
            hold=armies[index].stance.hold,
            fate_field=fate_field(index),
            fate=typed.get(fate_field(index), ""),
            turns_field=turns_field(index),
            turns=typed.get(turns_field(index), ""),
            captor_field=captor_field(index),
            captor=typed.get(captor_field(index), ""),
            captor_choices=captor_choices(participant),
            deeds=_deed_inputs(fight.rules, armies, index, typed),
            springs=[_spring_checkbox(ambush, typed) for ambush in laid_by(participant, springable)],
        )
        for index, participant in enumerate(fight.participants)
    ]


def _army_inputs(index: int, typed: Mapping[str, str]) -> ArmyInputs:
    stance = stance_field(index)
    points = points_field(index)
    return ArmyInputs(stance, typed.get(stance, ""), points, typed.get(points, ""))


def _deed_inputs(rules: Ruleset, armies: Sequence[Fielded], index: int, typed: Mapping[str, str]) -> list[DeedInput]:
    """A deed that the enemy's army makes impossible gets no field, unless it already has a count."""
    army = armies[index]
    inputs = []
    for deed in rules.tallied_deeds:
        name = deed_field(index, deed.key)
        value = typed.get(name, "0")
        most = bounds.most_of(rules, army, armies, deed)
        if most or value not in ("", "0"):
            each = honor.deed_value(rules, army, deed)
            is_objective = isinstance(deed, ObjectiveDeed)
            counts_personalities = deed.counts in (Counts.CAPTURED, Counts.KILLED)
            inputs.append(DeedInput(name, deed.name, value, each, most, is_objective, counts_personalities))
    return inputs


def _spring_checkbox(ambush: SeenAmbush, typed: Mapping[str, str]) -> SpringCheckbox:
    name = spring_field(ambush.owner, ambush.number)
    return SpringCheckbox(name, ambush, is_ticked=bool(typed.get(name)))


def plain_springs(viewer: Viewer, fight: Fight, report: Report) -> list[SeenAmbush]:
    """The viewer's ambushes that a report needs sprung, where it leaves no choice."""
    claims = unsprung_claims(viewer, fight, report)
    own = (claims.get(participant.index) for participant in fight.commanded(viewer))
    return [ambush for claim in own if claim and claim.is_plain for ambush in claim.hidden]


@dataclass(frozen=True)
class Rival:
    """Someone else's report, compared with the form. Each difference has the form's value, then that report's."""

    revision: Result
    is_same: bool
    # Sending the form would confirm it.
    is_confirmed_by_form: bool
    differences: list[ResultDifference]


def rival_to(fight: Fight, own: Participant | None, revisions: Sequence[Result], typed: Report | None) -> Rival | None:
    """Compare what was typed with the version that it would confirm, or else with the latest from anyone else."""
    if not typed:
        return None
    agreed = version_confirmed_by(fight, revisions, own, typed) if own else None
    others = [revision for revision in revisions if not own or revision.reporter != own.index]
    if not (other := agreed or next(reversed(others), None)):
        return None
    differences = comparison(fight, [ScoredReport(fight, typed), ScoredReport(fight, other.report)])
    return Rival(other, typed.is_same_as(other.report), agreed is not None, differences)


def send_button(fight: Fight, own: Participant | None, typed: Report | None, *, confirms: bool) -> str:
    """The label of the main button, which says so if pressing it makes the result count."""
    if not own:
        return "Enter and confirm"
    if confirms:
        return "Confirm the result"
    no_one_killed = Report(None, 1, tuple(Account(Fate.FIELD, 1) for _ in fight.participants))
    if counts_at_once(fight, typed or no_one_killed, own):
        return "Send the report and confirm it"
    return "Send the report"
