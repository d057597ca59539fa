"""Finds every prepared query, and chooses arguments for it. Its test and its benchmark share this."""

import pkgutil
from importlib import import_module
from itertools import product

from django.contrib.sessions.models import Session

from campaigns.access import Viewer
from campaigns.models import LandEvent, Levy, Participant, Pickup, SeatRequest
from campaigns.models.prepared import registry
from campaigns.queries.battles.fights import fights
from tests.photos.samples import post
from tests.servers import session_of

PACKAGES = ("campaigns", "dob")
# Importing one of these starts the program.
ENTRY_POINTS = ("__main__", "wsgi", "worker")


def all_queries():
    for package in PACKAGES:
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            if not module.name.endswith(ENTRY_POINTS):
                import_module(module.name)
    own = [query for query in registry if query.name.partition(".")[0] in PACKAGES]
    return sorted(own, key=lambda query: query.name)


def add_missing_rows(campaign):
    """Give the demo's campaign the kinds of row that playing it does not make."""
    claimed = campaign.seats.exclude(user=None).first()
    session_of(claimed.user)
    SeatRequest.objects.create(seat=claimed, browser="a browser", code=1234)
    LandEvent.objects.create(campaign=campaign, kind="exchange", moment=1, round=1, seat=claimed, fief=1, returned=2)
    campaign.land_changes.create(moment=1, round=1, fief=2, reason="returned", is_castle=False, is_burned=False)
    organizer = Viewer(campaign, None, campaign.seats.filter(is_organizer=True).first())
    participant = Participant.objects.filter(battle__campaign=campaign, battle__revealed_at__isnull=False).first()
    Pickup.objects.get_or_create(battle=participant.battle)
    Levy.objects.filter(warlord__campaign=campaign).update(witnesses=[claimed.pk])
    for where in ({"of": participant.battle}, {"of": participant.warlord}, {"as_banner": True}):
        post(organizer, **where)
    last_player = campaign.seats.filter(is_house=False).last()
    campaign.seats.filter(pk=last_player.pk).update(is_rival=True)


def situations(campaign):
    """For each participant of each battle, the values that a parameter may take, by the parameter's name."""
    session_keys = list(Session.objects.values_list("session_key", flat=True)[:1])
    return [
        _values_by_name(campaign, fight, participant) | {"key": session_keys, "session_key": session_keys}
        for fight in fights(campaign)
        for participant in fight.participants
    ]


def _values_by_name(campaign, fight, participant):
    """A name that does not say what it stands for, such as `pk`, takes each thing that it might."""
    battle = fight.battle
    seat = participant.seat
    warlord = participant.warlord
    enemy = participant.enemies[0]
    user_id = seat.user_id or 0
    return {
        "campaign": [campaign.pk],
        "slug": [campaign.slug],
        "round": [battle.round_id],
        "round_number": [battle.round.number],
        "next_round_number": [battle.round.number + 1],
        "battle": [battle.pk],
        "battle_number": [battle.number],
        "first_number": [1, battle.number],
        "last_number": [battle.number],
        "stamp": [battle.stamp, campaign.stamp],
        "participant": [participant.pk],
        "side": [participant.side],
        "index": [participant.index],
        "seat": [seat.pk],
        "author": [seat.pk],
        "tenure": [seat.tenure],
        "user": [user_id],
        "warlord": [warlord.pk],
        "warlord_number": [warlord.number],
        "first": [warlord.pk],
        "second": [enemy.warlord_id],
        # A moment in the ledger: the battle's own, and one after all of them.
        "moment": [battle.moment or 0],
        "until": [battle.moment or 0, 10**6],
        "pk": [campaign.pk, seat.pk, user_id],
        "number": [battle.number, warlord.number],
    }


def arguments_for(query, situations):
    """Every different tuple of arguments that the situations give."""
    names = [parameter.name.removesuffix("_id") for parameter in query.parameters]
    for name in names:
        if name not in situations[0]:
            raise LookupError(
                f"{query.name} has a parameter called `{name}`. Give it values in tests/prepared_queries.py, "
                f"or call it one of: {', '.join(situations[0])}."
            )
    found = []
    for situation in situations:
        found += product(*(situation[name] for name in names))
    return list(dict.fromkeys(found))
