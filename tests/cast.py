"""A fixed cast, set up through the real actions. The `club` and `battle` fixtures are in conftest.py.

Olive organizes and plays Odo. Ann plays Amaury and Bob plays Bleddyn, who is Welsh. Cat plays Conan. All but Bleddyn
are French, and all are heroic.
"""

from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import count

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.test import Client

from campaigns.access import Viewer
from campaigns.actions.battles import setup
from campaigns.actions.campaign.lifecycle import found_campaign
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.actions.ledger import grants
from campaigns.actions.orders import commands
from campaigns.actions.results import reporting
from campaigns.actions.seats import links, players
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import player_of, reloaded
from campaigns.models import Campaign, Levy, Seat, User
from campaigns.models.names import names_in
from campaigns.queries.ledger.events import totals
from campaigns.queries.orders.envelopes import own_envelope
from campaigns.rules.orders import levy
from campaigns.rules.orders.army import Hidden, Orders
from campaigns.rules.refusal import Refusal
from campaigns.rules.results.report import Account, Fate, Report
from campaigns.rules.rulebooks.first_release import FIRST_VALUES, with_values
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.text.events.base import load
from tests.snapshots import built_once

FRENCH_RAID = Orders("raid", {"warlord": 1, "knights": 4, "spearmen": 4})
FRENCH_AMBUSH = replace(FRENCH_RAID, ambushes=(Hidden("spearmen", 2),))
FRENCH_PROBE = Orders("probe", {"warlord": 1, "knights": 6, "spearmen": 2, "crossbowmen": 1})
WELSH_RAID = Orders("raid", {"warlord": 1, "teulu": 2, "marcher-knights": 2, "spearmen": 4, "javelinmen": 4})
RAIDS = {"feudal-french": FRENCH_RAID, "welsh": WELSH_RAID}
PLAYERS = {"Olive": "Odo", "Ann": "Amaury", "Bob": "Bleddyn", "Cat": "Conan"}


@cache
def first_release_rules():
    return with_values(shipped_rules(), FIRST_VALUES)


def outcome(winner=0, turns=5, fates=("field", "withdrew"), completed=None, deeds=({}, {})):
    """A report. By default the first side wins 6 honor and the second takes home 2."""
    accounts = (
        Account(Fate(fate), completed[i] if completed else turns - (fate != "field"), deeds[i])
        for i, fate in enumerate(fates)
    )
    return Report(winner, turns, tuple(accounts))


def signed_in(viewer):
    client = Client()
    client.force_login(viewer.user)
    return client


