"""The land that a round moved, and who held what after it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from campaigns.models import LandChange, Realm, Warlord
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight
from campaigns.queries.dispatch.families import Families
from campaigns.queries.dispatch.meetings import shown_warlord
from campaigns.rules.realm.holdings import Change, Holding, Reason, fiefs_that_count, lasting_spoils
from campaigns.text.dispatch import NewsItem
from campaigns.text.land import change_sentence
from campaigns.text.spoils import fief_names


class RoundLand:
    """One query. Seats are by number here, as they are in the realm."""

    def __init__(self, realm: Realm, families: Families, round_number: int) -> None:
        self.geography = realm.geography
        self.families = families
        self.round_number = round_number
        self.changes = [Change(*row) for row in _changes(realm.campaign_id)]
        self._seat_keys = {lives[0].seat.number: key for key, lives in families.lives.items()}

    def news(self, fights: Sequence[Fight]) -> list[NewsItem]:
        """A battle's spoils belong to its own round, however late it was fought. A newcomer's castle is no news."""
        moments = {fight.battle.moment for fight in fights if fight.battle.moment}
        of_battles = [change for change in self.changes if change.battle in moments]
        spoils = [change for won in lasting_spoils(of_battles).values() for change in won]
        rebuilt = [change for change in of_battles if change.reason == Reason.REBUILT]
        given = [
            change
            for change in self.changes
            if change.round == self.round_number and change.reason in (Reason.PURCHASE, Reason.GRANT)
        ]
        alike = groupby([*spoils, *rebuilt, *given], key=lambda change: change._replace(fief=0, moment=0))
        return [item for _, changes in alike if (item := self._told(list(changes)))]

    def fiefs(self) -> Counter[int]:
        so_far = (change for change in self.changes if change.round <= self.round_number)
        return fiefs_that_count({change.fief: Holding(change.holder, is_burned=change.is_burned) for change in so_far})

    def _told(self, alike: list[Change]) -> NewsItem | None:
        """Changes that differ only in their fief share a sentence."""
        change = alike[0]
        fiefs = fief_names(self.geography, [each.fief for each in alike])
        moment = change.battle or change.moment
        by, holder, former = (self._head(seat, moment) for seat in (change.by, change.holder, change.former_holder))
        actor = by or holder or former
        if not actor:
            return None
        sentence = change_sentence(change, fief=fiefs, by=_name(by), holder=_name(holder), former=_name(former))
        return NewsItem(shown_warlord(actor, actor.seat.name), sentence)

    def _head(self, seat: int | None, moment: int) -> Warlord | None:
        key = self._seat_keys.get(seat or 0)
        return self.families.head_at(key, moment) if key else None


def _name(warlord: Warlord | None) -> str:
    return warlord.name if warlord else ""


@prepared
def _changes(campaign: int) -> Iterable[tuple[Any, ...]]:
    return LandChange.objects.filter(campaign=campaign).order_by("pk").values_list(*Change._fields)
