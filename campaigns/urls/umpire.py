from django.urls import path

from campaigns.views import aids, umpire

urlpatterns = [
    path("umpire/", umpire.desk, name="umpire"),
    path("umpire/<slug:name>/", aids.aid, name="umpire_aid"),
]
