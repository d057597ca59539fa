from django.urls import path

from campaigns.views import battles, calculator, health, home, links

urlpatterns = [
    path("", home.home, name="home"),
    path("poll/<slug:stamp>/", battles.poll, name="poll"),
    path("healthz", health.healthz, name="healthz"),
    path("army/", calculator.calculator, name="calculator"),
    path("new/", home.found, name="found"),
    path("solo/", home.solo, name="solo"),
    path("link/<slug:token>/", links.invitation, name="link"),
]
