"""What the result form shows: the fields for each side, the report that it answers, and its button."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaigns.access import Viewer
from campaigns.models import Participant, Result
from campaigns.queries.battles.fights import Fight, version_of
from campaigns.queries.results.report_summary import unsprung_claim
from campaigns.queries.results.verdicts import ResultDifference, comparison, verdict
from campaigns.queries.table_mode.ambushes import SeenAmbush
from campaigns.rules.results import bounds
from campaigns.rules.results.report import Fate, Report


@dataclass(frozen=True)
class Count:
    name: str
    label: str
    value: str
    each: int
    most: int


@dataclass(frozen=True)
class ParticipantFields:
    participant: Participant
    prefix: str
    hold: int
    fates: list[tuple[Fate, bool]]
    turns: str
    deeds: list[Count]
    springs: list[tuple[SeenAmbush, bool]]


def participant_fields(
    fight: Fight, ambushes: Sequence[SeenAmbush], springable: Sequence[SeenAmbush], typed: Mapping[str, str]
) -> list[ParticipantFields]:
    """A deed that the enemy's army makes impossible gets no field."""
    found, fielded = (
        [],
        fight.fielded([sum(a.owner == index for a in ambushes) for index in range(len(fight.participants))]),
    )
    for participant, own in zip(fight.participants, fielded, strict=True):
        prefix, most = f"s{participant.index}", bounds.limits(fight.rules, own, fielded)
        named = [(f"{prefix}-deed-{deed.key}", deed) for deed in fight.rules.tallied_deeds]
        deeds = [
            Count(n, deed.name, typed.get(n, "0"), deed.values[own.motivation], most[deed.counts]) for n, deed in named
        ]
        found.append(
            ParticipantFields(
                participant=participant,
                prefix=prefix,
                hold=own.stance.hold,
                fates=[(fate, typed.get(f"{prefix}-fate") == fate) for fate in Fate],
                turns=typed.get(f"{prefix}-turns", ""),
                deeds=[deed for deed in deeds if deed.most or deed.value not in ("", "0")],
                springs=[
                    (a, bool(typed.get(f"{prefix}-spring-{a.number}")))
                    for a in springable
                    if a.owner == participant.index
                ],
            )
        )
    return found


def plain_springs(viewer: Viewer, fight: Fight, report: Report) -> list[SeenAmbush]:
    """The viewer's ambushes that a report needs sprung, where it leaves no choice."""
    claims = (unsprung_claim(viewer, fight, participant, report) for participant in fight.commanded(viewer))
    return [ambush for claim in claims if claim and claim.is_plain for ambush in claim.hidden]


@dataclass(frozen=True)
class Rival:
    """Someone else's report against the fields. Each difference has the fields' value, then that report's."""

    revision: Result
    is_same: bool
    differences: list[ResultDifference]


def rival_to(fight: Fight, own: Participant | None, revisions: Sequence[Result], typed: Report | None) -> Rival | None:
    """The other side's version or, for a ruling, the latest."""
    other = version_of(fight, revisions, own.enemy_side) if own else next(reversed(revisions), None)
    if not (other and typed):
        return None
    differences = comparison(fight, [verdict(fight, typed), verdict(fight, other.report)])
    return Rival(other, typed.is_same_as(other.report), differences)


def send_button(viewer: Viewer, fight: Fight, own: Participant | None, *, confirms: bool) -> str:
    """A button that makes the result count says so."""
    if not own:
        return "Enter and confirm"
    if confirms:
        return "Confirm the result"
    if all(viewer.holds(enemy.steward_id) for enemy in own.enemies):
        return "Send the report and confirm it"
    return "Send the report"
