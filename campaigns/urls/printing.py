from django.urls import path

from campaigns.urls._prefixes import BATTLE, CAMPAIGN, ROUND, WARLORD
from campaigns.views import printing

urlpatterns = [
    path(f"{BATTLE}sheet/", printing.battle, name="print_battle"),
    path(f"{CAMPAIGN}blank-sheet/", printing.blank_battle, name="print_blank_battle"),
    path(f"{WARLORD}record/", printing.warlord, name="print_warlord"),
    path(f"{ROUND}pairings/", printing.pairings, name="print_pairings"),
    path(f"{CAMPAIGN}standings/print/", printing.standings_sheet, name="print_standings"),
    path(f"{CAMPAIGN}invitations/print/", printing.invitations, name="print_invitations"),
]
