"""A ruleset: every number of the game, as data. `data/rules.toml` holds the shipped one."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Literal, Protocol, Self, TypeVar

from pydantic import Field, model_validator

from campaigns.rules import points
from campaigns.rules.orders.domain import Domain
from campaigns.rules.orders.levy_methods import LevyMethod, is_by_cards, is_typed_in
from campaigns.rules.refusal import refusal
from campaigns.rules.rulebooks.field_types import Count, Frozen, Key, Label, Note, Points

Share = Literal["none", "half", "full"]
CARD_FACES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "Joker")


class Rank(Frozen):
    name: Label
    household: Points
    dice: Annotated[int, Field(ge=1, le=20)]
    price: Count


class LevyRules(Frozen):
    method: LevyMethod
    sides: Annotated[int, Field(ge=2, le=20)]
    card_values: dict[str, Annotated[int, Field(ge=0, le=20)]]

    @model_validator(mode="after")
    def _has_a_value_for_every_card(self) -> Self:
        if set(self.card_values) != set(CARD_FACES):
            raise ValueError(f"card values are needed for exactly these: {', '.join(CARD_FACES)}")
        return self

    @property
    def typed_in(self) -> bool:
        return is_typed_in(self.method)

    @property
    def uses_cards(self) -> bool:
        return is_by_cards(self.method)


class Stance(Frozen):
    key: Key
    name: Label
    noun: Label
    floor: Points
    ceiling: Points | None = None
    infantry_minimums: Share
    cavalry_minimums: Share
    dismount: bool
    hold: Annotated[int, Field(ge=0, le=99)]
    ambushes: Annotated[int, Field(ge=0, le=20)] | Literal["rank"]
    ambush_troops: Literal["any", "skirmishers"] = "any"
    # What winning is worth in this stance. With none, the deed of winning says.
    victory: Count | None = None

    @model_validator(mode="after")
    def _floor_is_under_ceiling(self) -> Self:
        if self.ceiling is not None and self.floor > self.ceiling:
            raise ValueError(f"{self.name} starts at {points.show(self.floor)}, above its ceiling")
        return self

    def budget(self, points: int) -> int:
        """How much of a levy he may bring."""
        return points if self.ceiling is None else min(points, self.ceiling)


class Options(Frozen):
    round_minimums_up: bool
    round_honor_up: bool
    field_counts_as_held: bool
    unit_size: Annotated[int, Field(ge=1, le=12)]


class Motivation(Frozen):
    key: Key
    name: Label
    description: Note = ""


class Counts(StrEnum):
    """What a deed counts, which decides who fills it in and what bounds it."""

    KNIGHT_UNITS = "knight-units"
    OTHER_UNITS = "other-units"
    CAPTURED = "captured"
    KILLED = "killed"
    CAMPS = "camps"
    AMBUSHES = "ambushes"
    TALLY = "tally"  # a campaign's own deed, which the armies do not bound
    WON = "won"
    SURVIVED = "survived"
    DIED = "died"


class Deed(Frozen):
    key: Key
    name: Label
    counts: Counts
    values: dict[Key, Count]

    @property
    def is_tallied(self) -> bool:
        return self.counts not in (Counts.WON, Counts.SURVIVED, Counts.DIED)


class Fates(Frozen):
    """The keys of the deeds that an enemy warlord's capture and death pay. Where blank, the first of that kind."""

    captured: Key | Literal[""] = ""
    killed: Key | Literal[""] = ""


class Odds(Frozen):
    """A warlord who holds gains 1 honor for each full `step` by which he is outnumbered, up to `most`."""

    step: Annotated[Points, Field(gt=0)] = 5 * points.ONE
    most: Count = 0


class Scoring(Frozen):
    # The standings count only this many of each player's battles, his best. With 0 they count all.
    best_battles: Count = 0


class Prices(Frozen):
    esteem: Count
    esteem_steps: Annotated[int, Field(ge=0, le=20)]
    esteem_points: Points
    skill: Count
    skill_steps: Annotated[int, Field(ge=0, le=20)]


class Aftermath(Frozen):
    ransom: Count
    death: Count
    heir_ranks_lost: Count


class Event(Frozen):
    """A stance tournament: a fixed size in place of the levy, and no advancement."""

    size: Annotated[Points, Field(gt=0)]
    points_per_ap: Annotated[Points, Field(gt=0)]


