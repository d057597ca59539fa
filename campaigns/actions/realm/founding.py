"""Giving a campaign its realm, whether generated or uploaded. Callers check access, and tell the chronicle."""

from campaigns.actions.realm.holdings import reconcile
from campaigns.actions.transaction import Act
from campaigns.models import LandEvent, Picture, Realm
from campaigns.rules.realm.geography import Geography


def found_realm(act: Act, geography: Geography, *, seed: int | None = None, picture: Picture | None = None) -> None:
    """It replaces any earlier realm, with its exchanges and grants. Every line has its castle from the start."""
    campaign = act.campaign
    campaign.has_map = True
    drawn = {"seed": seed, "picture": picture, "shapes": geography.model_dump_json()}
    Realm.objects.update_or_create(campaign=campaign, defaults=drawn | {"drawn_at_moment": campaign.moments})
    campaign.land_events.all().delete()
    lines = campaign.seats.filter(warlords__heads_line=True).order_by("number")
    LandEvent.objects.bulk_create(
        LandEvent(campaign=campaign, kind=LandEvent.Kind.SETTLING, moment=0, round=0, seat=seat) for seat in lines
    )
    reconcile(campaign)
