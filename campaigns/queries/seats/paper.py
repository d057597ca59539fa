"""Who is seated already, as a paper campaign's sheet must fit in with them."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Bye, Campaign, LedgerEntry, Participant, Seat, Warlord
from campaigns.queries import obstacles
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.refusal import Problem
from campaigns.rules.words import folded


def to_bring_in(campaign: Campaign) -> Problem | None:
    if campaign.is_running and not campaign.rules.open_domains:
        return Problem("no-domain", "Warlords need an army list. Add one on the Rules page first.")
    return obstacles.to_play(campaign)


@dataclass(frozen=True)
class SeatedPlayer:
    seat: Seat
    warlord: Warlord | None
    # Whether he has honor on record, a battle or a bye. If so, it is too late for an opening position.
    has_history: bool


class Seating:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._warlords = list(campaign.warlords.select_related("seat").order_by("number"))
        heads = {warlord.seat_id: warlord for warlord in self._warlords if warlord.heads_line}
        with_history = {
            *LedgerEntry.objects.filter(campaign=campaign).values_list("seat", flat=True).distinct(),
            *Participant.objects.filter(battle__campaign=campaign).values_list("seat", flat=True).distinct(),
            *Bye.objects.filter(round__campaign=campaign).values_list("seat", flat=True),
        }
        self._players = {
            folded(seat.name): SeatedPlayer(seat, heads.get(seat.pk), seat.is_played_by_site or seat.pk in with_history)
            for seat in campaign.seats.order_by("number")
        }
        self._seats_by_warlord = {folded(warlord.name): warlord.seat for warlord in self._warlords}

    def player(self, name: str) -> SeatedPlayer | None:
        return self._players.get(folded(name))

    def seat_of_warlord(self, name: str) -> Seat | None:
        return self._seats_by_warlord.get(folded(name))

    @cached_property
    def version(self) -> str:
        """Changes with anything that a preview of the sheet rests on."""
        players = [(name, player.has_history) for name, player in self._players.items()]
        warlords = [(warlord.name, warlord.domain, warlord.motivation) for warlord in self._warlords]
        return fingerprint(repr((self.campaign.rulebook_id, self.campaign.round_number, players, warlords)))

    def player_problem(self, name: str) -> str | None:
        seated = self.player(name)
        if seated and seated.has_history:
            advice = "Leave this row out or, for another player of that name, add a surname."
            return f"{seated.seat.name} has honor or battles here already. {advice}"
        return None

    def warlord_problem(self, name: str, player: str) -> str | None:
        seat = self.seat_of_warlord(name)
        if seat and folded(seat.name) != folded(player):
            advice = f"If this row is theirs, call the player {seat.name}."
            return f"{seat.name} already has a warlord called “{name}”. {advice}"
        return None
