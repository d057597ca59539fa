from django.urls import path

from campaigns.urls._prefixes import CAMPAIGN
from campaigns.views.realm import tools
from campaigns.views.realm.map import fief, realm_map

urlpatterns = [
    path(f"{CAMPAIGN}map/", realm_map, name="map"),
    path(f"{CAMPAIGN}map/draw/", tools.draw, name="draw_realm"),
    path(f"{CAMPAIGN}map/<int:number>/", fief, name="fief"),
    path(f"{CAMPAIGN}map/<int:number>/rename/", tools.rename, name="rename_fief"),
    path(f"{CAMPAIGN}map/<int:number>/grant/", tools.grant, name="grant_fief"),
]
