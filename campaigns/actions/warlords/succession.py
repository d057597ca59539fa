"""A line of warlords: its founding, a death, and a death undone."""

from django.db.models import Q

from campaigns import ambient
from campaigns.actions.orders.mustering import empty_envelope
from campaigns.actions.realm import holdings
from campaigns.actions.references import warlord_ref
from campaigns.actions.transaction import Act, next_number, touch
from campaigns.models import Levy, Mustering, Participant, Warlord
from campaigns.models.battles import UNSETTLED
from campaigns.queries.battles.fights import Fight
from campaigns.rules.refusal import refusal
from campaigns.rules.warlords import heir_names, heraldry
from campaigns.rules.warlords.advancement import inherited
from campaigns.rules.words import folded
from campaigns.text.events.references import BattleRef
from campaigns.text.events.warlords import DeathUndone, FoughtByUndoneHeir, OrdersDiscarded, WarlordFell


def raise_warlord(act: Act, warlord: Warlord) -> None:
    warlord.campaign = act.campaign
    warlord.number = next_number(act, "warlords")
    warlord.first_rank = warlord.rank
    warlord.save()
    Levy.objects.create(warlord=warlord, seed=ambient.salt())
    if warlord.heads_line and warlord.generation == 1:
        holdings.settle(act, warlord.seat)


def _names(act: Act, own: int = 0) -> set[str]:
    return {folded(name) for name in act.campaign.warlords.exclude(pk=own).values_list("name", flat=True)}


def require_free_name(act: Act, name: str, own: int = 0) -> None:
    if not folded(name):
        raise refusal("blank-name", "A warlord needs a name.")
    if folded(name) in _names(act, own):
        raise refusal("twin-name", f"There is already a warlord called “{name}”. Choose another name.")


def free_name(act: Act, name: str) -> str:
    """`Guy` or, if that is taken, `Guy II`."""
    taken = _names(act)
    return heir_names.successor(name, taken) if folded(name) in taken else name


def free_arms(act: Act) -> str:
    """A coat that no warlord of the campaign bears."""
    return heraldry.starting_arms(ambient.chance(), set(act.campaign.warlords.values_list("arms", flat=True)))


def bury(act: Act, fight: Fight, participant: Participant) -> None:
    """His heir takes over, with the battles that come after this one or have yet to be settled."""
    fallen = participant.warlord
    fallen.refresh_from_db()
    fallen.fell_in = fight.battle
    fallen.heads_line = False
    fallen.save()
    fallen.levies.update(spent=True)
    heir = Warlord(
        seat=participant.seat,
        generation=fallen.generation + 1,
        name=heir_names.successor(fallen.name, _names(act)),
        pronoun=fallen.pronoun,
        motivation=fallen.motivation,
        domain=fallen.domain,
        arms=heraldry.inherited(fallen.arms),
        roster=fallen.roster,
        owned=fallen.owned,
    )
    heir.estate = inherited(fight.rules, fallen.estate)
    raise_warlord(act, heir)
    # A recorded game can be confirmed long after it was entered, and what was paid meanwhile went to the father.
    not_paid_before = Q(battle__moment=None) | Q(battle__moment__gt=fight.battle.moment or act.campaign.moments)
    later = Q(battle__status__in=UNSETTLED) | Q(not_paid_before, battle__revealed_at__gt=fight.battle.revealed_at)
    for arranged in fallen.participants.filter(later).select_related("battle"):
        arranged.warlord = heir
        if not arranged.battle.is_revealed:
            if arranged.is_sealed:
                discarded = OrdersDiscarded(warlord=warlord_ref(participant), fell_in=BattleRef(fight.battle.number))
                arranged.battle.add_mark(discarded)
            Mustering.objects.filter(participant=arranged).delete()
            empty_envelope(arranged)
        arranged.save()
        Mustering.objects.filter(participant=arranged).update(warlord=heir)
        touch(arranged.battle)
    act.record(WarlordFell(warlord=warlord_ref(participant), heir=warlord_ref(heir)), fight=fight)


def restore(act: Act, fight: Fight, participant: Participant) -> None:
    """Undo a death. Whatever the heir did, his father is taken to have done."""
    father = participant.warlord
    heir = Warlord.objects.select_related("seat").get(seat=participant.seat_id, generation=father.generation + 1)
    fought = FoughtByUndoneHeir(heir=warlord_ref(heir), father=warlord_ref(participant))
    for inherited_participant in heir.participants.select_related("battle"):
        inherited_participant.warlord = father
        inherited_participant.save()
        touch(inherited_participant.battle, mark=fought if inherited_participant.battle.is_revealed else None)
    heir.levies.update(warlord=father)
    heir.musterings.update(warlord=father)
    heir.photos.update(warlord=father)
    father.fell_in_id = heir.fell_in_id
    father.heads_line = heir.heads_line
    father.biography = "\n\n".join(filter(None, [father.biography, heir.biography]))
    if heir.biography:
        father.biography_at = act.now
    father.undone_heirs += [{"number": heir.number, "name": heir.name, "pronoun": heir.pronoun}, *heir.undone_heirs]
    heir.delete()
    father.save()
    for later in Warlord.objects.filter(seat=participant.seat_id, generation__gt=father.generation):
        later.generation -= 1
        later.save()
    act.record(DeathUndone(warlord=warlord_ref(participant)), fight=fight)
