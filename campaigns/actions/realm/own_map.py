"""Making a map from one's own picture. The present map stays as it is until the draft is put to use."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.access import Viewer
from campaigns.actions.pictures import delete_picture, store_picture
from campaigns.actions.realm.founding import found_realm
from campaigns.actions.realm.holdings import reconcile, settle
from campaigns.actions.transaction import Act, writing
from campaigns.importers.pictures.copies import Copies, checked
from campaigns.models import MapDraft, Realm
from campaigns.models.campaigns import new_stamp
from campaigns.queries.realm import drawing, own_map
from campaigns.queries.realm.events import realm_of
from campaigns.rules.realm import placing
from campaigns.rules.realm.placing import Pin
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.words import folded
from campaigns.text.events.pictures import FiefAdded, OwnMapUsed


def set_draft_picture(*, by: Viewer, copies: Copies) -> None:
    """Begin a draft, or change its picture. Its fiefs keep their places."""
    with writing(by, organizer=True, when_ended=True) as act:
        act.is_public = False
        old = own_map.draft_of(act.campaign)
        refuse_if(own_map.to_prepare(act.campaign, old))
        picture = store_picture(act.campaign, copies, freed=old.picture.size if old else 0)
        MapDraft.objects.update_or_create(campaign=act.campaign, defaults={"picture": picture, "stamp": new_stamp()})
        if old:
            delete_picture(act.campaign, old.picture_id)


def rework_map(*, by: Viewer) -> None:
    """Begin a draft as a copy of the map that is in use, unless one has been begun already."""
    with writing(by, organizer=True, when_ended=True) as act:
        act.is_public = False
        if own_map.draft_of(act.campaign):
            return
        realm = drawing.stored_realm(act.campaign)
        refuse_if(own_map.to_rework(act.campaign, realm))
        assert realm
        assert realm.picture
        copies = checked(bytes(realm.picture.large), bytes(realm.picture.small))
        draft = MapDraft(campaign=act.campaign, picture=store_picture(act.campaign, copies))
        draft.pins = placing.pins_of(realm.geography)
        draft.save()


def place_fief(*, by: Viewer, pin: Pin, instead_of: str = "") -> None:
    """With `instead_of`, move or rename the fief of that name."""
    with _editing(by) as draft:
        others = [other for other in draft.pins if other.name != instead_of]
        is_new = len(others) == len(draft.pins)
        if is_new and placing.is_placed(pin, others):
            return
        refuse_if(placing.placing_problem(pin, others))
        draft.pins = [*others, pin]
        draft.names = [name for name in draft.names if folded(name) != folded(pin.name)]


def remove_fief(*, by: Viewer, name: str) -> None:
    with _editing(by) as draft:
        draft.pins = [pin for pin in draft.pins if pin.name != name]


def list_names(*, by: Viewer, names: list[str], version: str) -> None:
    """Set the names that wait to be placed. Those that are on the picture already are left out."""
    with _editing(by) as draft:
        placed = {folded(pin.name) for pin in draft.pins}
        waiting = [name for name in names if folded(name) not in placed]
        if waiting != draft.names:
            _require_unchanged(draft, version)
        draft.names = waiting


def discard_draft(*, by: Viewer, version: str) -> None:
    with writing(by, organizer=True, when_ended=True) as act:
        act.is_public = False
        if draft := own_map.draft_of(act.campaign):
            _require_unchanged(draft, version)
            draft.delete()
            delete_picture(act.campaign, draft.picture_id)


def use_draft(*, by: Viewer, version: str, knows_it_is_late: bool = False) -> None:
    """If a result has come while it was being prepared, the organizer must have been told what that means."""
    with writing(by, organizer=True, when_ended=True) as act:
        draft = own_map.draft_of(act.campaign)
        refuse_if(own_map.to_use_draft(act.campaign, draft))
        assert draft
        _require_unchanged(draft, version)
        late = own_map.is_late(act.campaign)
        if late and not knows_it_is_late:
            raise refusal("result-meanwhile", "A result has just come in, so nothing was done. Read this page again.")
        geography = placing.geography_of(draft.pins, draft.picture.width, draft.picture.height)
        found_realm(act, geography, picture=draft.picture)
        draft.delete()
        act.record(OwnMapUsed(by=act.actor, fiefs=len(geography.fiefs), late=late))


def add_fief(*, by: Viewer, pin: Pin) -> None:
    """Add to the map that is in use. No earlier event can touch the new fief, so history stays as it was."""
    with writing(by, organizer=True, when_ended=True) as act:
        realm = realm_of(act.campaign)
        refuse_if(own_map.to_add_fief(act.campaign, realm))
        assert realm
        others = placing.pins_of(realm.geography)
        if placing.is_placed(pin, others):
            return
        refuse_if(placing.placing_problem(pin, others))
        widened = placing.with_fiefs(realm.geography, [pin], since_moment=act.campaign.moments + 1)
        realm.shapes = widened.model_dump_json()
        realm.save(update_fields=["shapes"])
        reconcile(act.campaign)
        act.record(FiefAdded(by=act.actor, fief=pin.name))
        _settle_first_without_castle(act, realm)


def _settle_first_without_castle(act: Act, realm: Realm) -> None:
    """A latecomer has no castle if every fief was one already."""
    castles = [holding.holder for holding in realm.land.holdings.values() if holding.is_castle]
    landless = act.campaign.seats.filter(is_house=False, warlords__heads_line=True).exclude(number__in=castles)
    if seat := landless.order_by("number").first():
        settle(act, seat)


@contextmanager
def _editing(by: Viewer) -> Iterator[MapDraft]:
    with writing(by, organizer=True, when_ended=True) as act:
        act.is_public = False
        draft = own_map.draft_of(act.campaign)
        refuse_if(own_map.to_edit_draft(act.campaign, draft))
        assert draft
        yield draft
        draft.stamp = new_stamp()
        draft.save()


def _require_unchanged(draft: MapDraft, version: str) -> None:
    if version != draft.stamp:
        raise refusal("stale", "The map has changed since you opened this page, so nothing was done. Look at it again.")
