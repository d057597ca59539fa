"""Who may start a campaign where sign-up is closed."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from campaigns.actions.accounts.credentials import set_first_password
from campaigns.actions.campaign.solo import start_solo
from campaigns.models import Campaign, User
from campaigns.rules.rulebooks.shipped import shipped_rules

WAYS_TO_FOUND = ["/new/", "/new/tournament/", "/solo/", "/import/"]
PASSWORD = "a long password"


def statuses(client):
    return {send(path).status_code for path in WAYS_TO_FOUND for send in (client.get, client.post)}


def links_offered(client):
    page = client.get("/").text
    return [path for path in WAYS_TO_FOUND if f'href="{path}"' in page]


def assert_may_found(client):
    assert statuses(client) == {200}
    assert links_offered(client) == WAYS_TO_FOUND


def test_an_invited_player_founds_nothing_until_the_host_lets_him(club, client, settings):
    set_first_password(user=club.ann.user, username="ann", password=PASSWORD)
    client.force_login(club.ann.user)
    assert_may_found(client)
    settings.SIGNUP_OPEN = False
    assert statuses(client) == {403}
    assert links_offered(client) == []
    call_command("founder", "Ann")
    assert_may_found(client)
    assert call_command("founder") == "ann\nolive"
    call_command("founder", "ann", "--revoke")
    assert statuses(client) == {403}
    club.ann.user.seats.update(user=None)
    assert links_offered(client) == []
    with pytest.raises(CommandError, match="No account is called hugh"):
        call_command("founder", "hugh")


def test_one_who_signed_up_before_it_closed_still_founds(db, client, settings):
    client.post("/accounts/signup/", {"username": "hugh", "password1": PASSWORD})
    settings.SIGNUP_OPEN = False
    assert_may_found(client)


def test_an_upgrade_leaves_the_right_with_organizers_and_those_never_invited(club):
    set_first_password(user=club.ann.user, username="ann", password=PASSWORD)
    rules = shipped_rules()
    start_solo(user=club.ann.user, name="Sir Ann", motivation=rules.motivations[0].key, domain=rules.domains[0].key)
    assert Campaign.objects.filter(solo=True).exists()
    User.objects.create_user("hugh", password=PASSWORD)
    User.objects.update(is_founder=True)
    import_module("campaigns.migrations.0013_founders").find_founders(apps, None)
    assert call_command("founder") == "hugh\nolive"
