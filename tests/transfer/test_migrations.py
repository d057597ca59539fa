"""Rows as the first release wrote them, carried through every migration."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaigns.management import database
from campaigns.models import Ambush, Envelope, Mustering, Participant
from tests.transfer.seasons import START

pytestmark = pytest.mark.drill

PROFILE = dict.fromkeys(("esteem", "combat", "initiative", "personal_combat"), 0)
PROFILE |= {"rank": 3, "motivation": "heroic", "domain": "welsh"}

SEALED = ("orders", "Amaury sealed his orders.")
SEALED_AGAIN = ("orders", "Amaury sealed new orders (sealed on a shared device).")
PLACED = ("orders", "Amaury sealed the place for ambush 1.")
REISSUED = ("people", "Olive reissued the seat of Ann. Its last holder no longer has it.")
REMOVED = ("people", "Ann was removed from the campaign, on the word of Olive.")
DELETED = ("people", "Ann deleted his account. His seat is unclaimed.")


def migrate(*target):
    executor = MigrationExecutor(connection)
    return executor.migrate(list(target) or executor.loader.graph.leaf_nodes()).apps


class FirstRelease:
    """Each `duel` is in a campaign of its own, whose slug is its name."""

    def __init__(self):
        self.apps = migrate(("campaigns", "0001_initial"))
        self.rulebook = self.create("Rulebook", digest="0", text="{}")

    def create(self, model, **fields):
        return self.apps.get_model("campaigns", model).objects.create(**fields)

    def duel(self, name, *, story=(), tenure=1, battle=None, first=None, second=None):
        """Returns the first warlord's row. `story` is the chronicle about him, a year apart."""
        campaign = self.create("Campaign", slug=name, rulebook=self.rulebook, founded_at=START)
        round_ = self.create("Round", campaign=campaign, number=1, opened_at=START)
        row = self.create("Battle", campaign=campaign, round=round_, number=1, **battle or {})
        sides = []
        for index, fields in enumerate((first or {}, second or {})):
            seat = self.create("Seat", campaign=campaign, number=index + 1, tenure=tenure)
            warlord = self.create("Warlord", campaign=campaign, seat=seat, number=index + 1, first_rank=3, rank=3)
            sides.append(self.create("Side", battle=row, index=index, seat=seat, warlord=warlord, **fields))
        for years, (kind, text) in enumerate(story):
            about = {"seat": sides[0].seat, "battle": row if kind == "orders" else None}
            at = START.replace(year=START.year + years)
            self.create("ChronicleEntry", campaign=campaign, kind=kind, text=text, at=at, **about)
        return sides[0]


@pytest.fixture
def old(transactional_db):
    yield FirstRelease()
    migrate()


def participants(name):
    return Participant.objects.filter(battle__campaign__slug=name).order_by("index")


def test_an_ambush_stays_open_only_to_the_holder_who_sealed_it(old):
    cases = {
        "first-holder": (1, [SEALED, PLACED], (1, 1)),
        "reissued": (2, [SEALED, PLACED, REISSUED], (1, 1)),
        "removed": (2, [SEALED, PLACED, REMOVED], (1, 1)),
        "deleted": (2, [SEALED, PLACED, DELETED], (1, 1)),
        "sealed-by-the-second": (2, [REISSUED, SEALED, PLACED], (2, 2)),
        "placed-by-the-second": (2, [SEALED, REISSUED, PLACED], (1, 2)),
    }
    for name, (tenure, story, _) in cases.items():
        old.create("Ambush", side=old.duel(name, story=story, tenure=tenure), number=1, place_fingerprint="0")
    migrate()
    for name, (_, _, tenures) in cases.items():
        ambush = Ambush.objects.get(participant__in=participants(name))
        assert (ambush.tenure, ambush.place_tenure) == tenures, name


def test_duels_gain_sides_captors_and_seal_times_and_their_rolls_leave_the_public_table(old):
    rolled = {"mustered": True, "profile": PROFILE}
    sealed = old.duel("sealed", story=[SEALED, SEALED_AGAIN], first=rolled | {"fingerprint": "0"})
    old.create("Envelope", side=sealed, points=1400)
    old.duel("called-off", battle={"status": "called-off"}, first={"profile": PROFILE})
    old.duel(
        "fought",
        battle={"status": "confirmed", "revealed_at": START},
        first={"profile": PROFILE, "fate": "captured"},
        second={"profile": PROFILE, "fate": "field"},
    )
    database.migrate()

    assert list(participants("fought").values_list("side", "captor", "fought_as")) == [
        (0, 1, PROFILE),
        (1, None, PROFILE),
    ]
    assert [each.sealed_at for each in participants("sealed")] == [START.replace(year=START.year + 1), None]
    assert not Participant.objects.filter(battle__revealed_at=None, fought_as__isnull=False).exists()
    assert Envelope.objects.get().mustered_as == PROFILE
    assert list(Mustering.objects.order_by("pk").values_list("warlord__campaign__slug", "is_current")) == [
        ("sealed", True),
        ("called-off", False),
        ("fought", False),
        ("fought", False),
    ]
