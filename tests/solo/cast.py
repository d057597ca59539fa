"""A solo player, set up through the real actions on a plain realm."""

from campaigns.access import Viewer
from campaigns.actions.campaign.solo import start_solo
from campaigns.actions.orders import commands
from campaigns.actions.realm import holdings
from campaigns.actions.results import reporting
from campaigns.actions.solo.battles import next_battle
from campaigns.actions.transaction import writing
from campaigns.management.demo.play import reloaded
from campaigns.models import Campaign, LandEvent
from campaigns.queries.solo.contest import Contest
from tests.cast import FRENCH_PROBE, FRENCH_RAID, Club, outcome, signed_in


class Loner:
    def __init__(self, seat):
        self.seat = seat
        self.first = seat.campaign.battles.get(number=1)
        self.url = seat.campaign.get_absolute_url()
        self.client = signed_in(seat)

    @classmethod
    def starting(cls, **choices):
        user, battle = start_solo(user=None, name="Tristan", motivation="heroic", domain="feudal-french", **choices)
        return cls(battle.campaign.seats.get(user=user))

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.seat.campaign_id)

    @property
    def viewer(self):
        return Viewer(self.campaign, self.seat.user, self.seat)

    @property
    def contest(self):
        return Contest(self.campaign)

    def reveal(self, battle, orders=FRENCH_RAID):
        if orders is FRENCH_PROBE:
            Club.roll(None, battle, 0, dice=(5, 5, 5))
        own = reloaded(battle).participants[0]
        commands.roll_levy(by=self.viewer, participant=own)
        commands.seal_orders(by=self.viewer, participant=own, orders=orders, version=0)

    def fight(self, battle, report=None, orders=FRENCH_RAID):
        self.reveal(battle, orders)
        reporting.report_result(by=self.viewer, battle=battle, report=report or outcome(), revision=0)
        return reloaded(battle)

    def next_battle(self, rival=None):
        return next_battle(by=self.viewer, rival=rival)

    def bring_near_victory(self, seat, short=1):
        contest = self.contest
        wanted = contest.goal - short - len(contest.realm.land.fiefs_of(seat.number))
        with writing(self.viewer) as act:
            for fief in contest.realm.land.fiefs_of(None)[:wanted]:
                holdings.enter(act, contest.realm, LandEvent(kind=LandEvent.Kind.GRANT, seat=seat, fief=fief))
