"""Random seasons, played through the actions."""

from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import timedelta
from typing import get_args

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from campaigns import ambient
from campaigns.actions.battles import setup
from campaigns.actions.campaign import ending
from campaigns.actions.deadlines import expiry
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.actions.factions.enlisting import place_players
from campaigns.actions.ledger import corrections, opening
from campaigns.actions.realm.fiefs import grant_fief
from campaigns.actions.results import recording
from campaigns.actions.rounds import pickups, publishing
from campaigns.actions.seats.status import set_status
from campaigns.actions.transaction import writing
from campaigns.actions.warlords import editing
from campaigns.management.demo import play
from campaigns.models import Seat
from campaigns.models.battles import UNSETTLED
from campaigns.queries.ledger.audit import audit
from campaigns.queries.ledger.events import opening_entry
from campaigns.queries.rounds.pairings import latest_round, number_to_pair, published_pairings
from campaigns.queries.rounds.roll_call import roll_call
from campaigns.rules.ledger import OpeningPosition
from campaigns.rules.refusal import Refusal
from campaigns.rules.results.report import Fate
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.rules.scenarios import shipped_scenarios
from campaigns.rules.seasons import CarryOver
from campaigns.rules.warlords.advancement import ITEMS
from tests.cast import Club, buy, grant, stamp
from tests.exports import exported
from tests.ledger.test_best_battles import count_best
from tests.seasons.steps import next_season
from tests.snapshots import built_once
from tests.trust.setting import give_setting
from tests.trust.world import START, undone

picks = st.integers(0, 999)
fates = st.tuples(*[st.sampled_from([None, *Fate])] * 2)
steps = st.sampled_from([4, 4, 4, 3, 2, 1])
after_recording = st.sampled_from(["confirm", "confirm", "strike", "wait"])


@built_once
def club_of_five():
    """With a map and factions. Cat's warlord was brought in from paper."""
    club = Club(rules=shipped_rules())
    dan = club.seat("Dan")
    give_setting(club)
    with writing(club.olive, organizer=True) as act:
        warlord = club.cat.seat.warlords.get()
        opening.open_line(act, warlord, OpeningPosition(replace(warlord.estate, esteem=1), 20, 12, wins=2, losses=1))
    return club, [club.olive, club.ann, club.bob, club.cat, dan]


