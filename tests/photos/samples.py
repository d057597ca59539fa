"""Photos that need no decoder."""

from campaigns.actions.photos import add_photo
from campaigns.importers.pictures.copies import checked
from tests.transfer.setting import webp


def post(by, caption="", *, size=0, **where):
    """Each caption gives another picture."""
    copies = checked(webp(bytes(size)), webp(caption.encode("utf-16")))
    return add_photo(by=by, copies=copies, caption=caption, **where)


def page_of(photo):
    return f"/c/{photo.campaign.slug}/photos/{photo.picture.key}/"