class Club:
    """`olive`, `ann`, `bob` and `cat` are Viewers. The rules are the first release's, unless others are given."""

    def __init__(self, name="The Marches", rules=None, **settings):
        vars(self).update(vars(self._founded(CampaignSettings(name, **settings), rules or first_release_rules())))

    @classmethod
    @built_once
    def _founded(cls, settings, rules):
        club = cls.__new__(cls)
        user = User.objects.create_user(f"olive{User.objects.count() or ''}", password="a long password")
        club.olive = found_campaign(user=user, settings=settings, founder="Olive", rules=rules)
        club.url = f"/c/{club.olive.campaign.slug}/"
        club.raise_warlord(club.olive, "Odo")
        club.ann, club.bob, club.cat = (club.seat(name, PLAYERS[name]) for name in ("Ann", "Bob", "Cat"))
        return club

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.olive.campaign.pk)

    def seat(self, name, warlord=None):
        """Add a player, who claims his seat and raises a warlord."""
        viewer = self.claim(links.invite(by=self.olive, seats=players.add_players(by=self.olive, names=[name]))[0][1])
        self.raise_warlord(viewer, warlord or f"Sir {name}")
        return viewer

    def claim(self, token):
        seat = links.take_seat(link=links.find(token), user=None)
        return Viewer(self.campaign, seat.user, seat)

    def raise_warlord(self, viewer, name):
        domain = "welsh" if name == "Bleddyn" else "feudal-french"
        return editing.create_warlord(by=viewer, seat=viewer.seat, name=name, motivation="heroic", domain=domain)

    def fresh(self, viewer):
        return replace(viewer, campaign=self.campaign, seat=Seat.objects.get(pk=viewer.seat.pk))

    def warlord(self, viewer):
        return viewer.seat.warlords.get(heads_line=True)

    def honor(self, viewer):
        """Honor earned, and honor to spend."""
        return totals(viewer.seat.pk)

    def arrange(self, first, second):
        return setup.arrange_battle(by=self.olive, first=first.seat, second=second.seat)

    def arrange_allied(self, first, second):
        """Each side is a list of viewers. Their indexes run through the first side, and then the second."""
        first_seat, *first_allies = (viewer.seat for viewer in first)
        second_seat, *second_allies = (viewer.seat for viewer in second)
        return setup.arrange_battle(
            by=self.olive, first=first_seat, second=second_seat, first_allies=first_allies, second_allies=second_allies
        )

    def roll(self, battle, index, dice=None):
        """Roll a side's levy. With `dice`, first find a seed that gives them."""
        participant = reloaded(battle).participants[index]
        if dice:
            seeds, wanted = (f"{n:032x}" for n in count()), [str(die) for die in dice]
            seed = next(s for s in seeds if levy.roll(battle.rules.levy, s, len(dice)) == wanted)
            Levy.objects.filter(warlord=participant.warlord, spent=False).update(seed=seed)
        commands.roll_levy(by=player_of(participant), participant=participant)

    def seal(self, battle, index, chosen=None, version=0):
        """Roll if need be, and seal `chosen` or a small raid."""
        participant = reloaded(battle).participants[index]
        self.roll(battle, index)
        commands.seal_orders(
            by=player_of(participant),
            participant=participant,
            orders=chosen or RAIDS[participant.domain],
            version=version,
        )

    def reveal(self, battle, first=None, second=None):
        self.seal(battle, 0, first)
        self.seal(battle, 1, second)
        return reloaded(battle)

    def report(self, battle, report=None, index=0, revision=0, springs=()):
        by = player_of(reloaded(battle).participants[index])
        reporting.report_result(by=by, battle=battle, report=report or outcome(), revision=revision, springs=springs)

    def confirm(self, battle, index=1, revision=1):
        reporting.confirm_result(by=player_of(reloaded(battle).participants[index]), battle=battle, revision=revision)

    def fight(self, first, second, report=None):
        """A whole battle. Returns it as a Fight."""
        battle = self.arrange(first, second)
        self.reveal(battle)
        self.report(battle, report)
        self.confirm(battle)
        return reloaded(battle)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code


def sentences(entries):
    """A queryset of one campaign's chronicle, oldest first."""
    entries = list(entries.order_by("pk"))
    names = names_in(entries[0].campaign_id) if entries else None
    return [load(entry.event, names).sentence() for entry in entries]


def told(club):
    """The chronicle, as one text."""
    return "\n".join(sentences(club.campaign.chronicle))


def give_pin(viewer, pin="4071"):
    """Hashed so that a real server can check it too."""
    hashed = PBKDF2PasswordHasher().encode(pin, "salt", iterations=1)
    Seat.objects.filter(pk=viewer.seat.pk).update(pin=hashed)


def grant(club, viewer, honor, **options):
    grants.adjust_honor(by=club.olive, seat=viewer.seat, honor=honor, reason="Why not.", key="", **options)


def buy(club, viewer, item):
    warlord = club.warlord(viewer)
    editing.buy(by=viewer, warlord=warlord, item=item, level=warlord.estate.level(item) + 1)


def stamp(battle):
    return reloaded(battle).battle.stamp


def envelope(viewer, battle, index):
    fight = reloaded(battle)
    return own_envelope(viewer, fight, fight.participants[index])


def levy_by(rules, method):
    return rules.model_copy(update={"levy": rules.levy.model_copy(update={"method": method})})
