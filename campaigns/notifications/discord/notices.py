"""The notices that belong to Discord itself: a test, the rest of a long post, and word that posting has stopped."""

from campaigns.models import Notice
from campaigns.models.discord import FINAL_TROUBLES, DiscordWebhook, Trouble
from campaigns.notifications.base import NoticeKind, NoticeWording
from campaigns.notifications.club_notices import ClubNotice
from campaigns.paths import path_to
from campaigns.queries.battles.fights import Fight


class TrialPost(ClubNotice):
    key = "test"

    def wording(self, notice: Notice, fight: Fight | None) -> NoticeWording:
        campaign = notice.campaign
        text = "This is a test, and it worked. News of the campaign will appear here."
        return NoticeWording(campaign.name, text, path_to("campaign", campaign.slug), campaign.name)


class RestOfPost(NoticeKind):
    """What is left of a post that takes several messages, so that another try repeats none of them."""

    key = "rest"
    # Ready to send: they are escaped already.
    messages: list[str]

    def still_matters(self, notice: Notice, fight: Fight | None) -> bool:
        return True

    def wording(self, notice: Notice, fight: Fight | None) -> NoticeWording:
        return NoticeWording("", "\n".join(self.messages), "", notice.campaign.name)


class PostingStopped(NoticeKind):
    """A mail to the organizers."""

    key = "discord-stopped"
    trouble: Trouble

    def still_matters(self, notice: Notice, fight: Fight | None) -> bool:
        return DiscordWebhook.objects.filter(campaign=notice.campaign, trouble__in=FINAL_TROUBLES).exists()

    def wording(self, notice: Notice, fight: Fight | None) -> NoticeWording:
        campaign = notice.campaign
        subject = f"Posts to Discord have stopped ({campaign.name})"
        return NoticeWording(subject, self.trouble.label, path_to("discord", campaign.slug), campaign.name)
