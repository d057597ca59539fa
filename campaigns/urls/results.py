from django.urls import path

from campaigns.urls._prefixes import BATTLE
from campaigns.views import results

urlpatterns = [
    path(f"{BATTLE}report/", results.report, name="report"),
    path(f"{BATTLE}confirm/", results.confirm, name="confirm"),
    path(f"{BATTLE}rule/", results.rule, name="rule"),
]
