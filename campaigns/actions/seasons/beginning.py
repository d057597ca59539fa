"""Beginning the next season.

It is built out of sight, in short transactions and with no lock on the old season. That is locked only at the end, to
check that it is still as it was read, and to hand over its players.
"""

import secrets
from dataclasses import fields

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.utils.text import slugify

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions import discord
from campaigns.actions.accounts import quota
from campaigns.actions.campaign import hidden
from campaigns.actions.campaign.lifecycle import refuse_twin, save_with_free_slug
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.actions.seasons.copying import copy_season
from campaigns.actions.transaction import Act, lock_account, writing
from campaigns.models import Campaign, Link, RulesVersion, Season, Seat
from campaigns.queries.seasons.roll import roll_after
from campaigns.queries.seasons.series import to_begin_season
from campaigns.queries.standings import Standings
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.seasons import CarryOver
from campaigns.text.events.seasons import NextSeasonBegun, SeasonBegun

# The links to a seat that follow it into the next season.
FOLLOWING_LINKS = (Link.Kind.SEAT, Link.Kind.SPENT, Link.Kind.CALENDAR)
# These can change without moving the campaign's stamp, so they are copied under its lock.
_SIGN_IN = ("user", "tenure", "pin", "pin_misses")
# The campaign's columns that carry over, besides its settings.
_CARRIED = ("solo", "introduction", "has_factions", "players_choose_faction")


def begin_season(*, by: Viewer, name: str, carry_over: CarryOver, version: str) -> Viewer:
    """Returns him as a viewer of the new season. `version` is the old one's stamp when the form was drawn."""
    old = _ready(by, name, version)
    standings = Standings(old)
    roll = roll_after(standings)
    begun = SeasonBegun(by=Act(by).actor, name=name, number=roll[-1].number + 1, carry_over=carry_over, roll=roll)
    arrival = _founded(by, old, name)
    new = arrival.campaign
    try:
        copy_season(by, standings, arrival, carry_over)
        with arrival.step():
            return _hand_over(by, new, begun, version)
    finally:
        if not Campaign.objects.filter(pk=new.pk).exists():
            hidden.discard(new.pk)
            hidden.clear(new.pk)


def _ready(by: Viewer, name: str, version: str) -> Campaign:
    """The old season, reloaded, unless something is in the way. Inside a transaction it stays locked."""
    with transaction.atomic():
        if by.user:
            lock_account(by.user)
        with writing(by, organizer=True, when_ended=True) as act:
            act.is_public = False
            refuse_if(to_begin_season(act.campaign))
            if version != act.campaign.stamp:
                message = "The campaign has changed since you opened this page, so nothing was done. Check it again."
                raise refusal("stale", message)
            if by.user:
                refuse_twin(by.user, name)
    return act.campaign


def _founded(by: Viewer, old: Campaign, name: str) -> hidden.Arrival:
    """The new season's own row, with the settings and the rules in force."""
    columns = [*(field.name for field in fields(CampaignSettings)), *_CARRIED]
    settings = {column: getattr(old, column) for column in columns} | {"name": name}
    new = Campaign(**settings, rulebook=old.rulebook, founded_at=ambient.now())
    new.last_numbers = {"seats": old.last_number("seats")}
    with transaction.atomic():
        if by.user:
            lock_account(by.user)
        arrival = hidden.Arrival(new)
        quota.charge(by.user, new, max(quota.FOUNDING_BYTES, len(new.rulebook.text)))
        RulesVersion.objects.create(campaign=new, number=1, rulebook=new.rulebook, at=new.founded_at)
    return arrival


def _hand_over(by: Viewer, new: Campaign, begun: SeasonBegun, version: str) -> Viewer:
    old = _ready(by, new.name, version)
    _join_series(old, new, begun.number)
    _move_players(old, new)
    discord.carry_over(old, new)
    with writing(by, organizer=True, when_ended=True) as act:
        act.record(NextSeasonBegun(by=act.actor))
    new.hidden_until = None
    save_with_free_slug(new, slugify(new.name))
    viewer = Viewer(new, by.user, new.seats.get(number=by.member().number))
    Act(viewer).record(begun)
    return viewer


def _join_series(old: Campaign, new: Campaign, number: int) -> None:
    as_first = {"series": secrets.token_hex(16), "number": number - 1}
    last, _ = Season.objects.get_or_create(campaign=old, defaults=as_first)
    # A later season that was deleted keeps its number until the clock has cleared it away.
    Season.objects.filter(series=last.series, number__gt=last.number).delete()
    Season.objects.create(campaign=new, series=last.series, number=number)


def _move_players(old: Campaign, new: Campaign) -> None:
    """Three statements, however many seats there are."""
    same_seat = old.seats.filter(number=OuterRef("number"))
    new.seats.update(**{column: Subquery(same_seat.values(column)) for column in _SIGN_IN})
    carried = old.seats.filter(number__in=new.seats.values("number"))
    carried.update(spans_seasons=True)
    linked_number = Seat.objects.filter(pk=OuterRef(OuterRef("seat"))).values("number")
    new_seat = new.seats.filter(number=Subquery(linked_number)).values("pk")
    Link.objects.filter(seat__in=carried, kind__in=FOLLOWING_LINKS).update(campaign=new, seat=Subquery(new_seat))
