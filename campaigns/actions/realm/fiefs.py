"""An organizer's renaming and granting of fiefs."""

from campaigns.access import Viewer
from campaigns.actions.realm.holdings import enter, reconcile
from campaigns.actions.references import seat_ref
from campaigns.actions.transaction import Act, writing, writing_story
from campaigns.models import LandEvent, Realm, Seat
from campaigns.queries.realm.events import realm_of
from campaigns.queries.realm.fiefs import fief_version, to_grant
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.words import folded
from campaigns.text.events.realm import FiefGranted, FiefRenamed


def rename_fief(*, by: Viewer, number: int, name: str, version: str | None = None) -> None:
    """Battles that are named after it follow."""
    with writing_story(by, organizer=True) as act:
        realm = _realm_with(act, number)
        old = realm.geography.fief(number)
        if old.name == name:
            return
        _require_current(realm, number, version)
        if any(folded(fief.name) == folded(name) for fief in realm.geography.fiefs if fief is not old):
            raise refusal("twin-fief", f"Another fief is called {name}. Choose a different name.")
        fiefs = [old.model_copy(update={"name": name}) if fief is old else fief for fief in realm.geography.fiefs]
        realm.shapes = realm.geography.model_copy(update={"fiefs": fiefs}).model_dump_json()
        realm.save(update_fields=["shapes"])
        reconcile(act.campaign)
        act.record(FiefRenamed(by=act.actor, old=old.name, new=name))


def grant_fief(
    *, by: Viewer, number: int, seat: Seat | None, reason: str, as_castle: bool = False, version: str | None = None
) -> None:
    """With no `seat` it becomes unheld. With `as_castle` the player's castle moves there."""
    with writing(by, organizer=True) as act:
        realm = _realm_with(act, number)
        _require_current(realm, number, version)
        name = realm.geography.fief(number).name
        holding = realm.land.holdings[number]
        refuse_if(to_grant(act.campaign, holding))
        seat = _landed(act, seat) if seat else None
        if as_castle and not seat:
            raise refusal("no-castle", "Choose the player whose castle moves here.")
        if holding.holder == (seat.number if seat else None) and not (as_castle or holding.is_burned):
            raise refusal("no-change", f"{seat.name} already holds {name}." if seat else f"{name} is already unheld.")
        former = act.campaign.seats.get(number=holding.holder) if holding.holder else None
        kind = LandEvent.Kind.CASTLE_GRANT if as_castle else LandEvent.Kind.GRANT
        event = LandEvent(kind=kind, seat=seat, fief=number)
        enter(act, realm, event)
        granted = FiefGranted(
            by=act.actor,
            fief=name,
            moment=event.moment,
            holder=seat_ref(seat) if seat else None,
            former_holder=seat_ref(former) if former and former != seat else None,
            as_castle=as_castle,
            reason=reason,
        )
        act.record(granted)


def _realm_with(act: Act, number: int) -> Realm:
    realm = realm_of(act.campaign)
    if not realm or not 1 <= number <= len(realm.geography.fiefs):
        raise refusal("no-fief", "That fief is no longer on the map.")
    return realm


def _require_current(realm: Realm, number: int, version: str | None) -> None:
    if version not in (None, fief_version(realm.geography.fief(number), realm.land.holdings[number])):
        raise refusal("stale", "This fief has changed since you opened the page, so nothing was done. Check it first.")


def _landed(act: Act, seat: Seat) -> Seat:
    """A player's seat or a rival's, reloaded."""
    if found := act.campaign.seats.filter(pk=seat.pk, is_house=False, warlords__heads_line=True).first():
        return found
    raise refusal("no-warlord", f"{seat.name} has no warlord yet.")
