"""A player's deadlines, as a feed for his calendar."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.actions.accounts import calendar_link
from campaigns.actions.seats import links
from campaigns.models import Link
from campaigns.notifications.calendar import dates_of
from campaigns.paths import absolute
from campaigns.views.loaders import member_or_404
from campaigns.views.responses import page


def subscribe(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = member_or_404(request, slug)
    url = ""
    if request.method == "POST":
        url = absolute(request, reverse("calendar_feed", args=[calendar_link.new_feed(by=viewer)]))
    seat = viewer.member()
    return page(
        request,
        viewer,
        "accounts/calendar.html",
        title="Your deadlines",
        url=url,
        webcal=urlsplit(url)._replace(scheme="webcal").geturl(),
        has_feed=seat.links.filter(kind=Link.Kind.CALENDAR).exists(),
        dates=dates_of(viewer.campaign, seat),
    )


@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    from icalendar import Calendar, Event, Timezone  # noqa: PLC0415

    link = links.find(token)
    if not link or link.kind != Link.Kind.CALENDAR or not link.campaign or not link.seat:
        raise Http404
    campaign = link.campaign
    calendar = Calendar()
    calendar.add("prodid", "-//dob//EN")
    calendar.add("version", "2.0")
    calendar.add("name", campaign.name)
    calendar.add("x-wr-calname", campaign.name)
    calendar.refresh_interval = timedelta(hours=1)
    for date in dates_of(campaign, link.seat):
        url = absolute(request, date.battle.get_absolute_url())
        uid = f"dob-{campaign.slug}-{campaign.founded_at:%Y%m%d%H%M%S}-{date.battle.number}-{date.stage}"
        event = Event.new(
            uid=uid,
            stamp=date.revision.at,
            sequence=date.revision.number,
            start=date.due,
            summary=date.summary,
            url=url,
        )
        event.description = f"{campaign.name}, battle {date.battle.number}.\n{url}"
        calendar.add_component(event)
    if not calendar.subcomponents:
        # RFC 5545 requires a component, and a time zone is one that shows nothing.
        calendar.add_component(Timezone.from_tzid("UTC"))
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8")
