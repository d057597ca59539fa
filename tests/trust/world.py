"""A campaign with some history, and one battle that is taken stage by stage to its result."""

from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from django.db import connection, transaction
from django.test import Client

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.accounts import calendar_link
from campaigns.actions.battles import setup
from campaigns.actions.dba import rulings
from campaigns.actions.deadlines import scheduling
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.actions.history import posts
from campaigns.actions.orders import commands
from campaigns.actions.scenarios.staging import set_battle_scenario
from campaigns.actions.seats import links, status
from campaigns.actions.table_mode import taps
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import reloaded
from campaigns.models import Levy, Picture, Seat, User
from campaigns.paths import path_to
from campaigns.rules.orders.army import Hidden, Orders
from campaigns.rules.table_mode.buttons import PlaceAmbush
from tests.cast import FRENCH_AMBUSH, Club, grant, outcome, signed_in, stamp
from tests.pages import submissions
from tests.photos import samples as photo_samples
from tests.snapshots import built_once
from tests.solo.cast import Loner
from tests.trust.routes import PHOTO_KEY, urls
from tests.trust.setting import SCENARIO, give_setting

START = datetime(2027, 1, 1, 12, tzinfo=UTC)
STAGES = ("challenge", "unrolled", "drafted", "sealed", "revealed", "reported", "disputed", "confirmed")


@dataclass(frozen=True)
class Secrets:
    """All that Ann knows and no one else may."""

    dice: tuple = (5, 5, 4)
    orders: Orders = FRENCH_AMBUSH
    roster: tuple = (("knights", 3),)
    place: tuple = ("light", "The orchard")
    owned: tuple = ()


OTHER_ORDERS = Orders(
    "raid", {"warlord": 1, "hero": 2, "knights": 5, "archers": 3}, {"knights": 2}, (Hidden("archers", 3),)
)
ANOTHER_AMBUSH = Secrets(orders=replace(FRENCH_AMBUSH, ambushes=(Hidden("knights", 4),)), place=("slope", "Far off"))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def same_chance_afterwards():
    state = ambient.chance().getstate()
    yield
    ambient.chance().setstate(state)


