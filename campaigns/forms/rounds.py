"""Opening a round. Nothing is stored until it is published, so each page carries the whole plan to the next."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.forms.base import Data, Form, WholeNumberField
from campaigns.models import Seat
from campaigns.queries.rounds.roll_call import Player, RollCall
from campaigns.rules.factions import AlliedBattle, joined_pairs
from campaigns.rules.pairing import METHODS, Pairings, swapped

PLAYERS = "players"
PAIRS = "pairs"
_TRIO = 3


@dataclass
class Plan:
    """A round in the making. Seats go by their numbers."""

    roll: RollCall
    playing: list[int]
    step: str = PLAYERS
    method: str = "matched"
    # The first two meet, then the next two, and so on. An odd one at the end is left over.
    order: list[int] = field(default_factory=list)
    # Whether the last three of `order` are two allies and their enemy, so that no one is left over.
    has_trio: bool = False
    # Whether pairs are joined into battles of two against two, where their factions allow.
    is_allied: bool = False
    # The first of two who are to change places.
    picked: int | None = None
    steward: Seat | None = None
    # What has changed since the last page, in sentences.
    changes: list[str] = field(default_factory=list)

    @property
    def trio(self) -> list[int]:
        return self.order[-_TRIO:] if self.has_trio else []

    @property
    def duellists(self) -> list[int]:
        """The order, less any trio."""
        return self.order[:-_TRIO] if self.has_trio else self.order

    @property
    def joinable(self) -> list[AlliedBattle]:
        faction_of = {seat: self.roll.seats[seat].faction_id for seat in self.duellists}
        return joined_pairs(Pairings.of(self.duellists).pairs, faction_of)

    @property
    def allied_battles(self) -> list[AlliedBattle]:
        return self.joinable if self.is_allied else []

    @property
    def allies(self) -> list[int]:
        return [seat for battle in self.allied_battles for side in battle for seat in side]

    @property
    def unjoined(self) -> list[int]:
        """The duellists, less those whose pairs are joined."""
        allies = set(self.allies)
        return [seat for seat in self.duellists if seat not in allies]

    @property
    def left_over(self) -> Player | None:
        return self.roll.left_over(self.duellists)

    @property
    def may_have_trio(self) -> bool:
        return len(self.order) >= _TRIO and len(self.order) % 2 == 1

    @property
    def sitting_out(self) -> list[Player]:
        return [player for seat, player in self.roll.players.items() if seat not in self.playing]

    def pair_afresh(self, chance: Random) -> None:
        self.order = self.roll.propose(self.playing, self.method, chance)
        self.picked = None

    def close_gaps(self, chance: Random) -> None:
        """Keep the pairs whose players are both still there, and pair the rest, a trio included."""
        self.order = self._paired(set(self.playing), chance)
        self.has_trio = False

    def form_trio(self, chance: Random) -> None:
        trio = self.roll.propose_trio(self.playing)
        self.order = self._paired(set(self.playing) - set(trio), chance) + trio
        self.has_trio = True
        self.picked = None

    def _paired(self, seats: set[int], chance: Random) -> list[int]:
        """These seats in order, with those of the present pairs that lie wholly among them."""
        whole_pairs = [pair for pair in Pairings.of(self.duellists).pairs if seats.issuperset(pair)]
        kept = Pairings(whole_pairs).order
        return kept + self.roll.propose(seats - set(kept), self.method, chance)

    def pick(self, seat: int) -> None:
        """Remember the first seat that is picked, and swap it with the second."""
        if self.picked is None:
            self.picked = seat
        else:
            self.order = swapped(self.order, self.picked, seat)
            self.picked = None

    def name_steward(self, number: int | None) -> None:
        left_over = self.left_over
        if not (left_over and number):
            return
        self.steward = next((seat for seat in self.roll.stewards(left_over) if seat.number == number), None)
        if not self.steward:
            name = left_over.warlord.name
            self.changes.append(f"The player whom you named cannot move a house warlord against {name}. Choose again.")


class SeatNumbersField(forms.RegexField):
    """Seat numbers with spaces between them."""

    def __init__(self) -> None:
        super().__init__(r"^\d{1,6}( \d{1,6})*$", max_length=4000, required=False)

    def clean(self, value: Any) -> list[int]:
        numbers = [int(word) for word in super().clean(value).split()]
        if len(set(numbers)) < len(numbers):
            raise ValidationError("A player is named twice.")
        return numbers


def _seat_number() -> WholeNumberField:
    return WholeNumberField(max_value=10**6, required=False)


class PlanForm(Form):
    """The plan as the last page had it, and the button that was pressed."""

    number = WholeNumberField(max_value=10**6)
    step = forms.ChoiceField(choices=[(PLAYERS, PLAYERS), (PAIRS, PAIRS)])
    method = forms.ChoiceField(choices=list(METHODS.items()))
    # The method that made `order`.
    paired_by = forms.CharField(max_length=20, required=False)
    # The seats that were active when the page was drawn.
    active = SeatNumbersField()
    order = SeatNumbersField()
    has_trio = forms.BooleanField(required=False)
    is_allied = forms.BooleanField(required=False)
    picked = _seat_number()
    steward = _seat_number()
    # The `RollCall.version` of the page.
    shown = forms.CharField(max_length=64, required=False)
    # The button that was pressed: a command in `do`, or a seat's Swap button in `pick`.
    do = forms.CharField(max_length=20, required=False)
    pick = _seat_number()

    def __init__(self, data: Data, roll: RollCall) -> None:
        super().__init__(data)
        self.roll = roll
        for seat in roll.seats:
            self.fields[f"plays-{seat}"] = forms.BooleanField(required=False)

    def plan(self, chance: Random) -> Plan:
        """The plan brought up to date with the campaign, and then with the button."""
        data = self.cleaned_data
        chosen = self._chosen()
        playing = [seat for seat in chosen if not self._has_dropped_out(seat)]
        plan = Plan(self.roll, playing, data["step"], data["method"], changes=list(self._changes(chosen)))
        if data["do"] in (PLAYERS, PAIRS):
            plan.step = data["do"]
        same_players = set(chosen) == set(data["order"])
        same_method = plan.method == data["paired_by"]
        if same_players and same_method and data["do"] != "afresh":
            plan.order = data["order"]
            plan.has_trio = data["has_trio"] and plan.may_have_trio
            if set(playing) != set(plan.order):
                plan.close_gaps(chance)
            self._follow_picks(plan)
        elif plan.step == PAIRS:
            plan.pair_afresh(chance)
        self._follow_choice_of_trio(plan, chance)
        plan.is_allied = data["do"] == "allied" or (data["is_allied"] and data["do"] != "duels")
        plan.name_steward(data["steward"])
        return plan

    def _follow_choice_of_trio(self, plan: Plan, chance: Random) -> None:
        """His choice outlasts a fresh pairing, as long as the number is odd."""
        data = self.cleaned_data
        wants_trio = data["do"] == "trio" or (data["has_trio"] and data["do"] != "bye")
        if wants_trio and plan.may_have_trio and not plan.has_trio:
            plan.form_trio(chance)
        elif plan.has_trio and not wants_trio:
            plan.close_gaps(chance)
            plan.picked = None

    def _chosen(self) -> list[int]:
        data = self.cleaned_data
        if data["step"] == PAIRS:
            return list(data["order"])
        return [seat for seat in self.roll.seats if data[f"plays-{seat}"]]

    def _has_dropped_out(self, seat: int) -> bool:
        """Whether he has left or begun to rest since the page was drawn. One already resting was ticked on purpose."""
        player = self.roll.players.get(seat)
        if not player:
            return True
        was_active = seat in self.cleaned_data["active"]
        return was_active and not player.is_active

    def _changes(self, chosen: list[int]) -> Iterator[str]:
        for number in filter(self._has_dropped_out, chosen):
            name = self.roll.seats[number].name if number in self.roll.seats else "A player"
            cause = "is now resting" if number in self.roll.players else "has left the campaign"
            yield f"{name} {cause}, and has been taken out."
        for number in self.roll.active:
            if number not in self.cleaned_data["active"] and number not in chosen:
                yield f"{self.roll.seats[number].name} can now play too, but sits out unless you tick them."

    def _follow_picks(self, plan: Plan) -> None:
        data = self.cleaned_data
        stays_on_pairs = data["step"] == PAIRS and plan.step == PAIRS
        if stays_on_pairs and data["picked"] in plan.order:
            plan.picked = data["picked"]
        if data["pick"] in plan.order:
            plan.pick(data["pick"])


class NumberForm(Form):
    number = WholeNumberField(max_value=10**6, widget=forms.HiddenInput)


class PickupPollForm(Form):
    # The battle number of his last pickup game when the page was drawn.
    after = WholeNumberField(max_value=10**7)
