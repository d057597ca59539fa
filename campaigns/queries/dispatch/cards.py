"""The SVG of each picture. None takes a viewer, so none can hold a secret."""

from base64 import b64encode

from campaigns.models import Campaign, Warlord
from campaigns.models.battles import Status
from campaigns.pictures.cards.dispatch import dispatch_svg
from campaigns.pictures.cards.previews import Portrait, battle_svg, warlord_svg
from campaigns.queries.battles.fights import Fight
from campaigns.queries.dispatch.meetings import battle_to_tell, meeting, shown_warlord
from campaigns.queries.dispatch.rounds import round_dispatch
from campaigns.queries.pictures import copy_of
from campaigns.queries.realm.map import RealmMap
from campaigns.queries.warlords.profile import WarlordProfile
from campaigns.text.numbers import ordinal

# With more, the names could not be read in one column, so the shields are enlarged in their place.
_MOST_NAMED_FIEFS = 65
_STATES: dict[str, str] = {
    Status.CHALLENGE: "A challenge",
    Status.ORDERS: "To be fought",
    Status.REVEALED: "Battle is joined",
    Status.REPORTED: "Result to come",
    Status.DISPUTED: "Result to come",
    Status.CALLED_OFF: "Called off",
    Status.VOID: "Does not count",
}


def dispatch_card(campaign: Campaign, number: int) -> str:
    return dispatch_svg(round_dispatch(campaign, number), _map_after(campaign, number))


def _map_after(campaign: Campaign, number: int) -> str:
    realm = RealmMap(campaign, number)
    if not realm.realm:
        return ""
    uploaded = copy_of(campaign, realm.picture_key, "small") if realm.picture_key else None
    picture = f"data:image/webp;base64,{b64encode(uploaded).decode()}" if uploaded else ""
    return realm.drawn(picture=picture, small=len(realm.geography.fiefs) > _MOST_NAMED_FIEFS)


def battle_card(fight: Fight) -> str:
    battle = fight.battle
    told = meeting(battle_to_tell(fight))
    kicker = f"{battle.campaign.name} · Round {battle.round.number}"
    return battle_svg(told, kicker=kicker, state=_STATES.get(battle.status, told.verdict))


def warlord_card(warlord: Warlord) -> str:
    profile = WarlordProfile(warlord.campaign, warlord)
    portrait = Portrait(shown_warlord(warlord, warlord.seat.name), profile.style, _remark(profile), _figures(profile))
    return warlord_svg(portrait, kicker=warlord.campaign.name)


def _remark(profile: WarlordProfile) -> str:
    seat = profile.warlord.seat
    if profile.heir:
        return f"Fell in battle. {profile.heir.name} took up the banner."
    if profile.is_house:
        return "A house warlord"
    return f"A rival, of the {seat.name}" if seat.is_rival else f"Played by {seat.name}"


def _figures(profile: WarlordProfile) -> list[tuple[str, str]]:
    if profile.is_house:
        return []
    wins = profile.record.wins
    figures = [(str(profile.earned), "honor"), (str(wins), "victory" if wins == 1 else "victories")]
    if profile.standing and profile.earned:
        place, among = profile.standing
        figures.append((ordinal(place), f"of {among} in the table"))
    return figures
