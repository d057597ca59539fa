"""Copying a season's setting into the next: its factions, its scenarios and its realm."""

import json

from campaigns.actions.accounts import quota
from campaigns.actions.pictures import store_picture
from campaigns.actions.realm.founding import found_realm
from campaigns.actions.transaction import Act
from campaigns.importers.pictures.copies import Copies
from campaigns.models import Campaign, Enlistment, Faction, OwnScenario, Picture, Realm, Seat, User


def copy_factions(old: Campaign, new: Campaign, seats: dict[int, Seat]) -> None:
    """`seats` are the new, by the old ones' keys."""
    factions = {
        row.pk: Faction(campaign=new, number=row.number, name=row.name, colour=row.colour) for row in old.factions.all()
    }
    Faction.objects.bulk_create(factions.values())
    members = []
    for key, faction in (
        old.seats.filter(pk__in=seats).exclude(faction=None).order_by("number").values_list("pk", "faction")
    ):
        seats[key].faction = factions[faction]
        members.append(seats[key])
    Seat.objects.bulk_update(members, ["faction"])
    Enlistment.objects.bulk_create(
        Enlistment(campaign=new, seat=seat, faction=seat.faction, round=0) for seat in members
    )


def copy_scenarios(user: User | None, old: Campaign, new: Campaign) -> None:
    scenarios = [OwnScenario(campaign=new, **row) for row in old.scenarios.values("number", "scenario")]
    quota.charge(user, new, sum(len(json.dumps(row.scenario)) for row in scenarios))
    OwnScenario.objects.bulk_create(scenarios)


def copy_realm(old: Campaign, act: Act) -> None:
    """Call it once the warlords are there. Each has a castle and no more. A map that was off stays off."""
    if realm := Realm.objects.filter(campaign=old).first():
        picture = _picture_copy(realm.picture, act.campaign) if realm.picture else None
        found_realm(act, realm.geography, seed=realm.seed, picture=picture)
    act.campaign.has_map = old.has_map


def _picture_copy(picture: Picture, new: Campaign) -> Picture:
    return store_picture(new, Copies(picture.width, picture.height, bytes(picture.large), bytes(picture.small)))
