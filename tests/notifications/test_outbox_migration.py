import pytest

from campaigns.management import database
from campaigns.models import Notice
from tests.transfer.seasons import START
from tests.transfer.test_migrations import FirstRelease, migrate

pytestmark = pytest.mark.drill


def test_waiting_mail_survives_the_migrations_both_ways(transactional_db):
    try:
        old = FirstRelease()
        side = old.duel("waiting")
        old.create("Mail", seat=side.seat, battle=side.battle, kind="orders", attempts=3, due_at=START)
        migrate()
        notice = Notice.objects.get()
        assert (notice.campaign.slug, notice.channel, notice.kind, notice.values) == ("waiting", "mail", "orders", {})
        assert (notice.seat_id, notice.battle_id, notice.attempts) == (side.seat_id, side.battle_id, 3)

        Notice.objects.create(campaign=notice.campaign, channel="crier", kind="feast", due_at=START)
        earlier = migrate(("campaigns", "0019_no_stored_sentences"))
        assert [row.kind for row in earlier.get_model("campaigns", "Mail").objects.all()] == ["orders"]
    finally:
        migrate()


def test_they_also_run_in_one_transaction_as_an_upgrade_runs_them(transactional_db):
    try:
        old = FirstRelease()
        side = old.duel("upgraded")
        earlier = migrate(("campaigns", "0019_no_stored_sentences"))
        mail = earlier.get_model("campaigns", "Mail")
        mail.objects.create(seat_id=side.seat_id, battle_id=side.battle_id, kind="orders", due_at=START)
        database.migrate()
        assert Notice.objects.get().campaign.slug == "upgraded"
    finally:
        migrate()
