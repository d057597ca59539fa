from django.urls import path

from campaigns.urls._prefixes import CAMPAIGN
from campaigns.views.realm import map as map_views

urlpatterns = [
    path(f"{CAMPAIGN}map/", map_views.realm_map, name="map"),
    path(f"{CAMPAIGN}map/<int:number>/", map_views.fief, name="fief"),
]
