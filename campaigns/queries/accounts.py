"""What hangs on an account."""

from campaigns.models import Campaign, Seat, User


def run_alone(user: User) -> list[Campaign]:
    """The campaigns in which no other account is an organizer."""
    others = Seat.objects.filter(is_organizer=True, user__isnull=False).exclude(user=user)
    run = Campaign.objects.filter(seats__user=user, seats__is_organizer=True)
    return list(run.exclude(pk__in=others.values("campaign")).order_by("name"))
