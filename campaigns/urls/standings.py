from django.urls import path

from campaigns.urls._prefixes import CAMPAIGN
from campaigns.views import standings

urlpatterns = [
    path(f"{CAMPAIGN}standings/", standings.standings, name="standings"),
]
