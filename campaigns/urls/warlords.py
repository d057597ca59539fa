from django.urls import path

from campaigns.urls._prefixes import SEAT, WARLORD
from campaigns.views.warlords import arms, editing, profile

urlpatterns = [
    path(f"{SEAT}warlord/", editing.create, name="create_warlord"),
    path(f"{WARLORD}edit/", editing.edit, name="edit_warlord"),
    path(f"{WARLORD}pronoun/", editing.pronoun, name="warlord_pronoun"),
    path(f"{WARLORD}roster/", editing.roster, name="roster"),
    path(f"{WARLORD}stands/", editing.owned_stands, name="owned_stands"),
    path(f"{WARLORD}advance/", editing.advance, name="advance"),
    path(WARLORD, profile.warlord, name="warlord"),
    path(f"{WARLORD}arms/", arms.edit, name="warlord_arms"),
]
