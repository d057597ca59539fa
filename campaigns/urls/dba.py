from django.urls import path

from campaigns.urls._prefixes import CAMPAIGN
from campaigns.views.dba import aids, reference

urlpatterns = [
    path("umpire/", reference.questions, name="umpire"),
    path("umpire/<slug:name>/", aids.aid, name="umpire_aid"),
    path(f"{CAMPAIGN}umpire/", reference.campaign_questions, name="campaign_umpire"),
    path(f"{CAMPAIGN}umpire/new/", reference.add, name="add_ruling"),
    path(f"{CAMPAIGN}umpire/<int:number>/", reference.change, name="change_ruling"),
    path(f"{CAMPAIGN}umpire/<int:number>/remove/", reference.remove, name="remove_ruling"),
    path(f"{CAMPAIGN}umpire/<slug:name>/", aids.campaign_aid, name="campaign_umpire_aid"),
]
