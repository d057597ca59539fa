"""Biographies, battle reports and news. The chronicle never quotes them, so a text that is removed is gone."""

from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.actions.accounts import quota
from campaigns.actions.references import matchup, seat_ref, warlord_ref
from campaigns.actions.transaction import Act, next_number, touch, writing, writing_story
from campaigns.models import Battle, Post, Warlord
from campaigns.queries import obstacles
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.text.events.history import (
    BiographyRemoved,
    BiographyWritten,
    NewsPosted,
    PostRemoved,
    PostWithdrawn,
    ReportWritten,
)


def version_of(text: str, title: str = "") -> str:
    """A fingerprint of the text that a form was drawn from, to tell whether it has changed since."""
    return fingerprint(f"{title}\n{text}")


def may_edit(viewer: Viewer, post: Post) -> bool:
    """A report is its author's alone. News belongs to all the organizers."""
    return viewer.holds(post.author_id) if post.battle_id else viewer.is_organizer


def _require_unchanged(version: str, text: str, title: str = "") -> None:
    if version != version_of(text, title):
        raise refusal("stale-text", "The text was changed after you opened this page. Send again to go ahead anyway.")


def _warlord(act: Act, warlord: Warlord) -> Warlord:
    if found := act.warlord(warlord):
        return found
    raise refusal("no-warlord", "That warlord is no longer in the campaign.")


def _post(act: Act, post: Post) -> Post:
    if found := act.campaign.posts.filter(pk=post.pk).select_related("author", "battle").first():
        return found
    raise refusal("no-post", "That text has been removed.")


def write_biography(*, by: Viewer, warlord: Warlord, text: str, version: str) -> None:
    with writing_story(by) as act:
        warlord = _warlord(act, warlord)
        if not act.by.may_manage(warlord.seat):
            raise PermissionDenied("That is another player’s warlord.")
        if text == warlord.biography:
            return
        _require_unchanged(version, warlord.biography)
        if not warlord.biography:
            act.record(BiographyWritten(by=act.actor, warlord=warlord_ref(warlord)))
        quota.charge_text(act.by, text, replacing=warlord.biography)
        warlord.biography = text
        warlord.biography_at = act.now
        warlord.save(update_fields=["biography", "biography_at"])


def remove_biography(*, by: Viewer, warlord: Warlord, reason: str, version: str) -> None:
    with writing(by, organizer=True, when_ended=True) as act:
        warlord = _warlord(act, warlord)
        if not warlord.biography:
            return
        _require_unchanged(version, warlord.biography)
        quota.release_text(warlord.seat.user_id, act.campaign, warlord.biography)
        warlord.biography = ""
        warlord.save(update_fields=["biography"])
        act.record(BiographyRemoved(by=act.actor, warlord=warlord_ref(warlord), reason=reason))


def _add(act: Act, title: str, text: str, battle: Battle | None = None) -> None:
    quota.charge_text(act.by, title + text)
    number = next_number(act, "posts")
    author = act.by.member()
    act.campaign.posts.create(number=number, author=author, battle=battle, title=title, text=text, at=act.now)


def post_news(*, by: Viewer, title: str, text: str) -> None:
    """Posting the same words as the latest news, as a second press does, posts nothing."""
    with writing_story(by, organizer=True) as act:
        latest = act.campaign.posts.filter(battle=None).order_by("number").last()
        if not latest or (latest.title, latest.text) != (title, text):
            _add(act, title, text)
            act.record(NewsPosted(by=act.actor))


def write_report(*, by: Viewer, battle: Battle, title: str, text: str) -> None:
    """Each of a battle's players can write one report, once it has been revealed."""
    with writing_story(by) as act:
        fight = act.fight(battle)
        if not fight.speaks_for(act.by):
            raise PermissionDenied("Only its players can write a report of a battle.")
        refuse_if(obstacles.to_write_story(fight.battle))
        if written := fight.battle.posts.filter(author=act.by.member()).first():
            if (written.title, written.text) != (title, text):
                raise refusal("has-report", "You have written a report of this battle. Edit it from the battle page.")
            return
        _add(act, title, text, fight.battle)
        act.record(ReportWritten(by=act.actor, battle=matchup(fight)), fight=fight)


def edit_post(*, by: Viewer, post: Post, title: str, text: str, version: str) -> None:
    with writing_story(by) as act:
        post = _post(act, post)
        if not may_edit(act.by, post):
            raise PermissionDenied("Only its author can change that.")
        if (post.title, post.text) != (title, text):
            _require_unchanged(version, post.text, post.title)
            quota.charge_text(act.by, title + text, replacing=post.title + post.text)
            post.title = title
            post.text = text
            post.edited_at = act.now
            post.save()
            if post.battle:
                touch(post.battle)


def remove_post(*, by: Viewer, post: Post, reason: str, version: str) -> None:
    """An author can withdraw his own words. An organizer can remove anyone's, with a reason, on the record."""
    with writing(by, when_ended=True) as act:
        post = _post(act, post)
        if not (own := act.by.holds(post.author_id)):
            act.by.organizer()
        _require_unchanged(version, post.text, post.title)
        fight = act.fight(post.battle) if post.battle else None
        battle = matchup(fight) if fight else None
        quota.release_text(post.author.user_id, act.campaign, post.title + post.text)
        post.delete()
        if own:
            act.record(PostWithdrawn(by=act.actor, battle=battle), fight=fight)
        else:
            removed = PostRemoved(by=act.actor, author=seat_ref(post.author), battle=battle, reason=reason)
            act.record(removed, fight=fight)
