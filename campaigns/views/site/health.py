"""The check for a load balancer or a monitor."""

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.models import Campaign
from campaigns.queries import disk


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    if disk.is_full():
        return HttpResponse("The disk is full.\n", "text/plain", status=503)
    try:
        Campaign.objects.exists()
    except Error:
        return HttpResponse("The database cannot be reached.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
