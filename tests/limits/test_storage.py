import json
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.cache import caches
from django.db import connection

from campaigns import ambient
from campaigns.actions.campaign import ending, hidden, lifecycle
from campaigns.actions.campaign.lifecycle import delete_campaign, found_campaign
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.actions.dba import rulings
from campaigns.actions.history import posts
from campaigns.actions.rulebooks import revise_rules
from campaigns.actions.transfer import import_rows, importing
from campaigns.actions.transfer.importing import import_for_account
from campaigns.models import Campaign, Post, Storage, User
from campaigns.queries.transfer.reading import read_export
from dob import fragments
from tests.cast import refused, signed_in
from tests.limits.extremes import EXPORT
from tests.servers import dob, shared_environment


@pytest.fixture
def user(db):
    return User.objects.create_user("importer")


def bring_in(user, data=EXPORT):
    return import_for_account(read_export(data, megabytes=20), user=user)


def tables_with_rows():
    models = apps.get_app_config("campaigns").get_models()
    return {model.__name__ for model in models if model._base_manager.exists()} - {"User"}


def before_the_audit(monkeypatch, interruption):
    audit = importing.audit

    def interrupted(campaign):
        monkeypatch.setattr(importing, "audit", audit)
        interruption(campaign)
        return audit(campaign)

    monkeypatch.setattr(importing, "audit", interrupted)


def test_an_import_is_unseen_and_holds_no_transaction_until_it_is_whole(transactional_db, user, client, monkeypatch):
    seen = []

    def look(campaign):
        pages = [client.get(f"/c/{slug}/").status_code for slug in ("the-marches", campaign.slug)]
        seen.append((connection.in_atomic_block, Campaign.objects.count(), user.seats.count(), pages))

    before_the_audit(monkeypatch, look)
    bring_in(user)
    assert seen == [(False, 0, 0, [404, 404])]
    assert client.get("/c/the-marches/").status_code == 200


def test_no_transaction_of_an_import_writes_more_than_a_batch(user, monkeypatch):
    monkeypatch.setattr(import_rows, "BATCH", 5)
    written = [0]

    def count(execute, sql, *arguments):
        if "hidden_until" in sql:
            written.append(0)
        elif sql.startswith("INSERT"):
            is_in_arrays = "UNNEST" in sql
            written[-1] += len(arguments[0][0]) if is_in_arrays else sql.count("), (") + 1
        return execute(sql, *arguments)

    with connection.execute_wrapper(count):
        bring_in(user)
    assert max(written) <= 5 < len(written)


def test_an_import_that_fails_its_audit_leaves_nothing(user):
    document = json.loads(EXPORT)
    document["ledger"][0]["earned"] = 50
    with refused("inconsistent"):
        bring_in(user, json.dumps(document).encode())
    assert tables_with_rows() == set()


def test_the_clock_clears_away_an_import_that_was_killed(transactional_db):
    script = (
        "import os, sys; from campaigns.actions.transfer import importing;"
        "from campaigns.queries.transfer.reading import read_export;"
        "importing.audit = lambda campaign: os._exit(9);"
        "importing.import_for_host(read_export(sys.stdin.buffer.read(), megabytes=1))"
    )
    assert dob(shared_environment(), "shell", "-c", script, input=EXPORT).returncode == 9
    hidden.clear_abandoned()
    assert "Battle" in tables_with_rows()
    assert not Campaign.objects.exists()
    with ambient.scripted(1, ambient.now() + timedelta(minutes=16)):
        hidden.clear_abandoned()
    assert tables_with_rows() <= {"Rulebook"}


def test_an_import_that_the_clock_has_given_up_is_never_shown(user, monkeypatch):
    before_the_audit(monkeypatch, lambda campaign: hidden.discard(campaign.pk))
    with refused("import-lapsed"):
        bring_in(user)
    assert tables_with_rows() <= {"Rulebook"}


