"""Checking the stored land against a replay of the record."""

from itertools import zip_longest

from campaigns.models import Campaign
from campaigns.queries.realm.events import realm_of, replayed
from campaigns.rules.realm.holdings import Change, battle_titles


def land_problems(campaign: Campaign) -> list[str]:
    """A sentence for each difference. A map that is off is not kept up, so it has none."""
    realm = realm_of(campaign)
    if not realm:
        return []
    geography = realm.geography
    wanted = replayed(realm)
    stored = realm.land
    problems = [
        f"The fief of {fief.name} is not held as the record says."
        for fief in geography.fiefs
        if stored.holdings[fief.number] != wanted.holdings[fief.number]
    ]
    if stored.round != wanted.round:
        problems.append(f"The map stands at round {stored.round}, but the record gives round {wanted.round}.")
    rows = campaign.land_changes.order_by("pk").values_list(*Change._fields)
    for position, (row, change) in enumerate(zip_longest(rows, wanted.changes), 1):
        if row != change:
            problems.append(f"The history of the land departs from the record at change {position}.")
            break
    titles = battle_titles(geography, wanted.changes)
    for number, moment, name in campaign.battles.order_by("number").values_list("number", "moment", "name_from_spoils"):
        if name != titles.get(moment or 0, ""):
            problems.append(f"Battle {number} is not named after its spoils.")
    return problems
