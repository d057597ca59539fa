"""What an organizer may see of a campaign's link to Discord, which is everything but its address."""

from dataclasses import dataclass
from datetime import datetime

from campaigns.access import Viewer
from campaigns.models.discord import FINAL_TROUBLES, DiscordWebhook, Trouble


@dataclass(frozen=True)
class DiscordConnection:
    topics: list[str]
    tried_at: datetime | None
    trouble: Trouble | None

    @property
    def has_stopped(self) -> bool:
        return self.trouble in FINAL_TROUBLES

    @property
    def needs_organizer(self) -> bool:
        return self.trouble not in (None, Trouble.BUSY)

    @property
    def problem(self) -> str:
        return self.trouble.label if self.trouble else ""


def connection_of(viewer: Viewer) -> DiscordConnection | None:
    viewer.organizer()
    if not viewer.campaign.has_discord:
        return None
    rows = DiscordWebhook.objects.filter(campaign=viewer.campaign).values_list("topics", "tried_at", "trouble")
    for topics, tried_at, trouble in rows:
        return DiscordConnection(topics, tried_at, Trouble(trouble) if trouble else None)
    return None
