from django.urls import path

from campaigns.urls._prefixes import BATTLE
from campaigns.views.table_mode import page

urlpatterns = [
    path(f"{BATTLE}table/", page.table, name="table"),
    path(f"{BATTLE}table/sync/", page.sync, name="table_sync"),
    path(f"{BATTLE}table/end/", page.end, name="table_end"),
    path("poll/<slug:stamp>/<int:taps>/", page.poll, name="table_poll"),
]