class Seasons(RuleBasedStateMachine):
    """Each run is rolled back. A subclass says what must hold after every step."""

    def __init__(self):
        super().__init__()
        self.frames = ExitStack()
        self.frames.enter_context(undone())
        self.script = self.frames.enter_context(ambient.scripted(1, START))
        self.chance = self.script.chance
        self.club, self.players = club_of_five()

    @initialize(fates=fates)
    def play_a_first_round(self, fates):
        self.open_round("matched", "bye")
        self.play_two(0, (Fate.KILLED, fates[1]))
        self.pick_other_spoils(0)
        self.all_buy("esteem")

    def teardown(self):
        with self.frames:
            self.begin_the_next_season()

    def begin_the_next_season(self):
        """Each run ends so, with a correction to the old season afterwards."""
        following = next_season(self.club, self.chance.choice(get_args(CarryOver))).campaign
        before = exported(following)
        ending.reopen_campaign(by=self.club.olive)
        self.correct(self.chance.randrange(999), (None, None), as_debt=False, void=True)
        assert audit(self.club.campaign) == audit(following) == []
        assert exported(following) == before

    def battle(self, pick, **filters):
        self.script.now += timedelta(minutes=1)
        found = list(self.club.campaign.battles.filter(**filters).order_by("number"))
        return found[pick % len(found)] if found else None

    @rule(
        method=st.sampled_from(["matched", "random", "all-play-all"]),
        odd_one=st.sampled_from(["bye", "house", "allies"]),
    )
    def open_round(self, method, odd_one):
        campaign = self.club.campaign
        roll = roll_call(campaign)
        order = roll.propose(roll.active, method, self.chance)
        left = roll.seats_left_over(order)
        steward = (
            next(player.seat for player in self.players if player.seat not in left) if odd_one == "house" else None
        )
        due = Deadlines(self.script.now + timedelta(days=2), self.script.now + timedelta(days=5), 2)
        pairs = roll.seat_pairs(order)
        draw = publishing.Draw(pairs, left, steward)
        if odd_one == "allies" and pairs and len(left) == 1:
            draw = publishing.Draw(pairs[1:], two_against_one=[*left, *pairs[0]])
        scenario = self.chance.choice([None, None, None, None, *shipped_scenarios().values()])
        publishing.open_round(
            by=self.club.olive, number=number_to_pair(campaign), draw=draw, deadlines=due, scenario=scenario
        )

    @rule(pick=picks)
    def pick_other_spoils(self, pick):
        if battle := self.battle(-1 - pick % 2, status="confirmed"):
            play.pick_other_spoils(battle, self.chance)

    @rule(pick=picks, fief=st.integers(1, 20), as_castle=st.booleans(), faction=st.sampled_from([None, 1, 2]))
    def grant_land_and_change_sides(self, pick, fief, as_castle, faction):
        seat = self.players[pick % 5].seat
        place_players(by=self.club.olive, places={seat.number: faction})
        with suppress(Refusal):
            grant_fief(by=self.club.olive, number=fief, seat=seat, reason="A gift.", as_castle=as_castle)

    @rule(battles=st.integers(1, 3))
    def count_only_the_best(self, battles):
        with suppress(Refusal):
            count_best(self.club, battles)

    @rule(pick=picks, knights=st.integers(0, 4))
    def own_few_knights(self, pick, knights):
        player = self.players[pick % 5]
        warlord = self.club.warlord(player)
        with suppress(Refusal):
            editing.save_owned_stands(
                by=player, warlord=warlord, stands={"knights": knights}, version=warlord.owned_version
            )

    @rule(method=st.sampled_from(["matched", "random"]))
    def withdraw_and_pair_again(self, method):
        campaign = self.club.campaign
        with suppress(Refusal):
            published = published_pairings(campaign, latest_round(campaign))
            publishing.withdraw_round(by=self.club.olive, version=published.version)
            self.open_round(method, "bye")

    @rule(
        order=st.permutations(range(5)),
        sizes=st.sampled_from([(2, 1), (2, 2), (2, 3), (1, 4)]),
        fates=fates,
        steps=steps,
    )
    def fight_as_allies(self, order, sizes, fates, steps):
        seats = [self.players[index].seat for index in order]
        first, *first_allies = seats[: sizes[0]]
        second, *second_allies = seats[sizes[0] : sum(sizes)]
        with suppress(Refusal):
            setup.arrange_battle(
                by=self.club.olive, first=first, second=second, first_allies=first_allies, second_allies=second_allies
            )
            self.play_on(-1, fates, steps)

    @rule(order=st.permutations(range(5)), allies=st.integers(0, 2), fates=fates, then=after_recording)
    def record_a_game(self, order, allies, fates, then):
        recorder, *others = (self.players[index] for index in order)
        seats = [[recorder.seat], [other.seat for other in others[: 1 + allies]]]
        self.record(recorder, seats, fates, then)

    @rule(pick=picks, fates=fates, then=after_recording)
    def record_an_arranged_battle(self, pick, fates, then):
        if (battle := self.battle(pick, status="orders")) and not (fight := play.reloaded(battle)).has_steward:
            seats = [[participant.seat for participant in fight.on_side(side)] for side in (1, 0)]
            self.record(play.player_of(fight.participants[-1]), seats, fates, then, settles=battle.number)

    def record(self, recorder, seats, fates, then, settles=None):
        self.script.now += timedelta(minutes=1)
        with suppress(Refusal):
            battle = play.record(recorder, seats, self.chance, fates, settles)
            if then == "confirm":
                play.confirm(battle)
            elif then == "strike":
                recording.strike_record(by=recorder, battle=battle)

    @rule(pick=picks)
    def drop_an_ally(self, pick):
        battle = self.battle(pick, status="orders", participants__index=2)
        if battle and (droppable := play.reloaded(battle).droppable):
            leaving = droppable[pick % len(droppable)]
            setup.drop_warlord(by=self.club.olive, participant=leaving, reason="Ill.", version=stamp(battle))

    @rule(order=st.permutations(range(5)), fates=fates, steps=steps)
    def meet_on_club_night(self, order, fates, steps):
        asker, rival = (self.players[index] for index in order[:2])
        with suppress(Refusal):
            pickups.play_now(by=asker, rival=rival.seat)
            pickups.play_now(by=rival, rival=asker.seat)
            self.play_on(-1, fates, steps)

    @rule(purse=st.integers(0, 30), esteem=st.integers(0, 2), as_debt=st.booleans())
    def correct_the_opening(self, purse, esteem, as_debt):
        seat = self.club.cat.seat
        old = opening_entry(seat)
        position = replace(old.opening, purse=purse, estate=replace(old.opening.estate, esteem=esteem))
        with suppress(Refusal):
            opening.correct_opening(
                by=self.club.olive,
                seat=seat,
                position=position,
                reason="Misread.",
                version=str(old.pk),
                as_debt=as_debt,
            )

    @rule(pick=picks, fates=fates, steps=steps)
    def play_on(self, pick, fates, steps):
        battle = self.battle(pick, status__in=UNSETTLED)
        with suppress(Refusal):
            for _ in range(steps + battle.participants.count() - 2 if battle else 0):
                fight = play.reloaded(battle)
                if fight.battle.status == "challenge":
                    for invited in fight.yet_to_accept:
                        setup.answer_challenge(by=play.player_of(invited), battle=battle, accept=True)
                elif fight.battle.status == "orders":
                    play.give_next_orders(battle, self.chance)
                elif fight.battle.status == "revealed":
                    play.report(battle, self.chance, fates)
                else:
                    play.confirm(battle)

    @rule(pick=picks, fates=fates)
    def play_two(self, pick, fates):
        self.play_on(0, fates, 4)
        self.play_on(pick, fates[::-1], 4)

    @rule(item=st.sampled_from(ITEMS))
    def all_buy(self, item):
        for player in self.players:
            with suppress(Refusal):
                buy(self.club, player, item)

    @rule(
        pick=picks,
        honor=st.sampled_from([30, 6, -4, -25]),
        purse=st.sampled_from([None, None, 0, 9]),
        as_debt=st.booleans(),
    )
    def adjust(self, pick, honor, purse, as_debt):
        with suppress(Refusal):
            grant(self.club, self.players[pick % 5], honor, purse=purse, as_debt=as_debt)

    @rule(pick=picks, fates=fates, as_debt=st.booleans(), void=st.booleans())
    def correct(self, pick, fates, as_debt, void):
        if battle := self.battle(pick, settled_at__isnull=False, revealed_at__isnull=False):
            fight = play.reloaded(battle)
            said = {
                "by": self.club.olive,
                "battle": battle,
                "reason": "Wrong.",
                "version": stamp(battle),
                "as_debt": as_debt,
            }
            with suppress(Refusal):
                if void:
                    corrections.void_result(**said)
                else:
                    corrections.amend_result(
                        report=play.likely_report(fight.rules, fight.fielded(), self.chance, fates), **said
                    )

    @rule(pick=picks, winner=st.sampled_from([None, 0, 1]))
    def settle_unfought(self, pick, winner):
        if battle := self.battle(pick, status__in=UNSETTLED):
            said = {"by": self.club.olive, "battle": battle, "reason": "Absent.", "version": stamp(battle)}
            setup.call_off(**said) if winner is None else setup.award_forfeit(winner=winner, **said)

    @rule(pick=picks, status=st.sampled_from(["active", "resting", "retired"]))
    def come_and_go(self, pick, status):
        set_status(by=self.club.olive, seat=self.players[pick % 5].seat, status=Seat.Status(status))

    @rule()
    def three_days_pass(self):
        end = self.script.now + timedelta(days=3)
        waking = self.club.campaign.battles.filter(wake_at__lte=end).order_by("wake_at")
        for moment in [*waking.values_list("wake_at", flat=True), end, end]:
            self.script.now = max(self.script.now, moment)
            expiry.fire_due()
        assert not self.club.campaign.battles.filter(wake_at__lte=self.script.now).exists()
