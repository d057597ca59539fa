"""Events in an export, and the sentences of the first release."""

import json
import sqlite3
from contextlib import closing

import pytest

from campaigns.queries.history.chronicle import last_word
from campaigns.rules.refusal import Refusal
from campaigns.text.events.first_release import LEFT_BEHIND
from campaigns.text.events.transfer import SecretsLeftBehind
from tests.cast import sentences
from tests.exports import exported
from tests.transfer.seasons import VERSION_1, imported, less_import, moved
from tests.transfer.sites import migrated_site, run

FILES = VERSION_1.parent


def told_in(data):
    """All that version 1 says of the chronicle, the marks and the ledger's notes."""
    document = json.loads(data)
    keys = ("kind", "text", "round", "battle", "actor", "seat", "other", "interested")
    return (
        [[row[key] for key in keys] for row in document["chronicle"]],
        [battle["marks"] for battle in document["battles"]],
        [(row["note"], row["correction"]) for row in document["ledger"]],
    )


def test_a_file_of_version_1_keeps_its_text_and_makes_the_round_trip(db):
    data, campaign = moved(imported(VERSION_1.read_bytes()).campaign)
    entries, marks, notes = told_in(less_import(data))
    assert (entries[:-1], marks, notes) == told_in(VERSION_1.read_bytes())
    assert less_import(exported(campaign)) == less_import(data)
    assert last_word(campaign.battles.get(number=3)) == "Bleddyn won by forfeit over Conan: Ill. Ruled by Olive."
    assert last_word(campaign.battles.get(number=5)).endswith(": Snow.")


@pytest.mark.drill
def test_a_backup_of_the_first_release_keeps_its_text(other_site):
    run(other_site, "restore", FILES / "site.dob")
    data = run(other_site, "export", "the-marches")
    assert told_in(data) == told_in((FILES / "the-marches.json").read_bytes())


@pytest.mark.drill
def test_the_migration_tags_what_an_import_tags(tmp_path, migrated):
    site = migrated_site(tmp_path / "site", migrated)
    run(site, "import", VERSION_1)
    before = json.loads(run(site, "export", "the-marches"))
    run(site, "migrate", "campaigns", "0016")
    # Going back puts a mark into today's words, and the first release had its own.
    with closing(sqlite3.connect(next((tmp_path / "site").glob("*.sqlite3")))) as database, database:
        reword = "UPDATE campaigns_battle SET marks = replace(marks, ?, ?)"
        database.execute(reword, (SecretsLeftBehind().sentence(), LEFT_BEHIND))
    run(site, "migrate")
    after = json.loads(run(site, "export", "the-marches"))
    assert after["chronicle"][:-1] == before["chronicle"][:-1]
    assert (after["battles"], after["ledger"]) == (before["battles"], before["ledger"])
    assert "unfought-text" in json.dumps(after["chronicle"])
    assert "secrets-left-behind" in json.dumps(after["battles"])


def test_every_entry_has_its_event_beside_its_sentence(season):
    rows = json.loads(exported(season.campaign))["chronicle"]
    assert [row["text"] for row in rows] == sentences(season.campaign.chronicle)
    assert all(row["event"] for row in rows)
    assert rows[0]["event"] == {"type": "campaign-founded", "by": 1, "name": "The Marches"}


@pytest.mark.parametrize(
    ("table", "change", "cause"),
    [
        ("chronicle", {"event": {"type": "coronation"}}, "chronicle › no. 1 › event: This is no type of event"),
        ("chronicle", {"event": {"type": "news-posted"}}, "event › by: This is missing"),
        ("chronicle", {"event": {"type": "news-posted", "by": 99}}, "The chronicle names player 99"),
        ("chronicle", {"event": {"type": "death-undone", "warlord": 99}}, "The chronicle names warlord 99"),
        ("chronicle", {"event": {"type": "round-closed", "round": -1}}, "round: This must be at least 0"),
        ("chronicle", {"event": {"type": "text", "text": "a\0b"}}, "control character"),
        ("chronicle", {"event": {"type": "joined-late-note"}}, "cannot be an entry of the chronicle"),
        ("chronicle", {"seats": [99]}, "The chronicle names player 99"),
        ("ledger", {"note_event": {"type": "news-posted", "by": 1}}, "cannot be a note in the honor account"),
        ("ledger", {"note_event": {"type": "grant-note", "reason": "x" * 301}}, "at most 300 characters"),
        ("battles", {"mark_events": [None]}, "for each of its marks"),
        (
            "battles",
            {"marks": [""], "mark_events": [{"type": "orders-discarded", "warlord": 1, "fell_in": 99}]},
            "A battle’s mark names battle 99",
        ),
    ],
)
def test_a_bad_event_is_refused_with_the_cause(season, table, change, cause):
    document = json.loads(exported(season.campaign))
    document[table][0] |= change
    with pytest.raises(Refusal) as refused:
        imported(document)
    assert cause in str(refused.value)


def test_an_event_that_would_read_as_megabytes_is_refused(season):
    document = json.loads(exported(season.campaign))
    titles = [{"title": "Most honor", "holders": [1] * 300}] * 300
    document["chronicle"][0]["event"] = {"type": "campaign-ended", "by": 1, "titles": titles}
    with pytest.raises(Refusal, match="names more people"):
        imported(document)
