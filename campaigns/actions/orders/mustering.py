"""Mustering one participant: fixing his estate and raising his levy. Callers check access."""

from collections.abc import Iterable

from campaigns import ambient
from campaigns.actions.references import seat_ref, warlord_ref
from campaigns.actions.transaction import Act
from campaigns.models import Ambush, Envelope, Levy, Mustering, Participant, Warlord
from campaigns.models.battles import UNREVEALED, Status
from campaigns.models.orders import KeptDraftJson
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight, fights
from campaigns.queries.orders.envelopes import outdated_rules
from campaigns.queries.orders.levies import kept_faces, mustered_elsewhere, open_levy
from campaigns.rules.orders import levy
from campaigns.rules.orders.army import OrdersJson
from campaigns.rules.orders.levy_methods import by_the_site, is_typed_in
from campaigns.rules.orders.muster_profile import Profile
from campaigns.rules.refusal import Refusal, refusal, refuse_if
from campaigns.rules.scenarios import changed_points
from campaigns.text.events.orders import LevyReseeded, LevyTyped


def muster(act: Act, fight: Fight, participant: Participant, typed: str | None) -> Envelope:
    """With `typed` None the site rolls, even where players use real dice."""
    battle = fight.battle
    warlord = participant.warlord
    _require_free(act, participant)
    if not battle.rulebook_id:
        battle.rulebook_id = act.campaign.rulebook_id
        battle.rules_number = act.campaign.rules_number
        battle.save(update_fields=["rulebook", "rules_number"])
    refuse_if(outdated_rules(fight, participant))
    event = fight.rules.event
    envelope = Envelope(
        participant=participant, mustered_as=warlord.profile.as_json(), points=event.size if event else 0
    )
    if not event:
        _raise_levy(act, fight, envelope, typed)
    envelope.save()
    Mustering.objects.create(participant=participant, warlord=warlord, tenure=participant.seat.tenure)
    return envelope


def dismiss(fight: Fight) -> None:
    """The battle is settled, so its warlords are mustered no longer."""
    Mustering.objects.filter(participant__in=fight.participants).update(is_current=False)


def battle_mustered_for(warlord: Warlord) -> int | None:
    """Its number, while he is mustered."""
    return warlord.musterings.filter(is_current=True).values_list("participant__battle__number", flat=True).first()


def empty_envelope(participant: Participant) -> None:
    """Empty an unrevealed envelope, and save the participant. Its levy stays with the warlord."""
    Envelope.objects.filter(participant=participant).delete()
    remove_seal(participant)
    participant.levy = None
    participant.points = None
    participant.save()


def remove_seal(participant: Participant) -> None:
    """With the ambushes that it covers. The caller sees to the envelope, and saves the participant."""
    Ambush.objects.filter(participant=participant).delete()
    participant.fingerprint = ""
    participant.sealed_by = ""
    participant.sealed_at = None
    participant.final = False


def _require_free(act: Act, participant: Participant) -> None:
    """He musters for one battle at a time, and never so that a ring of warlords each waits for the next."""
    others = {other.pk for other in participant.others}
    mustered = _current_musterings(participant.battle_id)
    elsewhere = {warlord: number for warlord, mustered_as, number in mustered if mustered_as not in others}
    if number := elsewhere.get(participant.warlord_id):
        raise Refusal(mustered_elsewhere(participant, number))
    if elsewhere and (number := _battle_awaiting(act, participant)):
        raise refusal("awaited", f"This battle cannot begin until you have fought battle {number}. Go to that one.")


@prepared
def _current_musterings(battle: int) -> Iterable[tuple[int, int | None, int | None]]:
    """Those of this battle's warlords, in any battle: the warlord, the participant and that battle's number."""
    current = Mustering.objects.filter(warlord__participants__battle=battle, is_current=True)
    return current.values_list("warlord", "participant", "participant__battle__number")


def _battle_awaiting(act: Act, participant: Participant) -> int | None:
    """The number of a battle that awaits his orders, and for which someone whom he would await has mustered.

    That someone may be in this battle, or be awaited by one who is, and so on.
    """
    current = Mustering.objects.filter(warlord__campaign=act.campaign, is_current=True)
    mustered = set(current.values_list("participant", flat=True))
    unrevealed = (each for fight in fights(act.campaign, status=Status.ORDERS) for each in fight.participants)
    waiting = {each.warlord_id: each for each in unrevealed if each.pk in mustered}
    awaited = participant.others
    while awaited:
        if waiter := waiting.pop(awaited.pop().warlord_id, None):
            if any(other.warlord_id == participant.warlord_id for other in waiter.others):
                return waiter.battle.number
            awaited += waiter.others
    return None


