"""Telling a club that it has outgrown its realm."""

from campaigns.queries.realm.drawing import has_too_few_fiefs
from campaigns.queries.realm.map import RealmMap
from campaigns.rules.words import counted, listed


def crowding_notice(shown: RealmMap) -> str:
    """Empty while there is room. An organizer who placed only a few fiefs is left in peace until castles run out."""
    realm = shown.realm
    if not (realm and shown.campaign.is_running):
        return ""
    lords = shown.lords
    if not has_too_few_fiefs(realm, len(lords)):
        return ""
    settled = {holding.holder for holding in realm.land.holdings.values() if holding.is_castle}
    homeless = [lord.name for seat, lord in lords.items() if seat not in settled]
    if realm.picture_id and not homeless:
        return ""
    size = f"{counted(len(realm.geography.fiefs), 'fief')} for {counted(len(lords), 'player')}"
    remedy = "add fiefs" if realm.picture_id else "draw a larger realm"
    sentences = [
        f"The club has outgrown this realm, which has {size}.",
        f"{listed(homeless)} {'has' if len(homeless) == 1 else 'have'} no castle." if homeless else "",
        f"An organizer can {remedy} with “Change the map”, on the Map tab.",
    ]
    return " ".join(filter(None, sentences))
