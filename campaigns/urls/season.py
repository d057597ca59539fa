from django.urls import path

from campaigns.views import deadlines
from campaigns.views.battles import setup as rounds
from campaigns.views.campaign import desk
from campaigns.views.rounds import pairings

CAMPAIGN = "c/<slug:slug>/"

urlpatterns = [
    path(CAMPAIGN + "desk/", desk.desk, name="desk"),
    path(CAMPAIGN + "settings/", desk.charter, name="charter"),
    path(CAMPAIGN + "end/", desk.end, name="end_campaign"),
    path(CAMPAIGN + "reopen/", desk.reopen, name="reopen_campaign"),
    path(CAMPAIGN + "archive/", desk.archive, name="archive_campaign"),
    path(CAMPAIGN + "delete/", desk.delete, name="delete_campaign"),
    path(CAMPAIGN + "rounds/new/", pairings.open_round, name="open_round"),
    path(CAMPAIGN + "rounds/withdraw/", pairings.withdraw_round, name="withdraw_round"),
    path(CAMPAIGN + "rounds/close/", rounds.close_round, name="close_round"),
    path(CAMPAIGN + "rounds/postpone/", deadlines.postpone_round, name="postpone_round"),
    path(CAMPAIGN + "battles/new/", rounds.arrange, name="arrange"),
    path(CAMPAIGN + "challenge/", rounds.challenge, name="challenge"),
]
