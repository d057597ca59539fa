"""What a member's home page knows of his own warlord."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Subquery

from campaigns.models import Bye, Levy, Mustering, Warlord
from campaigns.models.prepared import prepared
from campaigns.queries.ledger.events import purse_of
from campaigns.queries.orders.levies import KNOWN_TO_HOLDER, holders_musters
from campaigns.rules.warlords.advancement import ITEMS, Estate


class OwnWarlord(NamedTuple):
    """A member's living warlord, with secrets that only he may see. The filters `named` and `linked` take one."""

    number: int
    name: str
    arms: str
    pronoun: str
    generation: int
    purse: int
    has_bye: bool
    has_mustered: bool
    # The key of the battle for which he is mustered.
    mustered_for: int | None
    # If he keeps a levy from a battle that was called off, the method by which it was raised.
    kept_levy: str | None
    estate: Estate


def own_warlords(seats: list[int]) -> dict[int, OwnWarlord]:
    """By seat, in one query."""
    rows = _warlord_row_of(seats[0]) if len(seats) == 1 else _warlord_rows(seats)
    return {row["seat"]: _own_warlord(row) for row in rows}


def _warlord_rows(seats: list[int]) -> Iterable[Any]:
    byes = Bye.objects.filter(
        seat=OuterRef("seat"), round__moment=None, round__number=OuterRef("campaign__round_number")
    )
    musterings = Mustering.objects.filter(warlord=OuterRef("pk"))
    kept = Levy.objects.filter(Exists(holders_musters(OuterRef("warlord"))), warlord=OuterRef("pk"), spent=False)
    rows: Iterable[Any] = Warlord.objects.filter(seat__in=seats, heads_line=True).values(
        "seat",
        "number",
        "name",
        "arms",
        "pronoun",
        "generation",
        *ITEMS,
        purse=purse_of(OuterRef("seat")),
        has_bye=Exists(byes),
        has_mustered=Exists(musterings.filter(KNOWN_TO_HOLDER)),
        mustered_for=Subquery(musterings.filter(is_current=True).values("participant__battle")),
        kept_levy=Subquery(kept.exclude(faces=[]).values("method")),
    )
    return rows


@prepared
def _warlord_row_of(seat: int) -> Iterable[Any]:
    return _warlord_rows([seat])


def _own_warlord(row: dict[str, Any]) -> OwnWarlord:
    columns = {name: row[name] for name in OwnWarlord._fields if name != "estate"}
    return OwnWarlord(**columns, estate=Estate(**{item: row[item] for item in ITEMS}))
