"""Setting up a single battle."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms

from campaigns.forms.base import Data, Form, WholeNumberField
from campaigns.models import Seat, Warlord
from campaigns.queries.factions.lineups import FactionBattle
from campaigns.rules.results.report import MOST_ON_A_SIDE


class SeatChoice(forms.TypedChoiceField):
    """One of the campaign's seats, by its number. `empty` labels the choice of none, and makes the field optional."""

    def __init__(self, seats: Sequence[tuple[Seat, str]], label: str, empty: str = "", **kwargs: Any) -> None:
        by_number = {str(seat.number): seat for seat, _ in seats}
        choices = [("", empty or "Choose…")]
        choices += [(str(seat.number), name) for seat, name in seats]
        options = {"coerce": by_number.get, "empty_value": None, "required": not empty}
        super().__init__(label=label, choices=choices, **options | kwargs)


def by_warlord(warlords: Sequence[Warlord]) -> list[tuple[Seat, str]]:
    return [(warlord.seat, f"{warlord.name} ({warlord.seat.name})") for warlord in warlords]


def steward_field(seats: Sequence[Seat], empty: str) -> SeatChoice:
    help_text = "A house warlord belongs to no player. This player moves its figures, and confirms the result."
    return SeatChoice([(seat, seat.name) for seat in seats], "House warlord moved by", empty, help_text=help_text)


class SuggestedSides(NamedTuple):
    label: str
    # The query string that fills in the form with them.
    query: str


class SidesForm(Form):
    """The fields of a duel, and then places for allies, which its page folds away."""

    def __init__(self, data: Data, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        # By the action's keyword for a side's allies, the names of their fields.
        self._places: dict[str, list[str]] = {}
        self.suggestions: list[SuggestedSides] = []

    def _add_places(self, keyword: str, label: str, warlords: Sequence[Warlord], spare: int) -> None:
        """`spare` is how many warlords there are besides the two of a duel."""
        for number in range(1, min(spare, MOST_ON_A_SIDE - 1) + 1):
            name = f"{keyword}_{number}"
            self.fields[name] = SeatChoice(by_warlord(warlords), f"{label} {number}", empty="No one")
            self._places.setdefault(keyword, []).append(name)

    def _suggest(self, battle: FactionBattle, first_fields: Sequence[str], second_fields: Sequence[str]) -> None:
        """The fields that take each side's warlords, in order. One that the form lacks is passed over."""
        ours, theirs = battle
        places = [*zip(first_fields, ours.warlords, strict=False), *zip(second_fields, theirs.warlords, strict=False)]
        query = urlencode({name: warlord.seat.number for name, warlord in places if name in self.fields})
        self.suggestions.append(SuggestedSides(f"{ours} against {theirs}", query))

    def fill_in(self, query: Mapping[str, Any]) -> None:
        self.initial = {**self.initial, **{name: query[name] for name in self.fields if name in query}}

    @property
    def duel_fields(self) -> list[forms.BoundField]:
        places = {name for names in self._places.values() for name in names}
        return [field for field in self if field.name not in places]

    @property
    def ally_fields(self) -> list[list[forms.BoundField]]:
        """By side."""
        return [[self[name] for name in names] for names in self._places.values()]

    @property
    def names_allies(self) -> bool:
        return any(field.value() for side in self.ally_fields for field in side)

    @property
    def arguments(self) -> dict[str, Any]:
        """For the action, with each side's allies as one list."""
        chosen = self.cleaned_data
        allies = {keyword: [chosen[name] for name in names if chosen[name]] for keyword, names in self._places.items()}
        return {field.name: chosen[field.name] for field in self.duel_fields} | allies


class ArrangeForm(SidesForm):
    def __init__(self, data: Data, warlords: Sequence[Warlord], members: Sequence[Seat]) -> None:
        alone = len(members) == 1
        super().__init__(data, initial={"first": members[0].number} if alone else {})
        self.fields["first"] = SeatChoice(by_warlord(warlords), "Warlord")
        opponents = [] if alone else by_warlord(warlords)
        self.fields["second"] = SeatChoice(opponents, "Against", empty="A house warlord")
        if not alone:
            self.fields["steward"] = steward_field(members, "No house warlord")
        spare = len(warlords) - 2
        self._add_places("first_allies", "First side, ally", warlords, spare)
        self._add_places("second_allies", "Second side, ally", warlords, spare)

    def suggest(self, battles: Sequence[FactionBattle]) -> None:
        for battle in battles:
            self._suggest(battle, ["first", "first_allies_1"], ["second", "second_allies_1"])


class ChallengeForm(SidesForm):
    def __init__(self, data: Data, rivals: Sequence[Warlord], others: Sequence[Warlord]) -> None:
        """`others` are all those who could be an ally, of either side."""
        super().__init__(data)
        self.fields["rival"] = SeatChoice(by_warlord(rivals), "Rival")
        spare = len(others) - 1
        self._add_places("own_allies", "Your ally", others, spare)
        self._add_places("rival_allies", "Your rival’s ally", others, spare)
        self._rivals = rivals

    def suggest(self, battles: Sequence[FactionBattle]) -> None:
        """Only those whose other side is led by a warlord whom he may challenge."""
        for ours, theirs in battles:
            if theirs.warlords[0] in self._rivals:
                self._suggest((ours, theirs), ["challenger", "own_allies_1"], ["rival", "rival_allies_1"])


class WhoPlayedForm(SidesForm):
    def __init__(self, data: Data, warlords: Sequence[Warlord], player: Seat | None) -> None:
        """A `player` records only his own games, so he is not asked who came first."""
        super().__init__(data)
        self.player = player
        self.warlords = {warlord.seat: warlord for warlord in warlords}
        others = [warlord for warlord in warlords if warlord.seat != player]
        if not player:
            self.fields["first"] = SeatChoice(by_warlord(others), "Warlord")
        self.fields["second"] = SeatChoice(by_warlord(others), "Your opponent" if player else "Against")
        spare = len(warlords) - 2
        self._add_places("first_allies", "Your ally" if player else "First side, ally", others, spare)
        self._add_places("second_allies", "Your opponent’s ally" if player else "Second side, ally", others, spare)

    @property
    def sides(self) -> list[list[Warlord]]:
        chosen = self.arguments
        first = [self.player or chosen["first"], *chosen.get("first_allies", ())]
        second = [chosen["second"], *chosen.get("second_allies", ())]
        return [[self.warlords[seat] for seat in side] for side in (first, second)]


class SeatNumberForm(Form):
    seat = WholeNumberField(min_value=1, max_value=1_000_000)
