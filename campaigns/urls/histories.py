from django.urls import path

from campaigns.views import histories

urlpatterns = [
    path("c/<slug:slug>/", histories.campaign, name="campaign"),
    path("c/<slug:slug>/w/<int:number>/", histories.warlord, name="warlord"),
    path("c/<slug:slug>/chronicle/", histories.chronicle, name="chronicle"),
]
