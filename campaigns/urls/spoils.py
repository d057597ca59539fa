"""A battle's spoils and its name."""

from django.urls import path

from campaigns.urls._prefixes import BATTLE
from campaigns.views.battles import naming, spoils

urlpatterns = [
    path(f"{BATTLE}spoils/", spoils.exchange, name="exchange_spoils"),
    path(f"{BATTLE}name/", naming.name_battle, name="name_battle"),
]
