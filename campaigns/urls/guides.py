from django.urls import path

from campaigns.views import guides

urlpatterns = [
    path("guide/", guides.contents, name="guides"),
    path("guide/<slug:page>/", guides.guide, name="guide"),
]
