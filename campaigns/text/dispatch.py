"""A round's dispatch: what it holds, and its words. The page, the picture and the chat all tell it from here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.rules.results.report import Fate
from campaigns.rules.words import counted, listed
from campaigns.text.numbers import ordinal

# About all that a club of 24 has to tell.
MOST_CHARACTERS = 4000
# Ever shorter forms of a message: the most lines in each main section, and in each lesser one.
_CUTS = ((24, 24), (24, 8), (24, 4), *((most, min(most, 2)) for most in range(24, 0, -1)))
_LESSER_SECTIONS = ("Sitting out", "Promotions", "Land")


class ShownWarlord(NamedTuple):
    """A warlord, as a dispatch shows one. The filters `named` and `linked` take one."""

    number: int
    name: str
    arms: str
    player: str


class Fighter(NamedTuple):
    warlord: ShownWarlord
    # None until it is paid.
    honor: int | None = None
    fate: str = ""

    @property
    def fate_label(self) -> str:
        return self.fate if self.fate in (Fate.CAPTURED, Fate.KILLED) else ""

    @property
    def byline(self) -> str:
        honor = "" if self.honor is None else f"{self.honor} honor"
        return " · ".join(filter(None, [honor, self.fate_label, self.warlord.player]))


def names_of(side: Sequence[Fighter]) -> str:
    return listed(fighter.warlord.name for fighter in side)


def _honor_of(side: Sequence[Fighter]) -> str:
    return " + ".join(str(fighter.honor) for fighter in side)


@dataclass(frozen=True)
class Meeting:
    """A battle, fought or not. If it has winners, they are its first side."""

    number: int
    name: str
    first: Sequence[Fighter]
    second: Sequence[Fighter]
    is_settled: bool = False
    has_winner: bool = False
    is_forfeit: bool = False

    @property
    def title(self) -> str:
        return self.name or f"Battle {self.number}"

    @property
    def verdict(self) -> str:
        """Empty unless it ended otherwise than in a victory."""
        if self.is_forfeit:
            return "By forfeit"
        return "A draw" if self.is_settled and not self.has_winner else ""

    @property
    def verb(self) -> str:
        """What stands between the names of the two sides."""
        if not self.is_settled:
            return "against"
        if self.is_forfeit:
            return "won by forfeit against"
        return "beat" if self.has_winner else "drew with"

    @property
    def headline(self) -> str:
        return f"{names_of(self.first)} {self.verb} {names_of(self.second)}"

    @property
    def line(self) -> str:
        opening = f"{self.name}: {self.headline}" if self.name else self.headline
        if not self.is_settled:
            return opening
        if self.is_forfeit:
            return f"{opening}."
        honor = f"{_honor_of(self.first)} to {_honor_of(self.second)}"
        captives = [each for each in (*self.first, *self.second) if each.fate == Fate.CAPTURED]
        captures = "".join(f" {captive.warlord.name} was captured." for captive in captives)
        return f"{opening} ({honor} honor).{captures}"


class NewsItem(NamedTuple):
    """One sentence about one warlord."""

    warlord: ShownWarlord
    sentence: str


class TablePlace(NamedTuple):
    place: int
    # Places gained since the round before. Places lost are negative.
    moved: int
    warlord: ShownWarlord
    # As this warlord bears it. A tournament has none.
    rank: str
    honor: int
    wins: int
    fiefs: int

    @property
    def byline(self) -> str:
        return " · ".join(filter(None, [self.rank, self.warlord.player]))


class FactionPlace(NamedTuple):
    place: int
    name: str
    colour: str
    honor: str


@dataclass(frozen=True)
class Dispatch:
    campaign: str
    number: int
    title: str
    results: Sequence[Meeting]
    to_fight: Sequence[Meeting]
    byes: Sequence[NewsItem]
    deaths: Sequence[NewsItem]
    promotions: Sequence[NewsItem]
    land: Sequence[NewsItem]
    # As it stood after this round. It is empty until someone has won or earned something.
    table: Sequence[TablePlace]
    factions: Sequence[FactionPlace]
    has_map: bool
    # Empty until the next round is paired.
    next_title: str
    next_battles: Sequence[Meeting]
    next_byes: Sequence[NewsItem]
    # Whether the campaign ended with this round.
    is_last: bool

    @property
    def is_under_way(self) -> bool:
        return bool(self.to_fight)

    @property
    def table_title(self) -> str:
        if self.is_last:
            return "The final table"
        return "The table so far" if self.is_under_way else f"The table after round {self.number}"

    @property
    def to_fight_heading(self) -> str:
        return "Still to be decided" if self.results else "Who meets whom"

    @property
    def next_heading(self) -> str:
        return f"Next: {self.next_title.replace(': ', ', ', 1)}"

    @property
    def leaders(self) -> list[TablePlace]:
        return [row for row in self.table if row.place == self.table[0].place]

    @property
    def headline(self) -> str:
        """The round in a sentence or two."""
        sentences = [self._progress, self._lead]
        return " ".join(filter(None, sentences)) or "No battle has been fought in this round."

    @property
    def _progress(self) -> str:
        if not self.is_under_way:
            return ""
        if not self.results:
            return f"{counted(len(self.to_fight), 'battle')} to come."
        return f"{len(self.results)} of {len(self.results) + len(self.to_fight)} battles decided."

    @property
    def _lead(self) -> str:
        leaders = self.leaders
        if not leaders:
            return ""
        honor = f"with {leaders[0].honor} honor"
        if len(leaders) == 1:
            verb = "wins the campaign" if self.is_last else "leads"
            return f"{leaders[0].warlord.name} {verb} {honor}."
        who = listed(row.warlord.name for row in leaders) if len(leaders) == 2 else f"{len(leaders)} warlords"
        return f"{who} share the {'victory' if self.is_last else 'lead'} {honor}."


def bye_sentence(name: str, honor: int | None) -> str:
    if honor is None:
        return f"{name} has a bye (no battle this round)."
    return f"{name} had a bye (no battle this round), worth {honor} honor."


def death_sentence(name: str, battle: str, heir: str) -> str:
    """`battle` is its name, if it has one. A house warlord has no heir."""
    where = f"the {battle.removeprefix('The ')}" if battle.startswith("The ") else battle or "battle"
    fell = f"{name} fell in {where}."
    return f"{fell} {heir} takes up the banner." if heir else fell


def promotion_sentence(name: str, rank: str) -> str:
    return f"{name} rose to the rank of {rank}."


class ChatSection(NamedTuple):
    heading: str
    lines: list[str]


def sections(dispatch: Dispatch) -> list[ChatSection]:
    """The dispatch as plain lines. A section with nothing to tell is left out."""
    places = [f"{ordinal(row.place)} {row.warlord.name}, {row.honor} honor" for row in dispatch.table]
    factions = [f"{ordinal(row.place)} {row.name}, {row.honor} honor a player" for row in dispatch.factions]
    every = [
        ChatSection("Results", [battle.line for battle in dispatch.results]),
        ChatSection(dispatch.to_fight_heading, [battle.line for battle in dispatch.to_fight]),
        ChatSection("Sitting out", _sentences(dispatch.byes)),
        ChatSection("The fallen", _sentences(dispatch.deaths)),
        ChatSection("Promotions", _sentences(dispatch.promotions)),
        ChatSection("Land", _sentences(dispatch.land)),
        ChatSection(dispatch.table_title, places),
        ChatSection("Factions", factions),
        ChatSection(
            dispatch.next_heading,
            [battle.line for battle in dispatch.next_battles] + _sentences(dispatch.next_byes),
        ),
    ]
    return [section for section in every if section.lines]


def _sentences(items: Sequence[NewsItem]) -> list[str]:
    return [item.sentence for item in items]


def chat_text(
    dispatch: Dispatch,
    url: str = "",
    *,
    escape: Callable[[str], str] = str,
    heading: Callable[[str], str] = str,
    most_characters: int = MOST_CHARACTERS,
) -> str:
    """One message. Its sections are cut short, the lesser first and with a count of the rest, until it fits.

    Every line but the `url` goes through `escape`, and a heading then goes through `heading`.
    """
    title = heading(escape(f"{dispatch.campaign}. {dispatch.title}"))
    opening = f"{title}\n{escape(dispatch.headline)}"
    closing = [url] if url else []
    told = sections(dispatch)
    for main, lesser in _CUTS:
        blocks = []
        for section in told:
            lines = _cut(section.lines, lesser if section.heading in _LESSER_SECTIONS else main)
            blocks.append("\n".join([heading(escape(section.heading)), *map(escape, lines)]))
        text = "\n\n".join([opening, *blocks, *closing])
        if chat_length(text) <= most_characters:
            return text
    return "\n\n".join([opening, *closing])


def _cut(lines: list[str], most: int) -> list[str]:
    return lines if len(lines) <= most else [*lines[:most], f"… and {len(lines) - most} more"]


def chat_length(text: str) -> int:
    """In UTF-16 units, the strictest way that a chat counts."""
    return len(text.encode("utf-16-le")) // 2
