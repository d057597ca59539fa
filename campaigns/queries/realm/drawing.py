"""Whether a realm can be drawn, and for how many."""

from django.db.models import Q

from campaigns.models import Campaign, Realm, Seat
from campaigns.models.battles import Status
from campaigns.queries import obstacles
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.realm.geography import MOST_FIEFS, MOST_PLAYERS
from campaigns.rules.refusal import Problem

LARGEST_SEED = 999_999
_FEWEST_FIEFS_PER_PLAYER = 2


def stored_realm(campaign: Campaign) -> Realm | None:
    """Even while the map is off."""
    return Realm.objects.filter(campaign=campaign).first()


def realm_version(realm: Realm | None) -> str:
    """Changes when the realm is replaced, or a fief renamed."""
    return fingerprint(realm.shapes) if realm else "none"


def players_to_settle(campaign: Campaign) -> int:
    """All who have a warlord, and all who are expected to raise one."""
    expected = Q(plays=True, status__in=(Seat.Status.ACTIVE, Seat.Status.RESTING))
    seats = campaign.seats.filter(expected | Q(warlords__heads_line=True), is_house=False)
    return seats.distinct().count()


def is_fought_over(realm: Realm) -> bool:
    """Whether a result has come since it was drawn."""
    return realm.campaign.battles.filter(status=Status.CONFIRMED, moment__gt=realm.drawn_at_moment).exists()


def is_outgrown(realm: Realm) -> bool:
    return has_too_few_fiefs(realm, players_to_settle(realm.campaign))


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
    if is_fought_over(realm) and not is_outgrown(realm):
        return Problem("fought-over", "A battle has been fought over this realm, so it can no longer be replaced.")
    return obstacles.to_write(campaign)
