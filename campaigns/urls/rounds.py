from django.urls import path

from campaigns.urls._prefixes import CAMPAIGN, ROUND, SEAT
from campaigns.views.rounds import battle_list, closing, pairings, pickups

urlpatterns = [
    path(f"{CAMPAIGN}battles/", battle_list.battle_list, name="battles"),
    path(ROUND, battle_list.battle_list, name="round"),
    path(f"{CAMPAIGN}play/", pickups.play_now, name="play_now"),
    path(f"{CAMPAIGN}play/poll/", pickups.poll, name="play_now_poll"),
    path(f"{SEAT}play/", pickups.play_with, name="play_with"),
    path(f"{CAMPAIGN}rounds/new/", pairings.open_round, name="open_round"),
    path(f"{CAMPAIGN}rounds/withdraw/", pairings.withdraw_round, name="withdraw_round"),
    path(f"{CAMPAIGN}rounds/close/", closing.close_round, name="close_round"),
]
