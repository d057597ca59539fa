"""What is said of a realm that has been won."""

from dataclasses import dataclass

from django.db.models import Count

from campaigns.access import Viewer
from campaigns.models.battles import Status
from campaigns.queries.solo.contest import Contender, Contest
from campaigns.rules.results.report import Outcome
from campaigns.rules.words import counted


@dataclass(frozen=True)
class Victory:
    viewer: Viewer
    contest: Contest
    victor: Contender

    @property
    def is_own(self) -> bool:
        return self.viewer.holds(self.victor.warlord.seat_id)

    @property
    def headline(self) -> str:
        return "The realm is yours" if self.is_own else f"{self.victor.warlord.name} has won the realm"

    @property
    def summary(self) -> str:
        rounds = counted(self.viewer.campaign.round_number, "round")
        return (
            f"{self.victor.warlord.name} holds {self.victor.fiefs} of the {self.contest.fiefs} fiefs, after {rounds}."
        )

    @property
    def record(self) -> str:
        fought = self.victor.warlord.seat.participants.filter(battle__status=Status.CONFIRMED)
        times = dict(fought.values_list("outcome").annotate(Count("pk")))
        wins, draws, losses = (times.get(outcome, 0) for outcome in Outcome)
        return f"Won {wins}, drew {draws} and lost {losses}."

    @property
    def playing_on(self) -> str:
        if self.is_own:
            return "You can play on for the rest of the realm."
        return "You can play on, and still win by taking half the realm for yourself."
