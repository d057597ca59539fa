"""Whether the realm of an export could have been drawn, and its events entered."""

from collections import Counter
from collections.abc import Iterator

from campaigns.models import LandEvent
from campaigns.queries.transfer.format import Export, LandEventRow, RealmRow
from campaigns.queries.transfer.row_checks import battle_numbers, missing, players_with_warlords, round_numbers, twins
from campaigns.rules.realm.geography import Geography

# Every map page carries them. The largest generated realm has about a quarter as many.
_MOST_PATH_CHARACTERS = 250_000
# For each kind of event, the fields that it must have, and those that it may have besides.
_FIELDS: dict[LandEvent.Kind, tuple[set[str], set[str]]] = {
    LandEvent.Kind.SETTLING: ({"seat"}, set()),
    LandEvent.Kind.EXCHANGE: ({"seat", "fief", "battle", "returned"}, set()),
    LandEvent.Kind.GRANT: ({"fief"}, {"seat"}),
    LandEvent.Kind.CASTLE_GRANT: ({"seat", "fief"}, set()),
}


def realm_incoherences(export: Export) -> Iterator[str]:
    if export.realm:
        yield from _origin(export, export.realm)
        yield from _geography(export.realm.geography)
        yield from _events(export, export.realm.geography)
    elif export.land_events:
        yield "It has land events, but no realm."


def _origin(export: Export, realm: RealmRow) -> Iterator[str]:
    if (realm.seed is None) == (realm.picture is None):
        yield "Its realm must have either a seed or a picture."
    if realm.picture and realm.picture not in {row.key for row in export.pictures}:
        yield "Its realm is drawn on a picture that the file does not have."
    if realm.drawn_at_moment > export.campaign.moments:
        yield "Its realm was drawn at a moment that has not yet come."
    added = [*(fief.since_moment for fief in realm.geography.fiefs), export.campaign.moments + 1]
    if added != sorted(added):
        yield "Its fiefs must have been added in order, and none at a moment that has not yet come."


def _geography(geography: Geography) -> Iterator[str]:
    fiefs = geography.fiefs
    if not (geography.width and geography.height):
        yield "Its realm has no width, or no height."
    if [fief.number for fief in fiefs] != list(range(1, len(fiefs) + 1)):
        yield "Its fiefs must be numbered from 1, in order and without a gap."
    yield from twins("fiefs", (fief.name for fief in fiefs))
    for fief in fiefs:
        if not fief.name.strip():
            yield f"Fief {fief.number} has no name."
        if fief.x > geography.width or fief.y > geography.height:
            yield f"Fief {fief.number} lies off the edge of the map."
    yield from missing("A border", "fief", range(len(fiefs) + 1), (each for fief in fiefs for each in fief.neighbours))
    paths = [*geography.terrain.values(), *(fief.outline for fief in fiefs)]
    if sum(map(len, paths)) > _MOST_PATH_CHARACTERS:
        yield "Its realm is drawn in far more detail than any real one."


def _events(export: Export, geography: Geography) -> Iterator[str]:
    rows = export.land_events
    subject = "A land event"
    lines = players_with_warlords(export)
    fiefs = range(len(geography.fiefs) + 1)
    yield from missing(subject, "the warlord of player", lines, (row.seat for row in rows))
    yield from missing(subject, "fief", fiefs, (number for row in rows for number in (row.fief, row.returned)))
    yield from missing(subject, "battle", battle_numbers(export), (row.battle for row in rows))
    yield from missing(subject, "round", round_numbers(export), (row.round for row in rows))
    added = dict[int | None, int]((fief.number, fief.since_moment) for fief in geography.fiefs)
    for number, row in enumerate(rows, 1):
        if not _fits_its_kind(row):
            yield f"Land event {number} does not have the fields that its kind, “{row.kind.value}”, takes."
        if row.moment > export.campaign.moments:
            yield f"Land event {number} is at a moment that has not yet come."
        if any(added.get(fief, 0) > row.moment for fief in (row.fief, row.returned)):
            yield f"Land event {number} names a fief that had not yet been added."
    settlings = Counter(row.seat for row in rows if row.kind == LandEvent.Kind.SETTLING)
    yield from (f"Player {seat} comes to the realm twice." for seat, times in settlings.items() if times > 1)


def _fits_its_kind(row: LandEventRow) -> bool:
    needed, optional = _FIELDS[row.kind]
    given = {name for name in ("seat", "fief", "battle", "returned") if getattr(row, name)}
    return given - optional == needed
