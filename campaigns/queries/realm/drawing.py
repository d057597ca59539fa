"""Whether a realm can be drawn, and for how many."""

from collections.abc import Iterable

from django.db.models import Q

from campaigns.models import Battle, Campaign, Realm, Seat
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.queries import obstacles
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.realm.geography import MOST_FIEFS, MOST_PLAYERS
from campaigns.rules.refusal import Problem

LARGEST_SEED = 999_999
_FEWEST_FIEFS_PER_PLAYER = 2


def stored_realm(campaign: Campaign) -> Realm | None:
    """Even while the map is off."""
    return next(iter(_realms(campaign.pk)), None)


@prepared
def _realms(campaign: int) -> Iterable[Realm]:
    return Realm.objects.filter(campaign=campaign)


def realm_version(realm: Realm | None) -> str:
    """Changes when the realm is replaced, or a fief renamed."""
    return fingerprint(realm.shapes) if realm else "none"


def players_to_settle(campaign: Campaign) -> int:
    """All who have a warlord, and all who are expected to raise one."""
    return len(_seats_to_settle(campaign.pk))


@prepared
def _seats_to_settle(campaign: int) -> Iterable[int]:
    expected = Q(plays=True, status__in=(Seat.Status.ACTIVE, Seat.Status.RESTING))
    seats = Seat.objects.filter(expected | Q(warlords__heads_line=True), campaign=campaign, is_house=False)
    return seats.values_list("pk", flat=True).distinct()


def is_fought_over(realm: Realm) -> bool:
    """Whether a result has come since it was drawn."""
    return any((moment or 0) > realm.drawn_at_moment for moment in _latest_result(realm.campaign_id))


@prepared
def _latest_result(campaign: int) -> Iterable[int | None]:
    confirmed = Battle.objects.filter(campaign=campaign, status=Status.CONFIRMED)
    return confirmed.order_by("-moment").values_list("moment", flat=True)[:1]


def has_too_few_fiefs(realm: Realm, players: int) -> bool:
    return len(realm.geography.fiefs) < min(_FEWEST_FIEFS_PER_PLAYER * players, MOST_FIEFS)


def to_have_map(campaign: Campaign) -> Problem | None:
    """For a campaign that has no realm yet."""
    if campaign.rules.event:
        return Problem("tournament", "A tournament has no map.")
    if (players := players_to_settle(campaign)) > MOST_PLAYERS:
        return Problem("too-many-players", f"A map has room for {MOST_PLAYERS} players, and there are {players}.")
    return None


def to_draw(campaign: Campaign, realm: Realm | None) -> Problem | None:
    """To draw a realm, in place of `realm` if there is one."""
    if not realm:
        return obstacles.to_write(campaign) or to_have_map(campaign)
    if is_fought_over(realm) and not has_too_few_fiefs(realm, players_to_settle(campaign)):
        return Problem("fought-over", "A battle has been fought over this realm, so it can no longer be replaced.")
    return obstacles.to_write(campaign)
