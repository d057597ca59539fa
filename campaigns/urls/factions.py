from django.urls import path

from campaigns.urls._prefixes import CAMPAIGN
from campaigns.views import factions

urlpatterns = [
    path(f"{CAMPAIGN}factions/", factions.factions, name="factions"),
    path(f"{CAMPAIGN}factions/name/", factions.name_factions, name="name_factions"),
    path(f"{CAMPAIGN}factions/players/", factions.place_players, name="place_players"),
    path(f"{CAMPAIGN}factions/choose/", factions.choose_faction, name="choose_faction"),
    path(f"{CAMPAIGN}factions/disband/", factions.abolish_factions, name="abolish_factions"),
]
