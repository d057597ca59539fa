"""Giving the titles, as a campaign ends."""

from campaigns.actions.transaction import Act
from campaigns.queries.standings import Standings
from campaigns.text.events.campaign import CampaignEnded, TitleWon
from campaigns.text.events.references import WarlordRef


def record_ending(act: Act) -> None:
    standings = Standings(act.campaign)
    titles = []
    for title, holders in standings.titles:
        warlords = [WarlordRef(holder.number, holder.name, seat=holder.seat_number) for holder in holders]
        titles.append(TitleWon(title=title.name, holders=warlords))
    factions = [row.faction.name for row in standings.leading_factions]
    act.record(CampaignEnded(by=act.actor, titles=titles, factions=factions))
