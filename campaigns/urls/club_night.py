from django.urls import path

from campaigns.urls.battles import BATTLE
from campaigns.views.battles import phone_return as taking_back
from campaigns.views.battles import shared_phone as passing
from campaigns.views.table_mode import page as table

urlpatterns = [
    path(f"{BATTLE}table/", table.table, name="table"),
    path(f"{BATTLE}table/sync/", table.sync, name="table_sync"),
    path(f"{BATTLE}table/end/", table.end, name="table_end"),
    path("poll/<slug:stamp>/<int:taps>/", table.poll, name="table_poll"),
    path(f"{BATTLE}pass/", passing.pass_phone, name="pass_phone"),
    path(f"{BATTLE}pass/ambushes/", passing.guest_ambushes, name="guest_ambushes"),
    path(f"{BATTLE}pass/confirm/", passing.guest_confirm, name="guest_confirm"),
    path("take-back/", taking_back.take_back, name="take_back"),
    path("c/<slug:slug>/pin/", passing.pin, name="pin"),
]
