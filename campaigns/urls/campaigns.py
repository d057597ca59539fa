from django.urls import path

from campaigns.views.ledger import corrections
from campaigns.views.seats import players
from campaigns.views.seats import requests as way_back
from campaigns.views.seats import seat as people
from campaigns.views.warlords import editing as warlords

CAMPAIGN = "c/<slug:slug>/"
SEAT = CAMPAIGN + "p/<int:number>/"
WARLORD = CAMPAIGN + "w/<int:number>/"

urlpatterns = [
    path(CAMPAIGN + "players/", players.players, name="players"),
    path(CAMPAIGN + "players/links/", players.invite, name="invite_all"),
    path(CAMPAIGN + "players/join-link/", players.open_joining, name="open_joining"),
    path(CAMPAIGN + "players/join-link/close/", players.close_joining, name="close_joining"),
    path(CAMPAIGN + "players/requests/", way_back.answer, name="answer_request"),
    path(SEAT, people.seat_page, name="seat"),
    path(SEAT + "link/", players.invite, name="invite"),
    path(SEAT + "rename/", people.rename, name="rename_seat"),
    path(SEAT + "status/", people.status, name="seat_status"),
    path(SEAT + "office/", people.office, name="seat_office"),
    path(SEAT + "reissue/", people.reissue, name="reissue"),
    path(SEAT + "delete/", people.delete, name="delete_seat"),
    path(SEAT + "honor/", corrections.adjust_honor, name="adjust_honor"),
    path(SEAT + "warlord/", warlords.create, name="create_warlord"),
    path(WARLORD + "edit/", warlords.edit, name="edit_warlord"),
    path(WARLORD + "roster/", warlords.roster, name="roster"),
    path(WARLORD + "advance/", warlords.advance, name="advance"),
]