@contextmanager
def campaign_writes():
    """Collects the statements that change a campaign."""
    writes = []

    def watch(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and '"campaigns_' in sql.split(" WHERE ")[0]:
            writes.append(sql[:60])
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        yield writes


def send_keeping_cookies(client, method, url, data=None, **headers):
    """`data` is a dict, or what `Submission.encoded` gives."""
    encoding = {"content_type": "application/x-www-form-urlencoded"} if isinstance(data, str) else {}
    cookies = type(client.cookies)(client.cookies)
    try:
        return getattr(client, method.lower())(url, {} if data is None else data, headers=headers, **encoding)
    finally:
        client.cookies = cookies


class World:
    has_own_map = True

    def __init__(self, secrets, *, public, organizer_opposes=False):
        vars(self).update(vars(self._with_a_past(public, organizer_opposes)))
        self.secrets = secrets
        club = self.club
        editing.save_roster(by=club.ann, warlord=club.warlord(club.ann), stands=dict(secrets.roster))
        warlord = club.warlord(club.ann)
        editing.save_owned_stands(
            by=club.ann, warlord=warlord, stands=dict(secrets.owned), version=warlord.owned_version
        )
        self.battle = self._challenged(club)
        set_battle_scenario(by=club.olive, battle=self.battle, scenario=SCENARIO, attacker=1)

    @classmethod
    @built_once
    def _with_a_past(cls, public, organizer_opposes):
        """All that comes before Ann's secrets."""
        world = cls.__new__(cls)
        world.club = club = Club(public=public, challenges=1)
        gone = club.seat("Dan")
        world.opponent = club.olive if organizer_opposes else club.bob
        give_setting(club, on_picture=cls.has_own_map)
        earlier = club.fight(club.ann, club.cat).battle
        world.spoils_urls = [
            path_to(name, club.campaign.slug, earlier.number) for name in ("battle", "exchange_spoils")
        ]
        posts.write_report(by=club.ann, battle=earlier, title="At the ford", text="We *won*.")
        posts.write_biography(by=club.ann, warlord=club.warlord(club.ann), text="Bold.", version=posts.version_of(""))
        photo = photo_samples.post(club.ann, "The ford", of=earlier)
        Picture.objects.filter(photo=photo).update(key=PHOTO_KEY)
        rulings.add_ruling(by=club.olive, title="Cocked dice", text="Roll again.")
        grant(club, club.ann, 40)
        outsider = Viewer(club.campaign, User.objects.create_user("outsider"))
        people = {"outsider": outsider, "removed": gone} | world._members(club)
        world.clients = {"visitor": Client()} | {who: signed_in(viewer) for who, viewer in people.items()}
        status.set_status(by=club.olive, seat=gone.seat, status=Seat.Status.REMOVED)
        world.tokens = {
            "link": links.open_joining(by=club.olive),
            "calendar_feed": calendar_link.new_feed(by=world.opponent),
        }
        return world

    def _members(self, club):
        return {"owner": club.ann, "opponent": self.opponent, "third": club.cat, "organizer": club.olive}

    def _challenged(self, club):
        return setup.challenge(by=club.ann, rival=self.opponent.seat)

    def own_place(self, who):
        """His own seat and index, as `urls` takes them, if he fights beside or against Ann."""
        return {"seat": self.opponent.seat.number, "index": 1} if who == "opponent" else {}

    def stages(self, script):
        """Yields the name of each stage, having brought the battle to it."""
        for number, stage in enumerate(STAGES):
            script.chance.seed(number)
            getattr(self, f"_{stage}")(self.club, self.battle)
            yield stage

    def _challenge(self, club, battle):
        assert reloaded(battle).battle.status == "challenge"

    def _unrolled(self, club, battle):
        setup.answer_challenge(by=self.opponent, battle=battle, accept=True)
        due = Deadlines(play_due=ambient.now() + timedelta(days=9), confirm_days=2)
        scheduling.set_deadlines(by=club.olive, battle=battle, deadlines=due, version=stamp(battle))
        club.roll(battle, 1, [3, 3, 3])

    def _drafted(self, club, battle):
        if self.secrets.dice:
            club.roll(battle, 0, self.secrets.dice)
            commands.save_draft(
                by=club.ann, participant=reloaded(battle).participants[0], orders=self.secrets.orders, version=0
            )

    def _sealed(self, club, battle):
        club.seal(battle, 0, self.secrets.orders)

    def _revealed(self, club, battle):
        club.seal(battle, 1)
        taps.press(by=club.ann, battle=battle, presses=[("place", PlaceAmbush(0, 1, *self.secrets.place))])

    def _reported(self, club, battle):
        club.report(battle)

    def _disputed(self, club, battle):
        club.report(battle, outcome(turns=6), index=1, revision=1)

    def _confirmed(self, club, battle):
        club.confirm(battle, 0, revision=2)

    def urls(self, **options):
        return urls(self.battle.campaign.slug, reloaded(self.battle).battle, self.tokens, **options)

    def send(self, who, method, url, data=None, **headers):
        """A request that leaves nothing behind: in the database, in the browser, or in the run of the dice."""
        with undone(), same_chance_afterwards():
            return self.send_for_good(who, method, url, data, **headers)

    def send_for_good(self, who, method, url, data=None, **headers):
        """What it writes stays, but the browser's cookies are as they were."""
        return send_keeping_cookies(self.clients[who], method, url, data, **headers)

    def forms(self, who, url):
        """Every form that this person is offered there."""
        return forms_in(self.send(who, "GET", url), url)


class AlliedWorld(World):
    """Ann, index 0, and her ally, 1, fight the opponent, 2. The organizer is the one or the other."""

    has_own_map = False

    @property
    def ally(self):
        return self.club.bob if self.opponent is self.club.olive else self.club.olive

    def _members(self, club):
        return super()._members(club) | {"ally": self.ally}

    def _challenged(self, club):
        return setup.challenge(by=club.ann, rival=self.opponent.seat, own_allies=[self.ally.seat])

    def own_place(self, who):
        places = {"ally": (self.ally, 1), "opponent": (self.opponent, 2)}
        viewer, index = places.get(who, (self.club.ann, 0))
        return {"seat": viewer.seat.number, "index": index}

    def _unrolled(self, club, battle):
        setup.answer_challenge(by=self.ally, battle=battle, accept=True)
        super()._unrolled(club, battle)
        club.roll(battle, 2, [3, 3, 3])

    def _revealed(self, club, battle):
        club.seal(battle, 2)
        super()._revealed(club, battle)

    def _reported(self, club, battle):
        club.report(battle, _allied_outcome(turns=5))

    def _disputed(self, club, battle):
        club.report(battle, _allied_outcome(turns=6), index=2, revision=1)


class SoloWorld(World):
    """A solo player who has rolled, so that his rival has sealed. `luck` decides the rival's levy and orders."""

    def __init__(self, luck, script):
        loner = Loner.starting()
        self.clients, self.tokens, self.spoils_urls = {"organizer": loner.client}, {}, []
        Levy.objects.filter(warlord__seat__is_rival=True, spent=False).update(seed=f"{luck:032x}")
        script.chance.seed(luck)
        self.battle = loner.first
        commands.roll_levy(by=loner.viewer, participant=reloaded(self.battle).participants[0])

    def own_place(self, who):
        return {"seat": 1, "index": 1}


def _allied_outcome(turns):
    return outcome(turns=turns, fates=("field", "field", "withdrew"), deeds=({}, {}, {}))


def is_page(response):
    return response.status_code == 200 and response["Content-Type"].startswith("text/html")


def forms_in(response, url):
    return submissions(response.text, url) if is_page(response) else []
