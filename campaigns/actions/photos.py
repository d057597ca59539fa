"""Posting and removing photos. The chronicle never quotes a caption, so a photo that is removed is gone."""

from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.actions.pictures import store_picture
from campaigns.actions.transaction import Act, writing
from campaigns.importers.pictures.copies import Copies
from campaigns.models import Battle, Warlord
from campaigns.models.photos import Photo
from campaigns.queries.photos import Subject, may_add, obstacle_to_adding
from campaigns.rules.refusal import refusal, refuse_if


def add_photo(*, by: Viewer, copies: Copies, caption: str = "", of: Subject = None, as_banner: bool = False) -> Photo:
    """Posting the same picture in the same place again, as a second press does, only changes its caption."""
    with writing(by, organizer=as_banner, when_ended=True) as act:
        subject = _reloaded(act, of)
        if not may_add(act.by, subject):
            raise PermissionDenied("That is another player’s warlord.")
        refuse_if(obstacle_to_adding(act.campaign, subject))
        place = {
            "author": act.by.member(),
            "battle": subject if isinstance(subject, Battle) else None,
            "warlord": subject if isinstance(subject, Warlord) else None,
        }
        photo = act.campaign.photos.filter(**place, picture__size=copies.size, picture__small=copies.small).first()
        if not photo:
            photo = Photo(campaign=act.campaign, picture=store_picture(act.campaign, copies), at=act.now, **place)
        photo.caption = caption or photo.caption
        if as_banner:
            act.campaign.photos.filter(is_banner=True).update(is_banner=False)
            photo.is_banner = True
        photo.save()
        act.campaign.has_photos = True
        return photo


def _reloaded(act: Act, subject: Subject) -> Subject:
    if subject is None:
        return None
    if found := type(subject).objects.filter(campaign=act.campaign, pk=subject.pk).first():
        return found
    raise refusal("no-warlord", "That warlord is no longer in the campaign.")
