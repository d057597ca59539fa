from django.urls import path

from campaigns.urls._prefixes import CAMPAIGN
from campaigns.views.rounds import closing, pairings

urlpatterns = [
    path(f"{CAMPAIGN}rounds/new/", pairings.open_round, name="open_round"),
    path(f"{CAMPAIGN}rounds/withdraw/", pairings.withdraw_round, name="withdraw_round"),
    path(f"{CAMPAIGN}rounds/close/", closing.close_round, name="close_round"),
]
