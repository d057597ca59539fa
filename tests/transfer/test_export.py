import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.deadlines import expiry
from campaigns.actions.ledger import corrections
from campaigns.actions.orders import commands
from campaigns.actions.transfer.importing import import_for_host
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import reloaded
from campaigns.management.demo.season import play_demo
from campaigns.models import Ambush, Campaign, Envelope, Levy, Link, Seat, User
from campaigns.queries.ledger.audit import audit
from campaigns.queries.standings import standings
from campaigns.queries.transfer import format as fmt
from campaigns.queries.transfer.reading import read_export
from campaigns.rules.orders.army import Hidden
from campaigns.rules.realm.holdings import Change
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebooks.tournament import as_event
from tests.cast import FRENCH_AMBUSH, FRENCH_PROBE, Club, outcome, signed_in
from tests.exports import exported
from tests.transfer.seasons import START, VERSION_1, after_a_round_trip, imported, less_import, moved, place
from tests.trust.world import undone

# For each model: the parts of the format that carry it, what the import works out, and what stays behind.
FIELDS = {
    "Campaign": (
        [fmt.CampaignRow],
        "rulebook rules_number round_number has_factions has_photos",
        "hidden_until stamp has_discord",
    ),
    "RulesVersion": ([fmt.RulesRow], "campaign rulebook", ""),
    "Rulebook": ([], "digest text", ""),
    "Seat": ([fmt.SeatRow], "campaign", "user tenure pin pin_misses spans_seasons"),
    "Warlord": ([fmt.WarlordRow], "campaign heads_line", "roster owned"),
    "Round": ([fmt.RoundRow], "campaign", ""),
    "Bye": ([], "round seat", ""),
    "Pickup": ([], "battle", ""),
    "Battle": ([fmt.BattleRow], "campaign rulebook wake_at overdue name_from_spoils is_outside_draw", "stamp referred"),
    "Participant": (
        [fmt.ParticipantRow, fmt.RevealedRow],
        "battle index seat fought_as captor",
        "asked_to_share agreed_to_share saw_enemy sealed_at",
    ),
    "Mustering": ([], "participant warlord is_current", "tenure"),
    "Ambush": ([fmt.AmbushRow], "participant number", "tenure place_tenure refused_place"),
    "Result": ([fmt.ResultRow], "battle reporter", "assents"),
    "LedgerEntry": ([fmt.LedgerRow], "campaign", "key"),
    "ChronicleEntry": ([fmt.ChronicleRow], "campaign", ""),
    "Post": ([fmt.PostRow], "campaign", ""),
    "Faction": ([fmt.FactionRow], "campaign", ""),
    "Enlistment": ([fmt.EnlistmentRow], "campaign", ""),
    "OwnScenario": ([fmt.ScenarioRow], "campaign", ""),
    "Picture": ([fmt.PictureRow], "campaign width height large small", ""),
    "Photo": ([fmt.PhotoRow], "campaign", ""),
    "Realm": ([fmt.RealmRow], "campaign shapes holdings round", ""),
    "LandEvent": ([fmt.LandEventRow], "campaign", ""),
    "LandChange": ([], " ".join(["campaign", *Change._fields]), ""),
    "Ruling": ([fmt.RulingRow], "campaign", ""),
}
LEFT_BEHIND = {
    "User",
    "Link",
    "SeatRequest",
    "Notice",
    "Reminder",
    "ClubReminder",
    "DiscordWebhook",
    "Levy",
    "Envelope",
    "Tap",
    "Storage",
    "Season",
    "MapDraft",
}


def test_every_field_is_exported_or_known_to_stay_behind():
    for model in apps.get_app_config("campaigns").get_models():
        if model.__name__ not in LEFT_BEHIND:
            shapes, derived, left = FIELDS[model.__name__]
            known = {"id", *derived.split(), *left.split(), *(name for s in shapes for name in s.model_fields)}
            assert {field.name for field in model._meta.concrete_fields} <= known, model.__name__


def test_an_empty_site_exports_what_it_imported(season):
    table = [(row.place, row.warlord.name, replace(row.record, seat=0)) for row in standings(season.campaign)]
    campaign = after_a_round_trip(season.campaign)
    assert [(row.place, row.warlord.name, replace(row.record, seat=0)) for row in standings(campaign)] == table
    assert (campaign.slug, campaign.rules.prices.skill) == ("the-marches", 6)
    assert not Seat.objects.exclude(user=None).exists()


def test_a_file_of_version_1_is_still_read(db):
    campaign = imported(VERSION_1.read_bytes()).campaign
    table = [(row.warlord.name, row.record.earned, row.record.purse) for row in standings(campaign)]
    assert table[:3] == [("Amaury", 13, 8), ("Bleddyn", 9, 9), ("Conan", 9, 9)]
    assert table[3:] == [("Guy d'Athée & <b>Sons", 6, 6), ("Odo II", 0, 0)]
    assert campaign.battles.count() == 9
    assert audit(campaign) == []


def test_it_holds_no_account_link_or_secret(season):
    User.objects.update(email="someone@example.org")
    Seat.objects.update(pin="hash-of-a-pin")
    secrets = [
        *Levy.objects.filter(spent=False).values_list("seed", flat=True),
        *Envelope.objects.exclude(salt="").values_list("salt", flat=True),
        *Ambush.objects.filter(participant__battle__moment=None).values_list("salt", flat=True),
        *Link.objects.values_list("digest", flat=True),
        *(value for row in User.objects.values_list("username", "password", "email") for value in row),
        *("hash-of-a-pin", "Behind the mill", season.campaign.stamp),
    ]
    text = exported(season.campaign).decode("ascii")
    assert [secret for secret in secrets if secret in text] == []
    assert "The wood by the ford" in text


