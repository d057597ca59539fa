from django.urls import path

from campaigns.views.battles import page as battles
from campaigns.views.orders import calculator
from campaigns.views.seats import invitations as links
from campaigns.views.seats import requests as way_back
from campaigns.views.site import health, home

urlpatterns = [
    path("", home.home, name="home"),
    path("poll/<slug:stamp>/", battles.poll, name="poll"),
    path("healthz", health.healthz, name="healthz"),
    path("army/", calculator.calculator, name="calculator"),
    path("new/", home.found, name="found"),
    path("solo/", home.solo, name="solo"),
    path("link/<slug:token>/", links.invitation, name="link"),
    path("link/<slug:token>/back/", way_back.come_back, name="come_back"),
    path("waiting/<slug:slug>/", way_back.waiting, name="waiting"),
    path("waiting/<slug:slug>/poll/", way_back.poll, name="waiting_poll"),
]
