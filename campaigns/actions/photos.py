"""Posting and removing photos. The chronicle never quotes a caption, so a photo that is removed is gone."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q

from campaigns.access import Viewer
from campaigns.actions.pictures import delete_picture, store_picture
from campaigns.actions.references import seat_ref
from campaigns.actions.transaction import Act, writing, writing_story
from campaigns.importers.pictures.copies import Copies
from campaigns.models import Battle, Seat, Warlord
from campaigns.models.photos import MOST_PHOTOS, Photo
from campaigns.queries.photos import Subject, is_author, may_add, obstacle_to_adding
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.text.events.photos import PhotoRemoved


def require_may_add(viewer: Viewer, subject: Subject) -> None:
    if not may_add(viewer, subject):
        raise PermissionDenied("You can add photos of your own warlords only.")


def require_author(viewer: Viewer, author_id: int | None) -> None:
    if not is_author(viewer, author_id):
        raise PermissionDenied("Only the player who added a photo can change its caption.")


def add_photo(*, by: Viewer, copies: Copies, caption: str = "", of: Subject = None, as_banner: bool = False) -> Photo:
    """Posting the same picture in the same place again, as a second press does, only changes its caption."""
    with writing(by, organizer=as_banner, when_ended=True) as act:
        subject = _reloaded(act, of)
        require_may_add(act.by, subject)
        refuse_if(obstacle_to_adding(act.campaign, subject))
        place = {
            "author": act.by.member(),
            "battle": subject if isinstance(subject, Battle) else None,
            "warlord": subject if isinstance(subject, Warlord) else None,
        }
        photo = act.campaign.photos.filter(**place, picture__size=copies.size, picture__small=copies.small).first()
        if not photo:
            _require_room(act)
            photo = Photo(campaign=act.campaign, picture=store_picture(act.campaign, copies), at=act.now, **place)
        photo.caption = caption or photo.caption
        if as_banner:
            _take_banner_down(act)
            photo.is_banner = True
        photo.save()
        act.campaign.has_photos = True
        return photo


def caption_photo(*, by: Viewer, key: str, caption: str) -> None:
    with writing_story(by) as act:
        photo = _photo(act, key)
        require_author(act.by, photo.author_id)
        photo.caption = caption
        photo.save(update_fields=["caption"])


def choose_banner(*, by: Viewer, key: str, is_banner: bool) -> None:
    """A photo that stops being the banner stays in the gallery."""
    with writing_story(by, organizer=True) as act:
        photo = _photo(act, key)
        if is_banner:
            _take_banner_down(act)
        photo.is_banner = is_banner
        photo.save(update_fields=["is_banner"])


def remove_photo(*, by: Viewer, key: str, reason: str = "") -> None:
    """Its author can, and so can an organizer, with a reason and on the record. A second press does nothing."""
    with writing(by, when_ended=True) as act:
        photo = act.campaign.photos.filter(picture__key=key).first()
        if not photo:
            return
        if not is_author(act.by, photo.author_id):
            act.by.organizer()
            if photo.author:
                act.record(PhotoRemoved(by=act.actor, author=seat_ref(photo.author), reason=reason))
        delete_picture(act.campaign, photo.picture_id)


def delete_photos_of(act: Act, seat: Seat) -> None:
    """Before a seat is deleted: those that its player added, and those of its warlords."""
    photos = act.campaign.photos.filter(Q(author=seat) | Q(warlord__seat=seat))
    for picture_id in list(photos.values_list("picture", flat=True)):
        delete_picture(act.campaign, picture_id)


def _photo(act: Act, key: str) -> Photo:
    if found := act.campaign.photos.filter(picture__key=key).first():
        return found
    raise refusal("no-photo", "That photo has been removed.")


def _take_banner_down(act: Act) -> None:
    act.campaign.photos.filter(is_banner=True).update(is_banner=False)


def _require_room(act: Act) -> None:
    if act.campaign.photos.count() >= MOST_PHOTOS:
        raise refusal("too-many-photos", f"A campaign can hold {MOST_PHOTOS:,} photos. Remove one to make room.")


def _reloaded(act: Act, subject: Subject) -> Subject:
    if subject is None:
        return None
    if found := type(subject).objects.filter(campaign=act.campaign, pk=subject.pk).first():
        return found
    raise refusal("no-warlord", "That warlord is no longer in the campaign.")
