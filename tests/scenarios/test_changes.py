"""What a change of scenario, or a stale form, must not lose."""

import pytest
from django.urls import reverse

from campaigns.actions.orders import commands
from campaigns.actions.scenarios import library, staging
from campaigns.models import Seat
from campaigns.rules.scenarios import Scenario
from tests.cast import FRENCH_RAID, envelope, reloaded, signed_in
from tests.scenarios.cast import FORD, publish, stage

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("changes_hands", [False, True])
def test_a_draft_comes_back_to_the_player_who_made_it(club, changes_hands):
    [battle] = publish(club, (club.ann, club.bob))
    club.roll(battle, 0)
    commands.save_draft(by=club.ann, participant=reloaded(battle).participants[0], orders=FRENCH_RAID, version=0)
    stage(club, battle, attacker=1)
    stage(club, battle, None)
    if changes_hands:
        Seat.objects.filter(pk=club.ann.seat.pk).update(tenure=9)
    club.roll(battle, 0)
    assert envelope(club.ann, battle, 0).draft == (None if changes_hands else FRENCH_RAID)


def test_an_open_builder_is_told_of_the_change(club):
    [battle] = publish(club, (club.ann, club.bob))
    club.roll(battle, 0)
    stage(club, battle, None)
    url = reverse("orders", args=[club.campaign.slug, battle.number, 0])
    assert "the scenario has changed" in signed_in(club.ann).post(url, {"stance": "raid"}, follow=True).text


def test_a_form_that_offered_only_the_name_leaves_the_scenario(club):
    [battle] = publish(club, (club.olive, club.bob))
    client = signed_in(club.olive)
    url = f"{club.url}r/1/story/"
    club.roll(battle, 0)
    assert "scenario" not in client.get(url).context["form"].fields
    club.seal(battle, 0)
    client.post(url, {"name": "The Thaw", "version": battle.round.story_version})
    round_ = club.campaign.rounds.get()
    assert (round_.name, round_.played_scenario) == ("The Thaw", FORD)


def test_the_rounds_name_heads_the_campaign_and_the_printed_standings(club):
    publish(club, (club.ann, club.bob))
    client = signed_in(club.ann)
    client.get(club.url)
    staging.edit_round(by=club.olive, number=1, name="The Thaw", scenario=FORD)
    assert "A campaign · Round 1: The Thaw" in client.get(club.url).text
    assert "Round 1: The Thaw" in client.get(reverse("print_standings", args=[club.campaign.slug])).text


def test_an_edit_of_a_scenario_that_was_deleted_is_kept_as_a_new_one(club):
    bridge = Scenario(name="Bridge")
    number = library.write_scenario(by=club.olive, scenario=bridge)
    library.delete_scenario(by=club.olive, number=number, version=bridge.version)
    url = reverse("edit_scenario", args=[club.campaign.slug, number])
    signed_in(club.olive).post(url, {"name": "Bridge", "briefing": "An hour’s work.", "version": bridge.version})
    assert club.campaign.scenarios.get().scenario["briefing"] == "An hour’s work."


def test_odd_text_in_a_scenario_is_saved_or_refused(club):
    client = signed_in(club.olive)
    url = f"{club.url}scenarios/new/"
    assert "Say what must be done" in client.post(url, {"name": "Bridge", "honor-1": "2"}).text
    for odd in ("\u200b", "a\x07b", "a\u2028b", "a\x00", "a\nb", "\u202ea", "ß" * 80, "a\r\n" * 999):
        assert client.post(url, {"name": odd, "objective-1": odd, "honor-1": "1"}).status_code in (200, 302)
        assert client.post(url, {"name": f"n{len(odd)}", "briefing": odd}).status_code in (200, 302)
    assert client.get(f"{club.url}scenarios/").status_code == 200
