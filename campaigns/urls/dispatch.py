from django.urls import path

from campaigns.urls._prefixes import BATTLE, ROUND, WARLORD
from campaigns.views.dispatch import page, pictures

urlpatterns = [
    path(f"{ROUND}dispatch/", page.dispatch, name="dispatch"),
    path(f"{ROUND}dispatch.png", pictures.dispatch_picture, name="dispatch_picture"),
    path(f"{BATTLE}picture.png", pictures.battle_picture, name="battle_picture"),
    path(f"{WARLORD}picture.png", pictures.warlord_picture, name="warlord_picture"),
]
