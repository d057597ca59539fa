import re

import pytest

from campaigns.models import Campaign, User
from campaigns.rules.orders.army import Orders
from campaigns.rules.rulebooks.tournament import as_event
from tests.cast import Club, outcome, signed_in
from tests.rulebooks.test_editor import linked_pages, saved, submit


@pytest.fixture
def found(client, db):
    client.force_login(User.objects.create_user("rex"))
    return lambda **values: submit(client.get("/new/tournament/"), values={"name": "Open", "founder": "Rex"} | values)


@pytest.fixture
def event(db, rules):
    return Club(rules=as_event(rules, size=50000, keep_domains=True))


def test_the_dbm_preset_starts_with_no_lists_and_asks_for_one(found):
    assert found().url == "/c/open/rules/import/"
    rules = Campaign.objects.get().rules
    assert (rules.amount(rules.event.size), rules.stance("raid").ceiling, rules.domains) == (
        "500 DBM points",
        20000,
        (),
    )


def test_another_game_has_its_own_scale_and_may_start_with_the_shipped_lists(found):
    found(game="other", per_ap="2½", size="120", raid_ambushes="1", keep_domains="on")
    rules = Campaign.objects.get().rules
    assert (rules.amount(rules.stance("probe").ceiling), rules.stance("raid").ambushes) == ("100 points", 1)
    assert rules.domain("welsh").by_key["levy"].cost == 125


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"size": "0"}, "Give a number above 0"),
        ({"size": "-5"}, "is not a number of points"),
        ({"game": "other"}, "Give a number above 0"),
        ({"game": "other", "per_ap": "99999"}, "more than the limit"),
        ({"size": "50", "keep_domains": "on"}, "can field no Feudal French army"),
    ],
)
def test_an_event_that_cannot_work_is_not_founded(found, values, said):
    assert said in found(**values).text
    assert not Campaign.objects.exists()


def test_a_new_scale_rescales_the_stances(event):
    page = signed_in(event.olive).get(f"{event.url}rules/edit/event/")
    saved(submit(page, values={"event__points_per_ap": "12", "event__size": "600"}))
    assert [stance.ceiling for stance in event.campaign.rules.stances] == [24000, 48000, None]


def test_a_tournament_has_no_ranks_to_edit(event):
    assert signed_in(event.olive).get(f"{event.url}rules/edit/ranks/").status_code == 404


def test_no_page_of_a_tournament_speaks_of_ranks_or_army_points(event):
    event.fight(event.ann, event.bob, outcome(fates=("field", "captured")))
    event.reveal(event.arrange(event.olive, event.ann), second=Orders("raid", {"warlord": 1, "knights": 3}))
    event.arrange(event.cat, event.bob)
    foreign = re.compile(r"(?i)\b(?:AP|SR|baron|rank|esteem|vassals?|ransom)\b")
    pages = [(url, text) for viewer in (event.olive, event.bob) for url, text in linked_pages(event, viewer)]
    assert not {(url, word) for url, text in pages if "/umpire/" not in url for word in foreign.findall(text)}
