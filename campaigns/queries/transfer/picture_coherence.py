"""Whether the photos of an export could have been posted, and each of its pictures is shown once."""

from collections import Counter
from collections.abc import Iterator

from campaigns.queries.transfer.format import Export
from campaigns.queries.transfer.row_checks import battle_numbers, missing, player_numbers, warlord_numbers


def picture_incoherences(export: Export) -> Iterator[str]:
    yield from _uses(export)
    photos = export.photos
    players = player_numbers(export)
    yield from missing("A photo", "player", players, (row.author for row in photos))
    yield from missing("A photo", "battle", battle_numbers(export), (row.battle for row in photos))
    yield from missing("A photo", "warlord", warlord_numbers(export), (row.warlord for row in photos))
    if any(row.battle and row.warlord for row in photos):
        yield "A photo cannot be of both a battle and a warlord."
    if sum(row.is_banner for row in photos) > 1:
        yield "It has more than one banner."


def _uses(export: Export) -> Iterator[str]:
    uses = Counter(row.picture for row in export.photos)
    if export.realm and export.realm.picture:
        uses[export.realm.picture] += 1
    keys = {row.key for row in export.pictures}
    if keys - uses.keys():
        yield "It has a picture that nothing uses."
    if uses.keys() - keys:
        yield "It has a photo whose picture is missing."
    if any(times > 1 for times in uses.values()):
        yield "It uses one picture twice."
