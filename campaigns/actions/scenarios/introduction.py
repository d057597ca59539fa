"""The introduction that is pinned to a campaign's page."""

from campaigns.access import Viewer
from campaigns.actions.history.posts import version_of
from campaigns.actions.transaction import writing_story
from campaigns.rules.refusal import refusal
from campaigns.text.events.scenarios import IntroductionEdited


def set_introduction(*, by: Viewer, text: str, version: str | None = None) -> None:
    """An empty text takes it down."""
    with writing_story(by, organizer=True) as act:
        if text == act.campaign.introduction:
            return
        if version not in (None, version_of(act.campaign.introduction)):
            message = "Someone has changed the introduction since you opened this page. Save again to replace theirs."
            raise refusal("stale", message)
        act.campaign.introduction = text
        act.record(IntroductionEdited(by=act.actor))
