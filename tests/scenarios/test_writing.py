"""The introduction, and a campaign's own scenarios."""

import pytest
from django.urls import reverse

from campaigns.actions.history.posts import version_of
from campaigns.queries.scenarios.library import library_of
from campaigns.rules.scenarios import OpenTo, shipped_scenarios
from tests.cast import reloaded, signed_in
from tests.scenarios.cast import publish

pytestmark = pytest.mark.django_db
BRIDGE = {"name": "<b>Bridge", "objective-2": "Cross it", "honor-2": "2", "attacker_points": "-2"}


def test_the_shipped_scenarios_offer_each_side_about_the_same():
    assert len(shipped_scenarios()) == 8
    for scenario in shipped_scenarios().values():
        attacker, defender = (
            sum(each.honor for each in scenario.objectives if each.open_to == side)
            for side in (OpenTo.ATTACKER, OpenTo.DEFENDER)
        )
        assert abs(attacker - defender) <= 2


def test_the_introduction_is_pinned_and_a_stale_tab_is_told(club):
    client = signed_in(club.olive)
    url = f"{club.url}introduction/"
    client.post(url, {"text": "**War** <script>", "version": version_of("")})
    assert "Someone has changed" in client.post(url, {"text": "Peace", "version": version_of("")}).text
    chronicle = client.get(reverse("download_chronicle", args=[club.campaign.slug])).getvalue().decode()
    for text in (client.get(club.url).text, chronicle):
        assert "<strong>War</strong> &lt;script&gt;" in text


def test_an_own_scenario_is_written_once_and_its_battles_outlast_it(club):
    client = signed_in(club.olive)
    url = f"{club.url}scenarios/"
    assert "Say how much honor" in client.post(f"{url}new/", BRIDGE | {"honor-2": ""}).text
    assert "already a scenario" in client.post(f"{url}new/", BRIDGE | {"name": "the ford"}).text
    for _ in range(2):
        client.post(f"{url}new/", BRIDGE)
    [own] = [listed.scenario for listed in library_of(club.campaign) if listed.number]
    assert "&lt;b&gt;Bridge" in signed_in(club.ann).get(url).text
    [battle] = publish(club, (club.ann, club.bob), scenario=own)

    client.post(f"{url}1/edit/", BRIDGE | {"honor-2": "9", "version": own.version})
    assert "Someone has edited" in client.post(f"{url}1/delete/", {"version": own.version}).text
    edited = library_of(club.campaign)[0].scenario
    for _ in range(2):
        assert client.post(f"{url}1/delete/", {"version": edited.version}).status_code == 302

    assert reloaded(battle).battle.played_scenario == own
    assert "as it was when chosen" in client.get(f"{club.url}r/1/story/").text
