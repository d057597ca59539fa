"""A campaign's own table rulings, which its organizers keep."""

from campaigns.access import Viewer
from campaigns.actions.accounts import quota
from campaigns.actions.history import posts
from campaigns.actions.transaction import Act, next_number, writing
from campaigns.models import Ruling
from campaigns.rules.refusal import refusal
from campaigns.rules.words import folded
from campaigns.text.events.dba import TableRulingAdded, TableRulingChanged, TableRulingRemoved
from campaigns.text.limits import MOST_RULINGS


def version_of(ruling: Ruling) -> str:
    return posts.version_of(ruling.text, ruling.title)


def add_ruling(*, by: Viewer, title: str, text: str) -> Ruling:
    with writing(by, organizer=True) as act:
        rulings = act.campaign.rulings
        if rulings.count() >= MOST_RULINGS:
            raise refusal("too-many-rulings", f"A campaign can have {MOST_RULINGS} rulings. Remove one first.")
        _require_free(act, title)
        quota.charge_text(act.by, text)
        act.record(TableRulingAdded(by=act.actor, title=title))
        return rulings.create(number=next_number(act, "rulings"), title=title, text=text, at=act.now)


def change_ruling(*, by: Viewer, ruling: Ruling, title: str, text: str, version: str) -> None:
    with writing(by, organizer=True) as act:
        ruling = _unchanged(act, ruling, version)
        if (title, text) == (ruling.title, ruling.text):
            return
        _require_free(act, title, ruling.pk)
        quota.charge_text(act.by, text, replacing=ruling.text)
        act.record(TableRulingChanged(by=act.actor, old_title=ruling.title, new_title=title))
        ruling.title = title
        ruling.text = text
        ruling.at = act.now
        ruling.save()


def remove_ruling(*, by: Viewer, ruling: Ruling, version: str) -> None:
    with writing(by, organizer=True, when_ended=True) as act:
        ruling = _unchanged(act, ruling, version)
        act.record(TableRulingRemoved(by=act.actor, title=ruling.title))
        quota.charge_text(act.by, "", replacing=ruling.text)
        ruling.delete()


def _unchanged(act: Act, ruling: Ruling, version: str) -> Ruling:
    found = act.campaign.rulings.filter(pk=ruling.pk).first()
    if not found or version_of(found) != version:
        raise refusal("stale", "This ruling has changed since you opened the page. Look at it again first.")
    return found


def _require_free(act: Act, title: str, own: int = 0) -> None:
    if folded(title) in map(folded, act.campaign.rulings.exclude(pk=own).values_list("title", flat=True)):
        raise refusal("twin-ruling", f"There is already a ruling called “{title}”. Edit it, or choose another title.")
