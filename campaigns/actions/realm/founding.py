"""Giving a campaign its realm, whether generated or uploaded. Callers check access, and tell the chronicle."""

from campaigns.actions.pictures import delete_picture
from campaigns.actions.realm.holdings import reconcile
from campaigns.actions.transaction import Act
from campaigns.models import LandEvent, Picture, Realm
from campaigns.rules.realm.geography import Geography


def found_realm(act: Act, geography: Geography, *, seed: int | None = None, picture: Picture | None = None) -> None:
    """It replaces any earlier realm, with its picture, exchanges and grants. All have their castles from the start."""
    campaign = act.campaign
    campaign.has_map = True
    drawn = {"seed": seed, "picture": picture, "shapes": geography.model_dump_json()}
    old_picture = Realm.objects.filter(campaign=campaign).values_list("picture", flat=True).first()
    Realm.objects.update_or_create(campaign=campaign, defaults=drawn | {"drawn_at_moment": campaign.moments})
    if old_picture and not (picture and picture.pk == old_picture):
        delete_picture(campaign, old_picture)
    campaign.land_events.all().delete()
    lines = campaign.seats.filter(warlords__heads_line=True).order_by("number")
    LandEvent.objects.bulk_create(
        LandEvent(campaign=campaign, kind=LandEvent.Kind.SETTLING, moment=0, round=0, seat=seat) for seat in lines
    )
    reconcile(campaign)
