"""Mending a typed-in levy or a revealed list, within the rules and on the record."""

from campaigns.access import Viewer
from campaigns.actions.ledger.repairs import repairing
from campaigns.actions.orders import mustering
from campaigns.actions.references import warlord_ref
from campaigns.actions.results.reporting import require_within_bounds, revise
from campaigns.actions.results.settlement import sum_up
from campaigns.actions.transaction import Act, writing
from campaigns.models import Envelope, Participant
from campaigns.models.battles import Status
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight, results
from campaigns.queries.orders.envelopes import muster_of
from campaigns.queries.results.participant_results import participant_results
from campaigns.rules.orders import army, legality, levy
from campaigns.rules.orders.army import Orders, Stands
from campaigns.rules.refusal import refusal, refuse_any, refuse_if
from campaigns.rules.results.report import Report
from campaigns.text.events.battles import ArmyMended, LevyMended, TroopChange


def mend_levy(*, by: Viewer, participant: Participant, typed: str, reason: str, version: str) -> None:
    with writing(by, organizer=True) as act:
        fight = act.fight(participant.battle, version)
        participant = fight.reloaded(participant)
        refuse_if(obstacles.to_mend_levy(participant))
        assert participant.levy
        before = participant.levy["faces"]
        faces = levy.read(fight.rules.levy, typed, len(before))
        if faces == before:
            raise refusal("unchanged", "That is the same levy as before.")
        participant.levy["faces"] = faces
        if fight.battle.is_revealed:
            participant.points = mustering.points_under_scenario(participant, participant.profile, faces)
            _require_legal(fight, participant)
            participant.mended = True
        else:
            _unseal(fight, participant, faces)
        participant.save()
        mended = LevyMended(
            by=act.actor, warlord=warlord_ref(participant), old_faces=before, new_faces=faces, reason=reason
        )
        fight.battle.add_mark(mended)
        act.record(mended, fight=fight)


def _unseal(fight: Fight, participant: Participant, faces: list[str]) -> None:
    """His seal always goes back to a draft. Keeping it only where it is still legal would betray its cost."""
    envelope = Envelope.objects.get(participant=participant)
    assert envelope.levy
    envelope.levy.faces = faces
    envelope.levy.save()
    mustering.count_levy(fight, envelope, faces)
    participant.points = envelope.points
    is_his_to_read = envelope.tenure == participant.seat.tenure and participant.sealed_by != Participant.Sealer.SHARED
    own = envelope.sealed if is_his_to_read else None
    envelope.draft = envelope.draft or own
    envelope.sealed = None
    envelope.version += 1
    envelope.save()
    mustering.remove_seal(participant)


def mend_list(
    *, by: Viewer, participant: Participant, stands: Stands, dismounted: Stands, reason: str, version: str
) -> None:
    """Change a revealed army, as when its player lacks the figures. Its stance and its ambushes stay."""
    with writing(by, organizer=True) as act:
        fight = act.fight(participant.battle, version)
        participant = fight.reloaded(participant)
        refuse_if(obstacles.to_use_armies(fight.battle))
        if not fight.battle.is_revealed:
            raise refusal("not-revealed", "An army can be corrected only after everyone has sealed.")
        before = participant.orders
        participant.army = {"stands": army.present(stands), "dismounted": army.present(dismounted)}
        participant.mended = True
        if participant.orders == before:
            raise refusal("unchanged", "That is the same army as before.")
        _require_legal(fight, participant)
        participant.save()
        if current := next((revision for revision in results(fight) if revision.current), None):
            require_within_bounds(fight, current.report, current.reporter)
        changes = _changes(fight, participant, before)
        mended = ArmyMended(by=act.actor, warlord=warlord_ref(participant), changes=changes, reason=reason)
        fight.battle.add_mark(mended)
        act.record(mended, fight=fight)
        if current and fight.battle.status == Status.CONFIRMED:
            _score_again(act, fight, current.report, reason)


def _score_again(act: Act, fight: Fight, report: Report, reason: str) -> None:
    """An army's cost sets the enemy's honor for the odds. The ledger pays for each revision only once."""
    honors = [result.honor for result in participant_results(fight, report)]
    if honors == [participant.honor for participant in fight.participants]:
        sum_up(act, fight, report)
        return
    with repairing(act, reason, as_debt=True):
        revise(act, fight, report, reason=reason)
        sum_up(act, fight, report)


def _require_legal(fight: Fight, participant: Participant) -> None:
    refuse_any(legality.problems(muster_of(fight, participant).terms(participant.stance), participant.orders))


def _changes(fight: Fight, participant: Participant, before: Orders) -> list[TroopChange]:
    after = participant.orders
    counts = (
        TroopChange(troop=troop.name, old=before.stands.get(troop.key, 0), new=after.stands.get(troop.key, 0))
        for troop in fight.rules.domain(participant.domain).troops
    )
    return [count for count in counts if count.old != count.new]
