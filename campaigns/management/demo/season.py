"""The demo's season: finished rounds with every kind of battle and a correction, then one in full swing."""

from dataclasses import replace
from datetime import timedelta
from itertools import cycle, islice

from django.db import transaction

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.battles import setup
from campaigns.actions.campaign.lifecycle import found_campaign
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.actions.ledger import corrections
from campaigns.actions.rounds import publishing
from campaigns.actions.seats.players import add_players
from campaigns.actions.warlords import editing
from campaigns.management.demo import album, play, setting, stories
from campaigns.management.demo.cast import cast
from campaigns.models import Battle, Campaign, Seat, User
from campaigns.queries.battles.fights import results
from campaigns.queries.rounds.roll_call import roll_call
from campaigns.rules.deadlines import put_off
from campaigns.rules.results.report import Fate

# How far each battle of the last round has come: revealed, one seal, reported, confirmed, untouched.
_STEPS_UNDER_WAY = (2, 1, 3, 4, 0)


class DemoSeason:
    def __init__(
        self, script: ambient.Script, players: int, name: str, founder: User | None, *, photos: bool = False
    ) -> None:
        self.posts_photos = photos
        self.script = script
        self.chance = script.chance
        people = list(islice(cast(), players))
        organizer, *invited = (person.player for person in people)
        settings = CampaignSettings(name, public=True, time_zone="Europe/London", challenges=1)
        self.organizer = found_campaign(user=founder, settings=settings, founder=organizer)
        self.campaign = self.organizer.campaign
        others = add_players(by=self.organizer, names=invited)
        self.seats = [self.organizer.member(), *others]
        for seat, person in zip(self.seats, people, strict=True):
            self.wait(hours=2 / players)
            motivation = self.chance.choice(self.campaign.rules.motivations).key
            editing.create_warlord(
                by=self.player(seat),
                seat=seat,
                name=person.warlord,
                motivation=motivation,
                domain=person.domain,
                pronoun=person.pronoun,
            )

    def player(self, seat: Seat) -> Viewer:
        return Viewer(self.campaign, seat.user, seat)

    def wait(self, **time: float) -> None:
        self.script.now += timedelta(**time)

    def open_round(self) -> list[Battle]:
        self.campaign.refresh_from_db()
        roll = roll_call(self.campaign)
        order = roll.propose(roll.active, "matched", self.chance)
        left_over = roll.seats_left_over(order)
        number = self.campaign.round_number + 1
        steward = next(seat for seat in self.seats if seat not in left_over) if number == 2 else None
        evening = put_off(self.script.now, 6, self.campaign.zone).replace(hour=22, minute=0, second=0, microsecond=0)
        draw = publishing.Draw(roll.seat_pairs(order), left_over, steward)
        due = Deadlines(play_due=evening)
        name, scenario = setting.story_of(number)
        opened = publishing.open_round(
            by=self.organizer, number=number, draw=draw, deadlines=due, name=name, scenario=scenario
        )
        return list(opened.battles.order_by("number"))

    def fight(self, battle: Battle, steps: int, gap: float, fate: Fate | None = None) -> None:
        """Take a duel through so many of its four steps: two seals, the report and the confirmation."""
        for index in range(min(steps, 2)):
            self.wait(hours=gap)
            if not play.reloaded(battle).participants[index].is_sealed:
                play.give_next_orders(battle, self.chance)
        if steps > 2:
            self.wait(hours=gap)
            play.report(battle, self.chance, (None, fate))
        if steps > 3:
            self.wait(hours=gap)
            play.confirm(battle)

    def arrange_alliance(self) -> Battle:
        first, second, first_ally, second_ally = self.seats[-4:]
        return setup.arrange_battle(
            by=self.organizer, first=first, second=second, first_allies=[first_ally], second_allies=[second_ally]
        )

    def fight_as_allies(self, battle: Battle) -> None:
        while not play.reloaded(battle).battle.is_revealed:
            self.wait(hours=1)
            play.give_next_orders(battle, self.chance)
        self.wait(hours=3)
        play.report(battle, self.chance)
        play.confirm(battle)

    def play_round(self, number: int) -> None:
        began = self.script.now
        battles = self.open_round()
        allied = self.arrange_alliance() if number == 3 and len(self.seats) >= 4 else None
        for battle in battles:
            fate = {1: Fate.CAPTURED, 3: Fate.KILLED}.get(number) if battle is battles[0] else None
            self.fight(battle, 4, 30 / len(battles), fate)
        if allied:
            self.fight_as_allies(allied)
        if number == 3:
            self.wait(hours=2)
            play.confirm(play.record(self.player(self.seats[-1]), [self.seats[-1:], self.seats[:1]], self.chance))
        if number == 2:
            self.correct(battles[0])
            stories.raise_the_ransom(self.organizer)
        if number == 4:
            self.exchange_once(battles)
        if number == 1:
            stories.tell_of(battles[0])
        if self.posts_photos:
            album.post_battle_photo(battles[0], number)
        for seat in self.seats:
            play.spend(self.player(seat), self.chance)
        self.script.now = began + timedelta(weeks=1)

    def exchange_once(self, battles: list[Battle]) -> None:
        for battle in battles:
            if play.pick_other_spoils(battle, self.chance):
                return

    def correct(self, battle: Battle) -> None:
        fight = play.reloaded(battle)
        report = results(fight)[-1].report
        first, second = report.accounts
        deeds = {**first.deeds, "camps": 0 if first.deeds.get("camps") else 1}
        amended = replace(report, accounts=(replace(first, deeds=deeds), second))
        reason = "The sacked camps were miscounted."
        corrections.amend_result(
            by=self.organizer, battle=battle, report=amended, reason=reason, version=fight.battle.stamp
        )


def play_demo(
    *,
    players: int,
    rounds: int,
    seed: int,
    name: str = "The War of the Marches",
    founder: User | None = None,
    photos: bool = False,
) -> Campaign:
    """Play `rounds` rounds, and leave the next under way. With no `founder`, no one can sign in to it.

    To draw its `photos` takes a few seconds.
    """
    start = ambient.now() - timedelta(weeks=rounds, days=1)
    with transaction.atomic(), ambient.scripted(seed, start) as script:
        demo = DemoSeason(script, players, name, founder, photos=photos)
        setting.set_the_scene(demo.organizer, demo.seats, seed)
        everyone = [demo.player(seat) for seat in demo.seats]
        stories.introduce(demo.organizer, everyone)
        if photos:
            album.post_first_photos(demo.organizer, everyone)
        for number in range(1, rounds + 1):
            demo.play_round(number)
        battles = demo.open_round()
        for battle, steps in zip(battles, cycle(_STEPS_UNDER_WAY)):
            demo.fight(battle, steps, 4 / len(battles))
        stories.begin_at_the_table(battles[0])
        stories.announce(demo.organizer, rounds + 1)
    demo.campaign.refresh_from_db()
    return demo.campaign
