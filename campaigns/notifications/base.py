"""What the outbox asks of a kind of notice, and of a channel."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import ClassVar, TypeAlias

from django.db.models import QuerySet
from pydantic import BaseModel

from campaigns.models import Campaign, Notice
from campaigns.queries.battles.fights import Fight


@dataclass(frozen=True)
class NoticeWording:
    subject: str
    text: str
    # The page that it leads to.
    path: str
    # What it is about, such as "The Marches, battle 12".
    reference: str


class NoticeKind(BaseModel, ABC):
    """A subclass is one kind of notice, and its fields are the values that are stored with it.

    Both methods are called when the notice is about to be sent, with its battle as `fight`, if it has one.
    """

    # Stored in the outbox, so changing it needs a migration.
    key: ClassVar[str]

    @abstractmethod
    def still_matters(self, notice: Notice, fight: Fight | None) -> bool:
        """If not, the notice is dropped."""

    @abstractmethod
    def wording(self, notice: Notice, fight: Fight | None) -> NoticeWording:
        """It may hold only what every member can see."""


@dataclass(frozen=True)
class Delivered:
    # If only a part has gone, what is left. It keeps the notice's place in the outbox.
    rest: NoticeKind | None = None


@dataclass(frozen=True)
class TryAgain:
    # With none, the outbox chooses the pause.
    after: timedelta | None = None


@dataclass(frozen=True)
class GiveUp:
    reason: str
    tell_organizers: NoticeKind | None = None


Delivery: TypeAlias = Delivered | TryAgain | GiveUp


class Channel(ABC):
    """A way of delivering notices. Each is listed in `channels.CHANNELS`."""

    # Stored in the outbox, so changing it needs a migration.
    key: ClassVar[str]
    carries: ClassVar[Sequence[type[NoticeKind]]]

    def is_enabled(self) -> bool:
        """Whether this site is set up for it."""
        return True

    @abstractmethod
    def recipients(self, campaign: Campaign, seats: Collection[int], kind: NoticeKind) -> Sequence[int | None]:
        """The seats that get a copy of a notice meant for `seats`. None stands for the whole club.

        This runs under the campaign's lock, so it must be quick.
        """

    def ready(self, due: QuerySet[Notice], now: datetime) -> QuerySet[Notice]:
        """Those of its due notices that may go now. The others wait, and use up no attempt."""
        return due

    @abstractmethod
    def deliver(self, notice: Notice, fight: Fight | None) -> Delivery:
        """This runs on the channel's own thread, so it may wait for a server."""

    def kind_of(self, notice: Notice) -> NoticeKind:
        """The notice's kind, holding its values."""
        kinds = {kind.key: kind for kind in self.carries}
        return kinds[notice.kind].model_validate(notice.values)
