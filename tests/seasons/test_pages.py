"""Finding one season from another, the roll of champions, and who may see which."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions.campaign import ending
from campaigns.actions.campaign.settings import CampaignSettings, change_settings
from campaigns.actions.seasons.deleting import delete_season
from campaigns.models import Campaign
from campaigns.queries.ledger.audit import audit
from campaigns.queries.seasons.roll import roll_seen
from tests.cast import grant, signed_in
from tests.exports import exported
from tests.seasons.steps import begin, next_season
from tests.transfer.seasons import imported


@pytest.fixture
def new(club):
    club.fight(club.ann, club.bob)
    return next_season(club)


def roll(viewer):
    return [(line.past.number, [each.name for each in line.champions], bool(line.link)) for line in roll_seen(viewer)]


def set_public(club, public):
    change_settings(by=club.olive, settings=CampaignSettings(club.campaign.name, public=public))


def test_a_player_finds_each_season_from_the_other(club, new):
    ann = signed_in(club.ann)
    assert new.url in ann.get("/").text
    assert "Season 2" in ann.get("/").text
    assert new.url in ann.get(club.url).text
    assert club.url in ann.get(new.url).text
    assert "Roll of champions" in ann.get(new.url).text
    assert f"{new.url}w/2/" in ann.get(f"{club.url}w/2/").text
    assert f"{club.url}w/2/" in ann.get(f"{new.url}w/2/").text


def test_the_roll_grows_and_outlives_a_deleted_season(club, new):
    new.fight(new.cat, new.bob)
    third = next_season(new, name="The Third War")
    assert roll(third.bob) == [(2, ["Conan"], True), (1, ["Amaury"], True)]
    delete_season(by=new.olive, typed_name="The Second War")
    assert roll(third.bob) == [(2, ["Conan"], False), (1, ["Amaury"], True)]
    assert third.url in signed_in(club.bob).get(club.url).text
    delete_season(by=club.olive, typed_name="The Marches")
    third.fight(third.ann, third.bob)
    assert "Roll of champions" in signed_in(third.bob).get(third.url).text
    assert 'aria-label="Seasons"' not in signed_in(third.bob).get(f"{third.url}w/2/").text
    assert audit(third.campaign) == []


def test_deleting_the_new_season_lets_another_begin(club, new):
    olive = signed_in(club.olive)
    assert new.url in olive.get(club.url).text
    olive.post(f"{new.url}delete/", {"typed_name": "The Second War"})
    assert new.url not in olive.get(club.url).text
    assert audit(club.campaign) == []
    assert roll(next_season(club).ann) == [(1, ["Amaury"], True)]


def test_a_private_old_season_is_not_named_to_a_newcomer_or_a_visitor(club, client):
    club.fight(club.ann, club.bob)
    new = next_season(club, "heirs")
    newcomer = signed_in(new.seat("Dan"))
    set_public(new, True)
    for path in ("", "w/2/", "chronicle/"):
        assert signed_in(new.ann).get(new.url + path).status_code == 200  # This fills the cache.
        for outsider in (client, newcomer):
            text = outsider.get(new.url + path).text.replace("Amaury II", "")
            assert [leak for leak in (club.url, "The Marches", "Amaury") if leak in text] == []
    set_public(club, True)
    assert club.url in client.get(new.url).text
    set_public(club, False)
    assert club.url not in client.get(new.url).text


def test_deleting_a_private_season_does_not_publish_its_champions(club, new):
    newcomer = new.seat("Dan")
    delete_season(by=club.olive, typed_name="The Marches")
    assert roll(newcomer) == []
    assert roll(new.bob) == [(1, ["Amaury"], False)]


def test_a_private_new_season_is_not_named_to_a_visitor_of_the_old(club, new, client):
    set_public(club, True)
    for path in ("", "w/2/", "chronicle/"):
        signed_in(club.ann).get(club.url + path)
        text = client.get(club.url + path).text
        assert new.url not in text
        assert "The Second War" not in text


def test_a_campaign_of_one_season_shows_none_and_asks_nothing_more(club):
    ann = signed_in(club.ann)
    for path, queries_when_cold in (("/", 1), (club.url, 1), (club.url, 0), (f"{club.url}w/2/", 0)):
        with CaptureQueriesContext(connection) as queries:
            assert "season" not in ann.get(path).text.lower()
        # Each of those is a query that the page makes anyway: for its seats, or for its headlines.
        assert sum('"campaigns_season"' in query["sql"] for query in queries) == queries_when_cold


def test_a_correction_of_the_old_season_changes_nothing_in_the_new_and_says_so(club, new):
    before = exported(new.campaign)
    answer = signed_in(club.olive).post(f"{club.url}reopen/", follow=True)
    assert "nothing that you change in this one alters it" in answer.text
    grant(club, club.cat, 50)
    ending.end_campaign(by=club.olive)
    assert exported(new.campaign) == before
    assert roll(new.cat) == [(1, ["Amaury"], True)]
    assert audit(club.campaign) == audit(new.campaign) == []


def test_the_roll_survives_an_export_of_the_new_season_alone(new):
    data = exported(new.campaign)
    Campaign.objects.all().delete()
    elsewhere = imported(data)
    assert "Roll of champions" in signed_in(elsewhere).get(elsewhere.campaign.get_absolute_url()).text
    assert roll(elsewhere) == [(1, ["Amaury"], False)]
    assert audit(elsewhere.campaign) == []
    ending.end_campaign(by=elsewhere)
    assert roll(begin(elsewhere, name="The Third War")) == [(2, [], True), (1, ["Amaury"], False)]
