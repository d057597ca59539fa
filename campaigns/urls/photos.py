from django.urls import path

from campaigns.urls._prefixes import BATTLE, CAMPAIGN, WARLORD
from campaigns.views.photos import changing, gallery, posting

_PHOTO = f"{CAMPAIGN}photos/<slug:key>/"

urlpatterns = [
    path(f"{CAMPAIGN}photos/", gallery.gallery, name="photos"),
    path(f"{CAMPAIGN}photos/add/", posting.add_to_gallery, name="add_photo"),
    path(f"{CAMPAIGN}photos/banner/", posting.add_banner, name="add_banner"),
    path(f"{BATTLE}photos/add/", posting.add_to_battle, name="add_battle_photo"),
    path(f"{WARLORD}photos/add/", posting.add_to_warlord, name="add_warlord_photo"),
    path(_PHOTO, gallery.photo, name="photo"),
    path(f"{_PHOTO}caption/", changing.caption, name="caption_photo"),
    path(f"{_PHOTO}banner/", changing.banner, name="choose_banner"),
    path(f"{_PHOTO}remove/", changing.remove, name="remove_photo"),
]
