"""The campaigns that are timed, and quick copies of them."""

from dataclasses import dataclass
from itertools import count

from django.apps import apps
from django.db import connection, transaction
from django.db.models import BinaryField, Max

from campaigns import ambient
from campaigns.actions.campaign.solo import start_solo
from campaigns.actions.orders import commands
from campaigns.actions.seats import links
from campaigns.management.demo import play
from campaigns.management.demo.season import play_demo
from campaigns.models import Campaign, Link, Notice, Rulebook, Seat, User
from campaigns.paths import path_to
from campaigns.queries.battles.fights import fights
from campaigns.queries.orders.envelopes import own_envelope
from campaigns.rules.orders import fill
from tests.trust.routes import PHOTO_KEY, urls

_NOT_COPIED = (User, Rulebook, Link, Notice)
MODELS = [model for model in apps.get_app_config("campaigns").get_models() if model not in _NOT_COPIED]
# A copy's ids are those of its original less a multiple of this: below zero, where no sequence goes.
STRIDE = 10**7
_copies = count(1)


@dataclass
class Scene:
    """One person, and the battle that he is looking at."""

    name: str
    user: User
    addresses: dict


class Copyable:
    """A `campaign`, its `scenes`, and the first and last `ids` of its rows in each table."""

    def copy(self, times=1, *, seated=True):
        """Copy every row in SQL, which takes a thousand clubs seconds where playing them takes an hour."""
        numbers = [next(_copies) for _ in range(times)]
        series = f"WITH RECURSIVE c(n) AS (SELECT {numbers[0]} UNION ALL SELECT n + 1 FROM c WHERE n < {numbers[-1]})"
        with transaction.atomic(), connection.cursor() as cursor:
            for model, (first, last) in self.ids.items():
                fields = model._meta.concrete_fields
                names = ", ".join(f'"{field.column}"' for field in fields)
                values = ", ".join(_copied(field, seated) for field in fields)
                table = model._meta.db_table
                source = f"SELECT {values} FROM c, {table} WHERE id BETWEEN {first} AND {last} ORDER BY n, id"
                cursor.execute(f"{series} INSERT INTO {table} ({names}) {source}")
        return Campaign.objects.get(pk=self.campaign.pk - numbers[-1] * STRIDE)


class BenchClub(Copyable):
    """The demo's campaign with every seat claimed. Its last round has a battle at each stage."""

    def __init__(self, players, rounds, seed):
        before = _last_ids()
        founder = links.guest_account()
        name = f"Club {founder.pk}"
        self.campaign = play_demo(players=players, rounds=rounds, seed=seed, name=name, founder=founder, photos=True)
        self.photo_key = self.campaign.photos.exclude(battle=None).earliest("pk").picture.key
        for seat in Seat.objects.filter(campaign=self.campaign, user=None, is_house=False):
            Seat.objects.filter(pk=seat.pk).update(user=links.guest_account())
        revealed, sealed, reported, fought, fresh = fights(self.campaign, round__number=rounds + 1)[:5]
        for participant in (fresh.participants[0], sealed.participants[1]):
            commands.roll_levy(by=play.player_of(participant), participant=participant)
            _draft_a_full_raid(play.reloaded(participant.battle), participant.index)
        played = [
            ("to roll", fresh.participants[1]),
            ("rolled", fresh.participants[0]),
            ("last to seal", sealed.participants[1]),
            ("sealed", sealed.participants[0]),
            ("revealed", revealed.participants[0]),
            ("to confirm", reported.participants[1]),
            ("fought", fought.participants[0]),
            ("allied", next(fight for fight in fights(self.campaign) if not fight.is_duel).participants[0]),
            ("recorded", fights(self.campaign, played_on__isnull=False)[0].participants[0]),
        ]
        self.scenes = [self._scene(name, participant.seat.user, participant) for name, participant in played]
        ruled = [next(s for s in fight.participants if s.seat.user != founder) for fight in (fought, revealed)]
        self.scenes += [self._scene("organizer", founder, participant) for participant in ruled]
        staging = path_to("battle_scenario", self.campaign.slug, fresh.battle.number)
        self.scenes[-1].addresses["battle_scenario"] = staging
        self.ids = _ids_since(before)

    def _scene(self, name, user, participant):
        head = participant.seat.warlords.get(heads_line=True)
        battle = play.reloaded(participant.battle).battle
        slug = self.campaign.slug
        addresses = urls(slug, battle, {}, participant.seat.number, participant.index, head.number)
        addresses = {route: url.replace(PHOTO_KEY, self.photo_key) for route, url in addresses.items()}
        finished_round = self.campaign.round_number - 1
        addresses |= {
            "dispatch, finished round": path_to("dispatch", slug, finished_round),
            "dispatch_picture": path_to("dispatch_picture", slug, finished_round),
            "battle_picture": path_to("battle_picture", slug, 1),
            "picture": path_to("picture", slug, self.photo_key, "small"),
            # No one may replace the founder, who has the first seat.
            "reissue": path_to("reissue", slug, 2),
        }
        # No domain has been retired, so this page would only refuse.
        del addresses["restore_domain"]
        return Scene(name, user, addresses)


class BenchSolo(Copyable):
    """A solo campaign whose first battle has been fought, so that it offers the next."""

    ROUTES = ("campaign", "map", "battle", "victory", "rival_domains")

    def __init__(self, seed):
        before = _last_ids()
        with ambient.scripted(seed, ambient.now()) as script:
            user, battle = start_solo(user=None, name="Sir Tristan", motivation="heroic", domain="welsh")
            while not play.reloaded(battle).battle.is_revealed:
                play.give_next_orders(battle, script.chance)
            play.report(battle, script.chance)
            play.confirm(battle)
        self.campaign = battle.campaign
        addresses = urls(self.campaign.slug, battle, {}, seat=1)
        self.scenes = [Scene("fought", user, {route: addresses[route] for route in self.ROUTES})]
        self.ids = _ids_since(before)


def _last_ids():
    return {model: model.objects.aggregate(last=Max("pk", default=0))["last"] for model in MODELS}


def _ids_since(before):
    return {model: (before[model] + 1, last) for model, last in _last_ids().items()}


def _draft_a_full_raid(fight, index):
    participant = fight.participants[index]
    player = play.player_of(participant)
    terms = own_envelope(player, fight, participant).muster.terms("raid")
    commands.save_draft(by=player, participant=participant, orders=fill.fill(terms, fill.start(terms, {})), version=0)


def _copied(field, seated):
    column = f'"{field.column}"'
    if field.primary_key or field.related_model in MODELS:
        return f"{column} - CAST(n AS BIGINT) * {STRIDE}"
    if field.related_model is User and field.null and not seated:
        return "NULL"
    if isinstance(field, BinaryField) and not seated:
        # No one looks at their pictures, which would fill the disk.
        return f"substr({column}, 1, 1)"
    return f"n || '-' || substr({column}, 1, 24)" if field.name in ("slug", "stamp") else column


def settle_database():
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)")
