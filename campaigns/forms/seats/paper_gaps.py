"""What the preview of a paper campaign starts with: the sheet's cells, and something for each that it lacks."""

from collections.abc import Iterator

from campaigns.forms.seats.paper_rows import choices_for
from campaigns.importers.paper_campaign import cells
from campaigns.importers.paper_campaign.reading import PaperRow, PaperSheet
from campaigns.models import Seat
from campaigns.queries.seats.paper import Seating
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.warlords.pronouns import SHE


def filled_row(row: PaperRow, prefix: str, seating: Seating) -> dict[str, str]:
    """The data of a `PaperRowForm`."""
    texts = _with_choices(_with_names(row.cells, seating), seating) | {"number": str(row.number)}
    return {f"{prefix}-{column}": text for column, text in texts.items()}


def _with_names(texts: dict[str, str], seating: Seating) -> dict[str, str]:
    """Either name stands in for the other, unless the campaign knows it."""
    player = texts.get("player", "")
    warlord = texts.get("warlord", "")
    if "player" not in texts:
        seat = seating.seat_of_warlord(warlord)
        player = seat.name if seat else warlord
    if cells.is_blank(warlord):
        seated = seating.player(player)
        warlord = seated.warlord.name if seated and seated.warlord else player
    return texts | {"player": player, "warlord": warlord}


def _with_choices(texts: dict[str, str], seating: Seating) -> dict[str, str]:
    """Each as its key. One that names nothing is kept, for the preview to point out."""
    rules = seating.campaign.rules
    choices = choices_for(rules)
    defaults = {column: next(iter(names)) for column, names in choices.items()}
    defaults |= {"rank": str(rules.start_rank), "status": Seat.Status.ACTIVE.value}
    seated = seating.player(texts["player"])
    if seated and seated.warlord:
        defaults |= {column: getattr(seated.warlord, column) for column in ("pronoun", "domain", "motivation")}
    if rank := _feminine_rank(texts.get("rank", ""), choices["rank"]):
        texts = {"pronoun": "", **texts, "rank": rank}
        defaults["pronoun"] = SHE.they
    if "pronoun" not in texts:
        del choices["pronoun"]
    keys = {}
    for column, names in choices.items():
        text = texts.get(column, "")
        keys[column] = defaults[column] if cells.is_blank(text) else cells.choice(text, names) or text
    return texts | keys


def _feminine_rank(text: str, ranks: dict[str, str]) -> str | None:
    """The key of the rank, if the text is such as `Baroness`."""
    if cells.choice(text, ranks):
        return None
    return cells.choice(text, {key: SHE.title(name) for key, name in ranks.items()})


def remarks_on_gaps(sheet: PaperSheet, rules: Ruleset) -> Iterator[str]:
    def lacks(column: str) -> bool:
        return any(cells.is_blank(row.cells.get(column, "")) for row in sheet.rows)

    if "player" not in sheet.columns:
        yield "The sheet names no players, so each goes by their warlord’s name."
    if lacks("warlord"):
        yield "A warlord with no name in the sheet takes the player’s name for now."
    for column in ("domain", "motivation"):
        if lacks(column):
            first = next(iter(choices_for(rules)[column].values()))
            yield f"A new warlord with no {column} is given {first}. The player can change it until their first roll."
    if rules.event:
        return
    if "earned" in sheet.columns and "purse" not in sheet.columns:
        yield "Honor to spend is taken to be honor earned, less the price of rank, esteem and skills."
    if "purse" in sheet.columns and "earned" not in sheet.columns:
        yield "Honor earned is taken to be honor to spend, plus the price of rank, esteem and skills."
