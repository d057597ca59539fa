"""Sealing where an ambush lies. The caller checks that the actor commands its side."""

from campaigns import ambient
from campaigns.actions.references import warlord_ref
from campaigns.actions.transaction import Act
from campaigns.models import Ambush, Participant
from campaigns.queries.battles.fights import Fight
from campaigns.queries.table_mode.ambushes import commanding_tenure, seen_ambush
from campaigns.rules.orders.seal import fingerprint, place_text
from campaigns.rules.refusal import Refusal, refusal
from campaigns.rules.table_mode.buttons import PlaceAmbush
from campaigns.text.events.table_mode import AmbushPlaced


def place(act: Act, fight: Fight, chosen: PlaceAmbush, *, in_time: bool) -> None:
    """A place that is refused is saved for its owner to read, so catch the refusal inside the transaction."""
    participant = fight.participants[chosen.owner]
    ambush = Ambush.objects.filter(participant=participant, number=chosen.number).first()
    if not ambush:
        raise refusal("no-ambush", f"{participant.warlord.name} laid no ambush {chosen.number}.")
    # Only a place that he may read is compared, so that a right guess at another looks like a wrong one.
    known = seen_ambush(act.by, fight, participant, ambush)
    if (known.cover, known.place) == (chosen.cover, chosen.place):
        return
    tenure = commanding_tenure(act.by, fight, participant)
    assert tenure
    if objection := _objection(participant, ambush, in_time):
        ambush.refused_place = {"cover": chosen.cover, "place": chosen.place, "tenure": tenure}
        ambush.save(update_fields=["refused_place"])
        raise objection
    placed = AmbushPlaced(warlord=warlord_ref(participant), ambush=ambush.number, again=bool(ambush.place_fingerprint))
    _seal(ambush, chosen, tenure)
    act.record(placed, fight=fight)


def _objection(participant: Participant, ambush: Ambush, in_time: bool) -> Refusal | None:
    subject = f"The place of ambush {ambush.number}"
    kept = "You can still read what you typed, under that ambush."
    if ambush.sprung_at or not in_time:
        why = "it has been sprung" if ambush.sprung_at else "play has begun"
        return refusal("place-too-late", f"{subject} was not sealed, as {why}. {kept}")
    if ambush.place_fingerprint and participant.saw_enemy:
        return refusal("place-final", f"{subject} is final, as you could have seen the enemy’s. {kept}")
    return None


def _seal(ambush: Ambush, chosen: PlaceAmbush, tenure: int) -> None:
    ambush.cover = chosen.cover
    ambush.place = chosen.place
    ambush.place_salt = ambient.salt()
    ambush.place_fingerprint = fingerprint(place_text(ambush.place_salt, chosen.cover, chosen.place))
    ambush.place_tenure = tenure
    ambush.refused_place = None
    ambush.save()
