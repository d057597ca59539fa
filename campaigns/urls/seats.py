from django.urls import path

from campaigns.urls._prefixes import CAMPAIGN, SEAT
from campaigns.views.seats import invitations, paper, players, requests, seat

urlpatterns = [
    path("link/<slug:token>/", invitations.invitation, name="link"),
    path("link/<slug:token>/back/", requests.come_back, name="come_back"),
    path("waiting/<slug:slug>/", requests.waiting, name="waiting"),
    path("waiting/<slug:slug>/poll/", requests.poll, name="waiting_poll"),
    path(f"{CAMPAIGN}players/", players.players, name="players"),
    path(f"{CAMPAIGN}players/paper/", paper.paper_campaign, name="paper_campaign"),
    path(f"{CAMPAIGN}players/links/", players.invite, name="invite_all"),
    path(f"{CAMPAIGN}players/join-link/", players.open_joining, name="open_joining"),
    path(f"{CAMPAIGN}players/join-link/close/", players.close_joining, name="close_joining"),
    path(f"{CAMPAIGN}players/requests/", requests.answer, name="answer_request"),
    path(SEAT, seat.seat_page, name="seat"),
    path(f"{SEAT}link/", players.invite, name="invite"),
    path(f"{SEAT}rename/", seat.rename, name="rename_seat"),
    path(f"{SEAT}status/", seat.status, name="seat_status"),
    path(f"{SEAT}office/", seat.office, name="seat_office"),
    path(f"{SEAT}reissue/", seat.reissue, name="reissue"),
    path(f"{SEAT}delete/", seat.delete, name="delete_seat"),
]
