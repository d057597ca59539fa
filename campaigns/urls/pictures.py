from django.urls import path

from campaigns.urls._prefixes import CAMPAIGN
from campaigns.views.pictures import serving
from campaigns.views.realm import own_map

urlpatterns = [
    path(f"{CAMPAIGN}pictures/<slug:key>/<slug:size>.webp", serving.picture, name="picture"),
    path(f"{CAMPAIGN}map/own/", own_map.place, name="own_map"),
    path(f"{CAMPAIGN}map/own/picture/", own_map.upload, name="upload_map"),
    path(f"{CAMPAIGN}map/own/rework/", own_map.rework, name="rework_map"),
    path(f"{CAMPAIGN}map/own/names/", own_map.names, name="list_fief_names"),
    path(f"{CAMPAIGN}map/own/remove/", own_map.remove, name="remove_fief"),
    path(f"{CAMPAIGN}map/own/use/", own_map.use, name="use_own_map"),
    path(f"{CAMPAIGN}map/own/discard/", own_map.discard, name="discard_own_map"),
    path(f"{CAMPAIGN}map/add/", own_map.add, name="add_fief"),
]
