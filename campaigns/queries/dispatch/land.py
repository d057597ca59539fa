"""The land that a round moved, and who held what after it."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from campaigns.models import Realm
from campaigns.queries.dispatch.meetings import ToldBattle, news_item
from campaigns.queries.realm.changes import all_changes, change_in_words
from campaigns.queries.warlords.families import Families
from campaigns.rules.realm.holdings import Change, Holding, Reason, fiefs_that_count, lasting_spoils
from campaigns.text.dispatch import NewsItem
from campaigns.text.spoils import fief_names


class RoundLand:
    """One query. Seats are by number here, as they are in the realm."""

    def __init__(self, realm: Realm, families: Families, round_number: int) -> None:
        self.geography = realm.geography
        self.families = families
        self.round_number = round_number
        self.changes = all_changes(families.campaign)

    def news(self, battles: Sequence[ToldBattle]) -> list[NewsItem]:
        """A battle's spoils belong to its own round, however late it was fought. A newcomer's castle is no news."""
        moments = {battle.moment for battle in battles if battle.moment}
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
        actor = self.families.head_at(change.by or change.holder or change.former_holder, moment)
        return news_item(actor, change_in_words(change, fiefs, self.families, moment)) if actor else None
