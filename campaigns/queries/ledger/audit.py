"""The audit: recompute what the site shows from the records behind it, and say where the two differ."""

from collections.abc import Callable, Iterable, Iterator

from campaigns.models import Ambush, Campaign, Envelope, Mustering, Participant, Result
from campaigns.models.battles import UNREVEALED, Status
from campaigns.queries.battles.fights import Fight, claimable_ambushes
from campaigns.queries.bulk import battle_records
from campaigns.queries.ledger.audit_factions import faction_mismatches
from campaigns.queries.ledger.audit_honor import ledger_mismatches
from campaigns.queries.ledger.audit_seals import seal_mismatches
from campaigns.queries.realm.audit import land_problems
from campaigns.queries.results.participant_results import ParticipantResult, participant_results
from campaigns.queries.snapshot import snapshot
from campaigns.rules.refusal import Refusal
from campaigns.rules.results import bounds
from campaigns.rules.results.report import MOST_ON_A_SIDE, SIDES, Outcome

_WITH_RESULT = (Status.REPORTED, Status.DISPUTED, Status.CONFIRMED)


def audit(campaign: Campaign) -> list[str]:
    """Each mismatch, as a sentence. A sound campaign has none."""
    with snapshot():
        campaign = Campaign.with_hidden.get(pk=campaign.pk)
        parts: dict[str, Callable[[Campaign], Iterable[str]]] = {
            "The battles": _battles,
            "The honor account": ledger_mismatches,
            "The land": land_problems,
            "The factions": faction_mismatches,
            "The rivals": _rivals,
        }
        return [found for subject, check in parts.items() for found in _readable(subject, _run(check, campaign))]


def _run(check: Callable[[Campaign], Iterable[str]], campaign: Campaign) -> Iterator[str]:
    """Only once it is read, so that `_readable` catches whatever it raises."""
    yield from check(campaign)


def _readable(subject: str, mismatches: Iterable[str]) -> Iterator[str]:
    """A record too damaged to recompute is itself a mismatch, and must not hide the others."""
    try:
        yield from mismatches
    except Refusal as refused:
        yield f"{subject} cannot be recomputed. {refused}"
    except (LookupError, TypeError, ValueError) as error:
        yield f"{subject} cannot be recomputed, as a record is missing or malformed ({error!r})."


def _rivals(campaign: Campaign) -> Iterator[str]:
    """Their battles, honor and land are checked with everyone else's."""
    for seat in campaign.seats.filter(is_rival=True).order_by("number"):
        if not campaign.solo:
            yield f"{seat.name} is a rival, but this is not a solo campaign."
        if seat.user_id or seat.is_organizer or seat.is_house:
            yield f"{seat.name} is a rival, but is also a player, an organizer or the house."


def _battles(campaign: Campaign) -> Iterator[str]:
    sealed = Envelope.objects.filter(participant__battle__campaign=campaign).select_related("levy")
    envelopes = {row.participant_id: row for row in sealed}
    current = Mustering.objects.filter(warlord__campaign=campaign, is_current=True)
    mustered = dict(current.values_list("participant", "warlord"))
    for record in battle_records(campaign):
        fight = record.fight
        ambushes = record.ambushes
        number = fight.battle.number
        laid = [row for participant in fight.participants for row in ambushes[participant.pk]]
        for found in (*_lineup(fight), *_readable("Its result", _result(fight, record.current_result, laid))):
            yield f"Battle {number}: {found}"
        for participant in fight.participants:
            subject = f"Battle {number}, {participant.warlord.name}"
            envelope = envelopes.get(participant.pk)
            is_fighting = fight.battle.is_at_table and fight.battle.has_armies
            due = participant.warlord_id if is_fighting or envelope else None
            if mustered.get(participant.pk) != due:
                yield f"{subject}: Whether the levy is rolled does not fit the state of the battle."
            for found in _readable("The seal", seal_mismatches(fight, participant, envelope, ambushes[participant.pk])):
                yield f"{subject}: {found}"


def _lineup(fight: Fight) -> Iterator[str]:
    participants = fight.participants
    has_gap = [participant.index for participant in participants] != list(range(len(participants)))
    if has_gap and fight.battle.status not in UNREVEALED:
        yield "Its warlords are not numbered from 0 without a gap."
    if not all(1 <= len(fight.on_side(side)) <= MOST_ON_A_SIDE for side in SIDES):
        yield f"It does not have 1 to {MOST_ON_A_SIDE} warlords on each side."
    awaits_answer = not all(participant.has_accepted for participant in participants)
    if not fight.battle.is_settled and awaits_answer != (fight.battle.status == Status.CHALLENGE):
        yield "Who has accepted it does not fit its state."


def _result(fight: Fight, current: Result | None, laid: list[Ambush]) -> Iterator[str]:
    battle = fight.battle
    if (current is not None) != (battle.status in _WITH_RESULT):
        yield f"It is “{Status(battle.status).label}”, but has {'a' if current else 'no'} current result."
        return
    if current:
        fielded = fight.fielded(claimable_ambushes(fight, current.reporter, laid))
        yield from (problem.message for problem in bounds.problems(fight.rules, fielded, current.report))
        for participant, account in zip(fight.participants, current.report.accounts, strict=True):
            if account.army and account.army != (participant.stance, participant.points):
                yield f"The stance or the army of {participant.warlord.name} is not as its result gives it."
    for participant, wanted in zip(fight.participants, _summaries(fight, current), strict=True):
        yield from _differences(participant, wanted)


def _summaries(fight: Fight, current: Result | None) -> list[ParticipantResult]:
    if fight.battle.status == Status.FORFEIT:
        first = fight.participants[0]
        winner = first.side if first.has_won else first.enemy_side
        return [ParticipantResult(Outcome.of(participant.side, winner).value) for participant in fight.participants]
    if current and fight.battle.status == Status.CONFIRMED:
        return participant_results(fight, current.report)
    return [ParticipantResult() for _ in fight.participants]


def _differences(participant: Participant, summary: ParticipantResult) -> Iterator[str]:
    for name, wanted in summary._asdict().items():
        if (stored := getattr(participant, name)) != wanted:
            warlord = participant.warlord.name
            yield f"For {warlord}, “{name}” is recorded as {stored!r}, but the result gives {wanted!r}."
