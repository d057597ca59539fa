from django.urls import path

from campaigns.views import health

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
]
