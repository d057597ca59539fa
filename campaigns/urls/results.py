from django.urls import path

from campaigns.urls._prefixes import BATTLE, CAMPAIGN
from campaigns.views.results import recording, reporting

urlpatterns = [
    path(f"{BATTLE}report/", reporting.report, name="report"),
    path(f"{BATTLE}confirm/", reporting.confirm, name="confirm"),
    path(f"{BATTLE}rule/", reporting.rule, name="rule"),
    path(f"{CAMPAIGN}record/", recording.choose_players, name="who_played"),
    path(f"{CAMPAIGN}record/<slug:lineup>/", recording.record, name="record_game"),
    path(f"{BATTLE}date/", recording.redate, name="redate"),
    path(f"{BATTLE}strike/", recording.strike, name="strike_record"),
]
