"""The audit: recompute what the site shows from the records behind it, and say where the two differ."""

from collections.abc import Iterable, Iterator

from campaigns.models import Ambush, Campaign, Envelope, Result, Side
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight, claimable_ambushes
from campaigns.queries.bulk import battle_records
from campaigns.queries.ledger.audit_honor import ledger_mismatches
from campaigns.queries.ledger.audit_seals import seal_mismatches
from campaigns.queries.snapshot import snapshot
from campaigns.rules.orders import army
from campaigns.rules.refusal import Refusal
from campaigns.rules.results import bounds, honor

_WITH_RESULT = (Status.REPORTED, Status.DISPUTED, Status.CONFIRMED)
_SUMMARY = ("outcome", "fate", "held", "honor", "underdog")


def audit(campaign: Campaign) -> list[str]:
    """Each mismatch, as a sentence. A sound campaign has none."""
    with snapshot():
        campaign = Campaign.with_hidden.get(pk=campaign.pk)
        return [*_readable("The battles", _battles(campaign)), *_readable("The ledger", ledger_mismatches(campaign))]


def _readable(subject: str, mismatches: Iterable[str]) -> Iterator[str]:
    """A record too damaged to recompute is itself a mismatch, and must not hide the others."""
    try:
        yield from mismatches
    except Refusal as refused:
        yield f"{subject} cannot be recomputed. {refused}"
    except (LookupError, TypeError, ValueError) as error:
        yield f"{subject} cannot be recomputed, as a record is missing or malformed ({error!r})."


def _battles(campaign: Campaign) -> Iterator[str]:
    sealed = Envelope.objects.filter(side__battle__campaign=campaign).select_related("levy")
    envelopes = {row.side_id: row for row in sealed}
    for record in battle_records(campaign):
        fight, ambushes = record.fight, record.ambushes
        number = fight.battle.number
        laid = [row for side in fight.sides for row in ambushes[side.pk]]
        for found in _readable("Its result", _result(fight, record.current_result, laid)):
            yield f"Battle {number}: {found}"
        for side in fight.sides:
            for found in _readable("His seal", seal_mismatches(fight, side, envelopes.get(side.pk), ambushes[side.pk])):
                yield f"Battle {number}, {side.warlord.name}: {found}"


def _result(fight: Fight, current: Result | None, laid: list[Ambush]) -> Iterator[str]:
    battle = fight.battle
    if (current is not None) != (battle.status in _WITH_RESULT):
        yield f"It is “{Status(battle.status).label}”, but has {'a' if current else 'no'} current result."
        return
    if current:
        fielded = fight.fielded(claimable_ambushes(fight, current.side, laid))
        yield from (problem.message for problem in bounds.problems(fight.rules, fielded, current.report))
    for side, wanted in zip(fight.sides, _summaries(fight, current), strict=True):
        yield from _differences(side, wanted)


def _summaries(fight: Fight, current: Result | None) -> list[tuple[object, ...]]:
    if fight.battle.status == Status.FORFEIT:
        outcomes = ("win", "loss") if fight.sides[0].outcome == "win" else ("loss", "win")
        return [(outcome, "", None, None, False) for outcome in outcomes]
    if not current or fight.battle.status != Status.CONFIRMED:
        return [("", "", None, None, False)] * 2
    report, fielded = current.report, fight.fielded()
    sizes = [army.cost(own.domain, own.stands) for own in fielded]
    return [
        (report.outcome(side), report.accounts[side].fate.value, award.held, award.honor, sizes[side] < sizes[1 - side])
        for side, award in enumerate(honor.awards(fight.rules, fielded, report))
    ]


def _differences(side: Side, summary: tuple[object, ...]) -> Iterator[str]:
    for name, wanted in zip(_SUMMARY, summary, strict=True):
        if (stored := getattr(side, name)) != wanted:
            yield f"For {side.warlord.name}, “{name}” is recorded as {stored!r}, but the result gives {wanted!r}."
