"""Questions about an account: what it organizes, and whether its address is verified."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import QuerySet

from campaigns.models import Campaign, Seat, User


def organized_by(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(seats__user=user, seats__is_organizer=True).order_by("name")


def run_alone(user: User) -> list[Campaign]:
    """The campaigns in which no other account is an organizer."""
    other_organizers = Seat.objects.filter(is_organizer=True, user__isnull=False).exclude(user=user)
    return list(organized_by(user).exclude(pk__in=other_organizers.values("campaign")))


def others_run_by(user: User | None, campaign: Campaign) -> list[Campaign]:
    return list(organized_by(user).exclude(pk=campaign.pk)) if user else []


def has_verified_address(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, email__iexact=user.email, verified=True).exists())


def awaits_verifying(user: User) -> bool:
    return settings.SENDS_MAIL and bool(user.email) and not has_verified_address(user)
