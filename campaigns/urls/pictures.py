from django.urls import path

from campaigns.urls._prefixes import CAMPAIGN
from campaigns.views.pictures import serving

urlpatterns = [
    path(f"{CAMPAIGN}pictures/<slug:key>/<slug:size>.webp", serving.picture, name="picture"),
]
