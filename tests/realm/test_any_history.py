"""After any history, the land is what a clean replay gives, no fief has two holders, and no castle is lost."""

import random
import time
from contextlib import suppress
from datetime import date

import pytest

from campaigns.actions.ledger.corrections import amend_result, void_result
from campaigns.actions.realm import holdings
from campaigns.actions.realm.exchanges import exchange_spoils
from campaigns.actions.results.recording import record_game
from campaigns.actions.transaction import writing
from campaigns.management.demo.play import player_of, reloaded
from campaigns.models import LandEvent, Realm
from campaigns.queries.realm.audit import land_problems
from campaigns.queries.realm.exchanges import ExchangeOffer
from campaigns.rules.realm.events import Bestowed, Exchanged, Rose, Settled
from campaigns.rules.realm.holdings import battle_titles
from campaigns.rules.realm.land import replay
from campaigns.rules.refusal import Refusal
from tests.cast import buy, grant, stamp
from tests.realm.cast import give_realm, grid, land_of
from tests.realm.histories import assert_sound, random_battle, recorded_report


def random_event(dice, land, seats, moment):
    when = {"moment": moment, "round": moment // 30}
    kind = dice.choices(["battle", "purchase", "latecomer", "exchange", "grant"], [10, 2, 1, 5, 1])[0]
    claims = [(fief, holding.claim) for fief, holding in land.holdings.items() if holding.claim]
    if kind == "purchase":
        return Rose(**when, seat=dice.choice(seats))
    if kind == "latecomer":
        seats.append(len(seats) + 1)
        return Settled(**when, seat=seats[-1])
    if kind == "grant":
        fief = dice.choice(list(land.holdings))
        return Bestowed(**when, seat=dice.choice([None, *seats]), fief=fief, as_castle=dice.random() < 0.3)
    if kind == "exchange" and claims:
        returned, claim = dice.choice(claims)
        fief = dice.choice(land.alternatives(claim.winner, claim.battle, returned) or list(land.holdings))
        return Exchanged(**when, seat=claim.winner, battle=claim.battle, returned=returned, fief=fief)
    return random_battle(dice, seats, moment)


@pytest.mark.parametrize("seed", range(30))
def test_one_event_at_a_time_with_corrections_equals_a_clean_replay(seed):
    dice = random.Random(seed)
    geography = grid(dice.randint(2, 6), dice.randint(2, 5))
    seats = [1, 2, 3]
    events = [Settled(moment=0, round=0, seat=seat) for seat in seats]
    land = replay(geography, events)
    changes = land.changes
    for moment in range(1, 90):
        land = land.copy()
        events.append(random_event(dice, land, seats, moment))
        land.apply(events[-1])
        changes = [*changes, *land.changes]
        if dice.random() < 0.1:
            clean = replay(geography, events)
            assert (land.holdings, changes) == (clean.holdings, clean.changes)
            wrong = dice.choice(events)
            if not isinstance(wrong, Settled):
                events.remove(wrong)
                events += [random_battle(dice, seats[:3], wrong.moment)] * dice.randint(0, 1)
            land = replay(geography, events)
            changes = land.changes
        assert_sound(land, changes)
        battle_titles(geography, changes)
    assert land.holdings == replay(geography, events).holdings


def test_the_longest_campaign_is_replayed_quickly():
    dice = random.Random(1)
    seats = list(range(1, 61))
    events = [Settled(moment=0, round=0, seat=seat) for seat in seats]
    events += [random_battle(dice, seats, moment) for moment in range(1, 6001)]
    geography = grid(20, 15)
    start = time.process_time()
    land = replay(geography, events)
    # A loose bound, since coverage and a busy machine slow it severalfold.
    assert time.process_time() - start < 5
    assert_sound(land, land.changes)


class RandomLandPlay:
    def __init__(self, club, dice):
        self.club = club
        self.dice = dice
        self.players = [club.olive, club.ann, club.bob, club.cat]
        self.battles = []

    def fight(self):
        fighting = [self.club.warlord(player) for player in self.dice.sample(self.players, self.dice.choice([2, 2, 3]))]
        sides = [fighting[:-1], fighting[-1:]]
        report = self.report(len(fighting))
        played_on = date(2020, 1, 1 + len(self.battles))
        self.battles.append(record_game(by=self.club.olive, sides=sides, report=report, played_on=played_on))

    def report(self, count):
        stances = self.dice.choices(["raid", "probe", "invade"], k=count)
        return recorded_report(stances, winner=self.dice.choice([0, 0, 1, 1, None]), turns=self.dice.randint(2, 12))

    def purchase(self):
        player = self.dice.choice(self.players)
        grant(self.club, player, 15)
        buy(self.club, player, self.dice.choice(["esteem", "rank", "combat"]))

    def dock(self):
        player = self.dice.choice(self.players)
        grant(self.club, player, -self.club.honor(player).earned)

    def join(self):
        self.players.append(self.club.seat(f"Late {len(self.players)}"))

    def fight_and_exchange(self):
        self.fight()
        fight = reloaded(self.battles[-1])
        for participant in fight.participants:
            offer = ExchangeOffer(fight, participant, Realm.objects.get())
            for returned, others in list(offer.alternatives.items())[:1]:
                choice = {"returned": returned, "fief": self.dice.choice(others), "version": offer.version}
                exchange_spoils(by=player_of(participant), battle=fight.battle, **choice)

    def bestow(self):
        seat = self.dice.choice(self.players).seat
        event = LandEvent(kind=LandEvent.Kind.GRANT, seat=seat, fief=self.dice.randint(1, 12))
        with writing(self.club.olive) as act:
            holdings.enter(act, Realm.objects.get(), event)

    def void(self):
        battle = self.dice.choice(self.battles)
        void_result(by=self.club.olive, battle=battle, reason="Wrong.", version=stamp(battle))

    def amend(self):
        battle = self.dice.choice(self.battles)
        report = self.report(len(reloaded(battle).participants))
        amend_result(by=self.club.olive, battle=battle, report=report, reason="Wrong.", version=stamp(battle))


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(3))
def test_the_real_actions_keep_the_stored_land_equal_to_a_clean_replay(club, seed):
    give_realm(club, grid(4, 3))
    dice = random.Random(seed)
    play = RandomLandPlay(club, dice)
    play.fight()
    steps = [play.fight_and_exchange] * 5 + [play.fight, play.purchase, play.amend] * 3
    steps += [play.join, play.bestow, play.void] * 2 + [play.dock]
    for step in dice.sample(steps, len(steps)):
        with suppress(Refusal):
            step()
        assert land_problems(club.campaign) == [], step.__name__
        assert_sound(land_of(club), [row.change for row in club.campaign.land_changes.order_by("pk")])
    assert len(play.battles) > 5
    assert LandEvent.objects.filter(kind=LandEvent.Kind.EXCHANGE).exists()
