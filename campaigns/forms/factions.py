"""Naming factions, placing players in them, and choosing one."""

from collections.abc import Mapping, Sequence
from itertools import count, islice
from typing import Any, NamedTuple

from django import forms

from campaigns.forms.base import Data, NameField, VersionForm
from campaigns.models import Faction, Seat
from campaigns.rules.factions import COLOURS, FEWEST_FACTIONS, MOST_FACTIONS, NamedFaction, shared_out

_COLOUR_CHOICES = [(colour, colour.capitalize()) for colour in COLOURS]
_LONGEST_NAME = 40


class FactionFields(NamedTuple):
    name: forms.BoundField
    colour: forms.BoundField
    # None for a faction that is not there yet.
    disband: forms.BoundField | None


class NamingForm(VersionForm):
    """A row for each faction, and blank rows for as many more as there may be."""

    players_choose = forms.BooleanField(
        label="Let players choose their own faction",
        required=False,
        help_text="A player’s side is settled once they have fought for it, or the next round opens. "
        "After that, only an organizer can move them.",
    )

    def __init__(self, data: Data, factions: Sequence[Faction], initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        present = [faction.number for faction in factions]
        spare = list(islice((number for number in count(1) if number not in present), MOST_FACTIONS - len(present)))
        self._numbers = present + spare
        self._present = present
        self._rows_shown = max(len(present), FEWEST_FACTIONS)
        for faction in factions:
            self._add_row(faction.number, faction.name, faction.colour)
        taken = {faction.colour for faction in factions}
        for number, colour in zip(spare, (colour for colour in COLOURS if colour not in taken), strict=False):
            self._add_row(number, "", colour)

    def _add_row(self, number: int, name: str, colour: str) -> None:
        place = self._numbers.index(number) + 1
        self.fields[f"name-{number}"] = NameField(
            label=f"Name of faction {place}", max_length=_LONGEST_NAME, required=False, initial=name
        )
        self.fields[f"colour-{number}"] = forms.ChoiceField(
            label=f"Colour of faction {place}", choices=_COLOUR_CHOICES, initial=colour
        )
        self.fields[f"disband-{number}"] = forms.BooleanField(label=f"Disband {name}", required=False)

    def _row(self, number: int) -> FactionFields:
        disband = self[f"disband-{number}"] if number in self._present else None
        return FactionFields(self[f"name-{number}"], self[f"colour-{number}"], disband)

    @property
    def rows(self) -> list[FactionFields]:
        return [self._row(number) for number in self._numbers[: self._rows_shown]]

    @property
    def spare_rows(self) -> list[FactionFields]:
        return [self._row(number) for number in self._numbers[self._rows_shown :]]

    @property
    def uses_spare_rows(self) -> bool:
        return any(row.name.value() or row.colour.errors for row in self.spare_rows)

    def clean(self) -> None:
        """A stale form is left for the action to refuse, since it may lack a faction that was added meanwhile."""
        data = self.cleaned_data
        if data.get("version") != self.initial["version"]:
            return
        for number in self._present:
            if data.get(f"name-{number}") == "" and not data[f"disband-{number}"]:
                self.add_error(f"name-{number}", "Give this faction a name, or tick the box to disband it.")

    @property
    def factions(self) -> list[NamedFaction]:
        data = self.cleaned_data
        kept = (number for number in self._numbers if data[f"name-{number}"] and not data[f"disband-{number}"])
        return [NamedFaction(number, data[f"name-{number}"], data[f"colour-{number}"]) for number in kept]


def _choices(factions: Sequence[Faction]) -> list[tuple[Any, str]]:
    return [(faction.number, faction.name) for faction in factions]


class PlacingForm(VersionForm):
    """Each field carries what it first showed, so that saving undoes no choice that a player has made since."""

    def __init__(self, data: Data, factions: Sequence[Faction], seats: Sequence[Seat], version: str) -> None:
        super().__init__(data, initial={"version": version})
        self._factions = {faction.pk: faction.number for faction in factions}
        self._seats = {f"player-{seat.number}": seat for seat in seats}
        for name, seat in self._seats.items():
            self.fields[name] = forms.TypedChoiceField(
                label=seat.name,
                choices=[("", "No faction"), *_choices(factions)],
                coerce=int,
                empty_value=None,
                required=False,
                initial=self._factions.get(seat.faction_id or 0),
                show_hidden_initial=True,
            )

    @property
    def changes(self) -> dict[int, int | None]:
        """The faction's number, by seat number."""
        changed = set(self.changed_data)
        return {seat.number: self.cleaned_data[name] for name, seat in self._seats.items() if name in changed}

    def share_out(self, honor: Mapping[int, int]) -> int:
        """Fill in a faction for each player who has none and has not left, and say how many. `honor` is by seat."""
        staying = {name: seat for name, seat in self._seats.items() if not seat.has_left}
        placed = {seat.number: self.cleaned_data[name] for name, seat in staying.items()}
        shares = shared_out(list(self._factions.values()), placed, honor)
        self.data = dict(self.data.items()) | {f"player-{seat}": str(faction) for seat, faction in shares.items()}
        return len(shares)


class ChoosingForm(VersionForm):
    def __init__(self, data: Data, factions: Sequence[Faction], initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["number"] = forms.TypedChoiceField(
            label="Your faction", choices=_choices(factions), coerce=int, widget=forms.RadioSelect
        )