def test_two_presses_that_overlap_make_one_campaign(user, monkeypatch):
    before_the_audit(monkeypatch, lambda campaign: bring_in(user))
    assert bring_in(user).campaign == Campaign.with_hidden.get()


def test_a_large_campaign_is_gone_at_once_and_the_clock_deletes_its_rows(club, monkeypatch):
    club.fight(club.ann, club.bob)
    monkeypatch.setattr(hidden, "BATCH", 2)
    monkeypatch.setattr(lifecycle, "_BATCHES_DELETED_AT_ONCE", 1)
    delete_campaign(by=club.olive, typed_name="The Marches")
    assert "Battle" in tables_with_rows()
    assert signed_in(club.ann).get(club.url).status_code == 404
    assert "The Marches" not in signed_in(club.ann).get("/").text
    with refused("campaign-deleted"):
        posts.post_news(by=club.olive, title="", text="Too late.")
    hidden.clear_abandoned()
    assert tables_with_rows() == set()


def test_imports_count_toward_the_quota_until_they_are_deleted(user, settings):
    settings.QUOTA_MEGABYTES = 1
    document = json.loads(EXPORT)
    news = document["posts"][0] | {"text": "x" * 10_000}
    document["posts"] = [news | {"number": number} for number in range(1, 61)]
    first = bring_in(user, json.dumps(document).encode())
    document["campaign"]["name"] = "Again"
    with refused("quota"):
        bring_in(user, json.dumps(document).encode())
    assert Campaign.with_hidden.count() == 1
    hidden.discard(first.campaign_id)
    assert bring_in(user, json.dumps(document).encode()).campaign.name == "Again"


@pytest.fixture
def full(club, settings):
    posts.post_news(by=club.olive, title="", text="x" * 1000)
    Storage.objects.update(size=settings.QUOTA_MEGABYTES * 1_000_000)
    return club


def test_a_full_account_can_add_no_campaign_rules_or_text(full, rules):
    olive = full.olive
    dearer = rules.model_copy(update={"prices": rules.prices.model_copy(update={"skill": 99})})
    for add in (
        lambda: found_campaign(user=olive.user, settings=CampaignSettings("Another"), founder="Olive"),
        lambda: revise_rules(by=olive, rules=dearer, version=1),
        lambda: rulings.add_ruling(by=olive, title="Hedges", text="Light cover."),
        lambda: posts.write_biography(
            by=olive, warlord=full.warlord(olive), text="Born.", version=posts.version_of("")
        ),
    ):
        with refused("quota"):
            add()
    page = signed_in(olive).post(f"{full.url}news/new/", {"text": "The ford is lost."}).text
    assert "has used 50.0 of its 50 MB" in page
    assert "The ford is lost." in page
    posts.write_biography(by=full.ann, warlord=full.warlord(full.ann), text="Born.", version=posts.version_of(""))


def test_removing_a_text_makes_room(full):
    posts.remove_post(by=full.olive, post=Post.objects.get(), reason="", version=posts.version_of("x" * 1000))
    posts.post_news(by=full.olive, title="", text="y" * 1000)
    with refused("quota"):
        posts.post_news(by=full.olive, title="", text="z")


def test_a_full_account_can_play_to_the_end_and_delete(full):
    full.fight(full.olive, full.seat("Dan"))
    ending.end_campaign(by=full.olive)
    delete_campaign(by=full.olive, typed_name="The Marches")
    found_campaign(user=full.olive.user, settings=CampaignSettings("Another"), founder="Olive")
    assert Campaign.with_hidden.get().name == "Another"


def test_the_fragment_cache_drops_the_least_recently_used_to_stay_within_its_bytes():
    cache = caches["template_fragments"]
    cache.clear()
    for key in range(5):
        cache.set(key, "x" * (fragments.MOST_BYTES // 4), None)
        cache.get(0)
    assert [key for key in range(5) if cache.has_key(key)] == [0, 3, 4]
    cache.clear()
