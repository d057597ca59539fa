from django.urls import path

from campaigns.urls._prefixes import CAMPAIGN
from campaigns.views import seasons
from campaigns.views.campaign import desk, ending, founding, overview, settings, tournaments

urlpatterns = [
    path("new/", founding.found, name="found"),
    path("solo/", founding.solo, name="solo"),
    path(CAMPAIGN, overview.campaign, name="campaign"),
    path(f"{CAMPAIGN}desk/", desk.desk, name="desk"),
    path(f"{CAMPAIGN}settings/", settings.edit_settings, name="campaign_settings"),
    path(f"{CAMPAIGN}end/", ending.end, name="end_campaign"),
    path(f"{CAMPAIGN}reopen/", ending.reopen, name="reopen_campaign"),
    path(f"{CAMPAIGN}next-season/", seasons.next_season, name="next_season"),
    path(f"{CAMPAIGN}archive/", ending.archive, name="archive_campaign"),
    path(f"{CAMPAIGN}delete/", ending.delete, name="delete_campaign"),
    path("new/tournament/", tournaments.found, name="found_tournament"),
]
