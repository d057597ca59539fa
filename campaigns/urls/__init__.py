"""The routes, a module per topic. Those of a campaign begin `c/<slug>/`."""

from campaigns.urls import accounts, battles, campaigns, club_night, histories, records, rulebooks, season, site, umpire

urlpatterns = [
    route
    for topic in (site, battles, campaigns, histories, season, club_night, rulebooks, records, umpire, accounts)
    for route in topic.urlpatterns
]