def world(secret):
    """The export and every other download of a campaign in which `secret` happened, with fingerprints blanked."""
    with undone(), ambient.scripted(1, START):
        club = Club(public=True)
        secret(club, club.arrange(club.ann, club.bob))
        found = every_download(club)
    return re.sub(r"\b[0-9a-f]{64}\b|data-account=.\d+", "", found)


def every_download(club):
    client, names = signed_in(club.olive), ["", "campaign.json", "standings.csv", "battles.csv", "ledger.csv"]
    responses = [client.get(f"{club.url}downloads/{name}") for name in [*names, "chronicle.html"]]
    assert {response.status_code for response in responses} == {200}
    return "".join(response.text for response in responses)


def drafted(club, battle):
    club.roll(battle, 0)
    commands.save_draft(by=club.ann, participant=reloaded(battle).participants[0], orders=FRENCH_AMBUSH, version=0)
    editing.save_roster(by=club.ann, warlord=club.warlord(club.ann), stands={"knights": 2})


def sealed(dice, chosen):
    return lambda club, battle: (club.roll(battle, 0, dice), club.seal(battle, 0, chosen))


def hidden(unit, note):
    return lambda club, battle: (club.reveal(battle, replace(FRENCH_AMBUSH, ambushes=(unit,))), place(battle, note))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (lambda club, battle: None, drafted),
        (sealed((1, 1, 1), FRENCH_AMBUSH), sealed((5, 5, 5), FRENCH_PROBE)),
        (hidden(Hidden("spearmen", 2), "The mill"), hidden(Hidden("knights", 4), "The wood")),
    ],
    ids=["levy-draft-roster", "seal", "ambush"],
)
def test_two_worlds_that_differ_in_a_secret_download_the_same(db, one, other):
    assert world(one) == world(other)


def test_an_imported_campaign_can_be_played_on_and_corrected(season):
    _, campaign = moved(season.campaign)
    season.olive, season.ann, season.bob, season.cat = (
        Viewer(campaign, None, seat) for seat in campaign.seats.order_by("number")[:4]
    )
    battles = {battle.number: battle for battle in campaign.battles.all()}
    assert [(a.troop, len(a.fingerprint)) for a in Ambush.objects.filter(participant__battle=battles[6])] == [("", 64)]
    assert not any(
        hasattr(participant, "mustering") or participant.is_sealed for participant in reloaded(battles[8]).participants
    )
    with pytest.raises(Refusal, match="has rolled"):
        editing.buy(by=season.ann, warlord=season.warlord(season.ann), item="esteem", level=2)
    season.report(battles[6], outcome(fates=("field", "killed")), springs=[(0, 1)])
    season.confirm(battles[6])
    season.confirm(battles[7])
    season.seal(battles[8], 0)
    season.fight(season.bob, season.cat)
    corrections.void_result(by=season.olive, battle=battles[1], reason="Again.", version=battles[1].stamp)
    assert reloaded(battles[8]).battle.is_revealed
    assert season.warlord(season.ann).esteem == 1
    assert audit(campaign) == []
    data, campaign = moved(campaign)
    assert less_import(exported(campaign)) == less_import(data)


@pytest.mark.parametrize(("days", "running"), [(8, 4), (30, 0)])
def test_deadlines_that_have_passed_wait_for_the_organizer(season, days, running):
    with ambient.scripted(1, START + timedelta(days=days)):
        data, campaign = moved(season.campaign)
        expiry.fire_due()
    assert less_import(exported(campaign)) == less_import(data)
    assert campaign.battles.exclude(wake_at=None).count() == running
    assert campaign.battles.filter(overdue=True).count() == 4 - running


def test_a_slug_that_is_taken_gives_way(season):
    copy = imported(exported(season.campaign)).campaign
    assert copy.slug.startswith("the-marches-")
    assert json.loads(exported(copy))["ledger"] == json.loads(exported(season.campaign))["ledger"]


def test_an_export_takes_as_many_queries_at_any_size_and_an_import_few_more(db):
    counts = []
    for players, rounds in ((4, 2), (9, 5)):
        demo = play_demo(players=players, rounds=rounds, seed=2)
        with CaptureQueriesContext(connection) as out:
            data = exported(demo)
        Campaign.objects.all().delete()
        with CaptureQueriesContext(connection) as back:
            import_for_host(read_export(data, megabytes=20))
        counts.append((len(out), len(back)))
        Campaign.objects.all().delete()
    assert counts[0][0] == counts[1][0]
    assert counts[1][1] <= counts[0][1] + 12


def test_a_tournament_and_a_typed_in_levy_travel_too(db, rules):
    typed = rules.model_copy(update={"levy": rules.levy.model_copy(update={"method": "table-cards"})})
    for chosen, cards in ((typed, "K Joker 4"), (as_event(rules, size=30_000, keep_domains=True), "")):
        club = Club(rules=chosen)
        battle = club.arrange(club.ann, club.bob)
        for viewer, participant in zip((club.ann, club.bob), reloaded(battle).participants, strict=True):
            commands.roll_levy(by=viewer, participant=participant, typed=cards)
        club.reveal(battle)
        club.report(battle, outcome(fates=("field", "killed")))
        club.confirm(battle)
        campaign = after_a_round_trip(club.campaign)
        campaign.delete()
