"""The land that moves, in words."""

from collections.abc import Iterable, Mapping, Sequence

from campaigns.rules.realm.geography import Geography
from campaigns.rules.realm.holdings import Change, Holding, Reason, lasting_spoils
from campaigns.rules.realm.spoils import Spoils
from campaigns.rules.words import listed
from campaigns.text.events.references import DELETED


def verb(spoils: Spoils) -> str:
    return "burn" if spoils == Spoils.RAID else "take"


def fief_names(geography: Geography, fiefs: Iterable[int]) -> str:
    return listed([geography.fief(fief).name for fief in fiefs])


def battle_sentences(
    geography: Geography, changes: Sequence[Change], warlords: Mapping[int, str], winners: Iterable[int]
) -> list[str]:
    """`changes` are one battle's. `warlords` has the names of those who fought it, by seat."""
    lasting = [change for won in lasting_spoils(changes).values() for change in won]
    winnings: dict[int, list[Change]] = {}
    for change in lasting:
        winnings.setdefault(change.by or 0, []).append(change)
    sentences = [_winnings(geography, warlords, winner, won) for winner, won in winnings.items()]
    sentences += [f"Nothing was left for {warlords[seat]} to take or burn." for seat in winners if seat not in winnings]
    for seat, name in warlords.items():
        if rebuilt := [change.fief for change in changes if change.reason == Reason.REBUILT and change.by == seat]:
            fires = "fire" if len(rebuilt) == 1 else "fires"
            places = fief_names(geography, rebuilt)
            sentences.append(f"{name} held in the battle, and so put out the {fires} in {places}.")
    return sentences


def _winnings(geography: Geography, warlords: Mapping[int, str], winner: int, won: list[Change]) -> str:
    is_raid = won[0].reason == Reason.BURNED
    by_owner: dict[int | None, list[int]] = {}
    for change in won:
        by_owner.setdefault(change.former_holder, []).append(change.fief)
    parts = []
    for owner, fiefs in by_owner.items():
        names = fief_names(geography, fiefs)
        if owner is None:
            parts.append(f"{names}, which no one held")
        else:
            link = ", a fief of" if is_raid else " from"
            parts.append(f"{names}{link} {warlords.get(owner, DELETED)}")
    return f"{warlords.get(winner, DELETED)} {'burned' if is_raid else 'took'} {', and '.join(parts)}."


def forecast(geography: Geography, spoils: Spoils, fiefs: Sequence[int]) -> str:
    """What a victory would bring."""
    if not fiefs:
        return f"Would find no fief to {verb(spoils)}"
    return f"Would {verb(spoils)} {fief_names(geography, fiefs)}"


def state(holding: Holding, lords: Mapping[int, str]) -> str:
    """`held by Amaury, burned`."""
    if holding.holder is None:
        return "held by no one"
    name = lords.get(holding.holder, DELETED)
    if holding.is_castle:
        return f"the castle of {name}"
    return f"held by {name}, burned" if holding.is_burned else f"held by {name}"