class Named(Protocol):
    @property
    def key(self) -> str: ...
    @property
    def name(self) -> str: ...


_Item = TypeVar("_Item", bound=Named)


def _find(items: Iterable[_Item], key: str, noun: str) -> _Item:
    for item in items:
        if item.key == key:
            return item
    raise refusal(f"unknown-{noun}", f"These rules have no {noun} “{key[:60]}”.")


def name_of(items: Iterable[Named], key: str) -> str:
    """The name of a stance, motivation or domain. History may hold one that the rules have since dropped."""
    for item in items:
        if item.key == key:
            return item.name
    return key.replace("-", " ").capitalize()


class Ruleset(Frozen):
    unit: Label
    start_rank: Annotated[int, Field(ge=1)]
    ranks: Annotated[tuple[Rank, ...], Field(min_length=1, max_length=20)]
    levy: LevyRules
    stances: Annotated[tuple[Stance, ...], Field(min_length=1, max_length=6)]
    options: Options
    motivations: Annotated[tuple[Motivation, ...], Field(min_length=1, max_length=12)]
    deeds: Annotated[tuple[Deed, ...], Field(max_length=40)]
    fates: Fates = Fates()
    odds: Odds = Odds()
    scoring: Scoring = Scoring()
    prices: Prices
    aftermath: Aftermath
    event: Event | None = None
    domains: Annotated[tuple[Domain, ...], Field(max_length=100)] = ()

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.start_rank > len(self.ranks):
            raise ValueError(f"the starting rank is {self.start_rank}, but there are only {len(self.ranks)} ranks")
        for noun in ("stances", "motivations", "deeds", "domains"):
            keys = [item.key for item in getattr(self, noun)]
            if len(set(keys)) < len(keys):
                raise ValueError(f"two {noun} have the same key")
        for deed in self.deeds:
            if set(deed.values) != {motivation.key for motivation in self.motivations}:
                raise ValueError(f"“{deed.name}” needs one value for each motivation")
        return self

    @model_validator(mode="after")
    def _fates_name_deeds(self) -> Self:
        for fate, key in self.fates:
            if key and key not in (deed.key for deed in self.deeds_counting(Counts(fate))):
                raise ValueError(f"a {fate} warlord cannot pay “{key}”, as no such deed counts the {fate}")
        return self

    @model_validator(mode="after")
    def _odds_are_in_the_events_points(self) -> Self:
        """A tournament of the first release gives no odds, and the default step is in army points."""
        if self.event and "odds" not in self.model_fields_set:
            step = min(self.odds.step * self.event.points_per_ap // points.ONE, points.MOST)
            object.__setattr__(self, "odds", self.odds.model_copy(update={"step": step}))
        return self

    @property
    def deed_of_winning(self) -> Deed | None:
        """The deed whose values a stance's own victory replaces."""
        return next(iter(self.deeds_counting(Counts.WON)), None)

    def worth(self, deed: Deed, stance: Stance, motivation: str) -> int:
        """The honor for doing a deed once."""
        if deed.counts == Counts.WON and stance.victory is not None and deed == self.deed_of_winning:
            return stance.victory
        return deed.values[motivation]

    def deeds_counting(self, counts: Counts) -> list[Deed]:
        return [deed for deed in self.deeds if deed.counts == counts]

    def rank(self, number: int) -> Rank:
        """The rank with this SR. A record may name a rank that a later edit removed; it reads as the highest."""
        return self.ranks[min(number, len(self.ranks)) - 1]

    def rank_name(self, number: int) -> str:
        """Empty in a tournament, which has no ranks."""
        return "" if self.event else self.rank(number).name

    def stance(self, key: str) -> Stance:
        return _find(self.stances, key, "stance")

    def motivation(self, key: str) -> Motivation:
        return _find(self.motivations, key, "motivation")

    def domain(self, key: str) -> Domain:
        return _find(self.domains, key, "domain")

    @property
    def open_domains(self) -> list[Domain]:
        return [domain for domain in self.domains if not domain.retired]

    @property
    def tallied_deeds(self) -> list[Deed]:
        return [deed for deed in self.deeds if deed.is_tallied]

    def household(self, rank: int, esteem: int) -> int:
        return self.rank(rank).household + esteem * self.prices.esteem_points

    def amount(self, hundredths: int) -> str:
        """Points with their unit: `20½ AP`."""
        return f"{points.show(hundredths)} {self.unit}"
