from django.urls import path

from campaigns.views import printing as sheets
from campaigns.views.dba import aids
from campaigns.views.dba import reference as umpire
from campaigns.views.warlords import arms

urlpatterns = [
    path("umpire/", umpire.desk, name="umpire"),
    path("umpire/<slug:name>/", aids.aid, name="umpire_aid"),
    path("c/<slug:slug>/umpire/", umpire.campaign_desk, name="campaign_umpire"),
    path("c/<slug:slug>/umpire/new/", umpire.add, name="add_ruling"),
    path("c/<slug:slug>/umpire/<int:number>/", umpire.change, name="change_ruling"),
    path("c/<slug:slug>/umpire/<int:number>/remove/", umpire.remove, name="remove_ruling"),
    path("c/<slug:slug>/w/<int:number>/arms/", arms.edit, name="warlord_arms"),
    path("c/<slug:slug>/b/<int:number>/sheet/", sheets.battle, name="print_battle"),
    path("c/<slug:slug>/w/<int:number>/record/", sheets.warlord, name="print_warlord"),
    path("c/<slug:slug>/r/<int:number>/pairings/", sheets.pairings, name="print_pairings"),
    path("c/<slug:slug>/standings/print/", sheets.table, name="print_standings"),
    path("c/<slug:slug>/invitations/print/", sheets.invitations, name="print_invitations"),
]
