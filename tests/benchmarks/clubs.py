"""The campaigns that are timed, and quick copies of them."""

from dataclasses import dataclass
from itertools import count

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Max

from campaigns.actions.orders import commands
from campaigns.actions.seats import links
from campaigns.management.demo import play
from campaigns.management.demo.season import play_demo
from campaigns.models import Campaign, Link, Notice, Rulebook, Seat, User
from campaigns.queries.battles.fights import fights
from campaigns.queries.orders.envelopes import own_envelope
from campaigns.rules.orders import fill
from tests.trust.routes import urls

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


class BenchClub:
    """The demo's campaign with every seat claimed. Its last round has a battle at each stage."""

    def __init__(self, players, rounds, seed):
        before = self._last_ids()
        founder = links.guest_account()
        self.campaign = play_demo(players=players, rounds=rounds, seed=seed, name=f"Club {founder.pk}", founder=founder)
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
        self.ids = {model: (before[model] + 1, last) for model, last in self._last_ids().items()}

    def _scene(self, name, user, participant):
        head = participant.seat.warlords.get(heads_line=True)
        battle = play.reloaded(participant.battle).battle
        return Scene(
            name, user, urls(self.campaign.slug, battle, {}, participant.seat.number, participant.index, head.number)
        )

    @staticmethod
    def _last_ids():
        return {m: m.objects.aggregate(last=Max("pk", default=0))["last"] for m in MODELS}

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
    return f"n || '-' || substr({column}, 1, 24)" if field.name in ("slug", "stamp") else column


def settle_database():
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)")