def _raise_levy(act: Act, fight: Fight, envelope: Envelope, typed: str | None) -> None:
    rules = fight.rules
    participant = envelope.participant
    dice = rules.rank(envelope.profile.estate.rank).dice
    found = open_levy(participant)
    row = found.row
    kept = kept_faces(rules, participant, found)
    if rules.levy.typed_in and typed is not None:
        row.method = rules.levy.method
        faces = levy.read(rules.levy, typed, dice, kept)
    else:
        row.method = rules.levy.method if kept else by_the_site(rules.levy.method)
        rolled = levy.roll(rules.levy, row.seed, dice, row.sides)
        faces = [*kept, *rolled[len(kept) :]]
        if row.method == "dice":
            row.sides = levy.die_sides(rules.levy, row.seed, dice, row.sides)
    row.faces = [*faces, *row.faces[dice:]] if kept else faces
    _take_back_draft(row, envelope)
    row.save()
    envelope.levy = row
    count_levy(fight, envelope, faces)
    if is_typed_in(row.method):
        participant.levy = {"method": row.method, "faces": faces}
        participant.points = envelope.points
        participant.save(update_fields=["levy", "points"])
        act.is_public = True
        typed_levy = LevyTyped(warlord=warlord_ref(participant), amount=rules.amount(envelope.points), faces=faces)
        act.record(typed_levy, fight=fight)


def undo_musters(fight: Fight) -> None:
    """No one has sealed, so there are only rolls to take back. Each levy carries over, and keeps its draft."""
    battle = fight.battle
    envelopes = Envelope.objects.filter(participant__battle=battle)
    for envelope in envelopes.select_related("participant__seat"):
        if envelope.draft:
            Levy.objects.filter(envelope=envelope).update(kept_draft=_as_kept(envelope, envelope.draft))
    envelopes.delete()
    Mustering.objects.filter(participant__battle=battle).update(participant=None, is_current=False)
    battle.rulebook = None
    battle.rules_number = None


def _as_kept(envelope: Envelope, orders: OrdersJson) -> KeptDraftJson:
    participant = envelope.participant
    return KeptDraftJson(
        orders=orders, participant=participant.pk, tenure=participant.seat.tenure, domain=envelope.profile.domain
    )


def _take_back_draft(row: Levy, envelope: Envelope) -> None:
    """Only the player who drafted it has it back, and only for the same battle and domain."""
    kept = row.kept_draft
    if kept and kept == _as_kept(envelope, kept["orders"]):
        envelope.draft = kept["orders"]
    row.kept_draft = None


def renew_known_levies(act: Act, participants: Iterable[Participant]) -> None:
    """A levy that carries over is no secret from an enemy who had its envelope in the battle that was called off.

    Call this when they enter a battle or leave it unfought, so that a new seed's fingerprint is shown before the roll.
    """
    warlords = {participant.warlord_id for participant in participants}
    for kept in _witnessed_levies(act.campaign.pk):
        if kept.warlord_id in warlords and kept.faces and not is_typed_in(kept.method):
            _renew_if_known(act, kept)


@prepared
def _witnessed_levies(campaign: int) -> Iterable[Levy]:
    """Those that are in no battle's envelope. There are seldom any."""
    return Levy.objects.filter(warlord__campaign=campaign, spent=False, envelope=None).exclude(witnesses=[])


def _renew_if_known(act: Act, kept: Levy) -> None:
    """If anyone in a battle that is ahead of its warlord could have seen it."""
    battles = Participant.objects.filter(warlord=kept.warlord_id).values("battle")
    for ahead in fights(act.campaign, pk__in=battles, status__in=UNREVEALED):
        keeper = next(each for each in ahead.participants if each.warlord_id == kept.warlord_id)
        if witness := next((other.seat for other in keeper.others if other.seat_id in kept.witnesses), None):
            kept.seed = ambient.salt()
            kept.faces = []
            kept.sides = []
            kept.save()
            reseeded = LevyReseeded(warlord=warlord_ref(keeper), witness=seat_ref(witness))
            ahead.battle.add_mark(reseeded)
            act.record(reseeded, fight=ahead)
            return


def points_under_scenario(participant: Participant, profile: Profile, faces: list[str]) -> int:
    rules = participant.battle.rules
    raised = rules.household(profile.estate.rank, profile.estate.esteem) + levy.vassals(rules.levy, faces)
    return changed_points(rules, rules.domain(profile.domain), raised, participant.points_change)


def count_levy(fight: Fight, envelope: Envelope, faces: list[str]) -> None:
    envelope.faces = faces
    envelope.points = points_under_scenario(fight.reloaded(envelope.participant), envelope.profile, faces)
