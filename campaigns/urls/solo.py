from django.urls import path

from campaigns.urls._prefixes import CAMPAIGN
from campaigns.views.solo import rivals, victory

urlpatterns = [
    path(f"{CAMPAIGN}next-battle/", rivals.next_battle, name="next_battle"),
    path(f"{CAMPAIGN}rivals/", rivals.rival_domains, name="rival_domains"),
    path(f"{CAMPAIGN}rivals/add/", rivals.add_rivals, name="add_rivals"),
    path(f"{CAMPAIGN}victory/", victory.victory, name="victory"),
    path(f"{CAMPAIGN}victory/play-on/", victory.play_on, name="play_on"),
    path(f"{CAMPAIGN}victory/correct/", victory.correct_victory, name="correct_victory"),
]
