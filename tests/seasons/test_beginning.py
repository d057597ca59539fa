"""What a new season takes from the old, and when it is refused."""

from dataclasses import fields

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions.accounts import calendar_link
from campaigns.actions.campaign import ending
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.actions.campaign.solo import start_solo
from campaigns.actions.dba.rulings import add_ruling
from campaigns.actions.seasons import beginning
from campaigns.actions.seasons.deleting import delete_season
from campaigns.actions.seats import links, players, status
from campaigns.models import Campaign, Link, Seat, User, Warlord
from campaigns.queries.ledger.audit import audit
from campaigns.queries.standings import standings
from campaigns.rules.rulebooks.tournament import as_event
from campaigns.rules.seasons import carried, proposed_name
from campaigns.rules.warlords.advancement import Estate
from tests.cast import Club, buy, give_pin, grant, outcome, refused, signed_in, told
from tests.seasons.steps import begin, next_season


@pytest.fixture
def ended(club):
    club.fight(club.ann, club.bob)
    ending.end_campaign(by=club.olive)
    return club


def form_data(club, **changes):
    return {"name": "The Second War", "carry_over": "keep", "version": club.campaign.stamp} | changes


@pytest.mark.parametrize(
    ("carry_over", "name", "ranks_gained", "esteem", "combat", "keeps_purse"),
    [
        ("keep", "Amaury", 2, 1, 1, True),
        ("drop-rank", "Amaury", 1, 1, 1, True),
        ("heirs", "Amaury II", 1, 1, 0, False),
        ("afresh", "Amaury", 0, 0, 0, False),
    ],
)
def test_each_choice_for_the_warlords(club, carry_over, name, ranks_gained, esteem, combat, keeps_purse):
    club.fight(club.ann, club.bob)
    grant(club, club.ann, 200)
    for item in ("rank", "rank", "esteem", "combat"):
        buy(club, club.ann, item)
    purse = club.honor(club.ann).purse
    start = club.campaign.rules.start_rank
    new = next_season(club, carry_over)
    warlord = new.warlord(new.ann)
    assert (warlord.name, warlord.estate) == (name, Estate(start + ranks_gained, esteem, combat))
    assert purse > 0
    assert new.honor(new.ann).purse == (purse if keeps_purse else 0)
    assert new.warlord(new.cat).rank == start
    assert {(row.record.earned, row.record.wins) for row in standings(new.campaign)} == {(0, 0)}
    new.fight(new.bob, new.cat, outcome(fates=("field", "killed")))
    assert audit(club.campaign) == audit(new.campaign) == []


def test_a_debt_is_forgiven_and_dropping_a_rank_never_promotes(rules):
    lowly = Estate(rules.start_rank - 1)
    position = carried(rules, "drop-rank", lowly, purse=-4)
    assert (position.estate, position.purse) == (lowly, 0)


@pytest.mark.parametrize(
    ("name", "proposed"),
    [
        ("The Marches", "The Marches, season 2"),
        ("The Marches, Season 9", "The Marches, Season 10"),
        ("Winter 2026", "Winter 2027"),
        ("Hastings 1066", "Hastings 1066, season 2"),
        ("x" * 80, "x" * 70 + ", season 2"),
    ],
)
def test_a_name_is_proposed(name, proposed):
    assert proposed_name(name, 2) == proposed


def test_people_settings_rules_and_rulings_carry_on(db):
    club = Club(public=True, time_zone="Europe/London", planned_rounds=6, challenges=2)
    retired = club.seat("Dan")
    players.set_organizer(by=club.olive, seat=club.ann.seat, is_organizer=True)
    give_pin(club.ann)
    Warlord.objects.filter(seat=club.ann.seat).update(biography="Born in Anjou.", roster={"knights": 2})
    Warlord.objects.filter(seat=club.ann.seat).update(owned={"knights": 5})
    add_ruling(by=club.olive, title="Rivers", text="They are fordable.")
    for viewer, state in ((club.bob, "resting"), (club.cat, "removed"), (retired, "retired")):
        status.set_status(by=club.olive, seat=viewer.seat, status=Seat.Status(state))
    new = next_season(club)

    columns = ("number", "name", "user", "is_organizer", "plays", "status", "pin", "warlords__name", "warlords__arms")
    columns += ("warlords__biography", "warlords__roster", "warlords__domain", "warlords__motivation")
    columns += ("warlords__owned",)
    assert set(map(str, new.campaign.seats.values_list(*columns))) == set(
        map(str, club.campaign.seats.exclude(name="Cat").values_list(*columns))
    )
    for field in fields(CampaignSettings)[1:]:
        assert getattr(new.campaign, field.name) == getattr(club.campaign, field.name)
    assert new.campaign.rules == club.campaign.rules
    assert new.campaign.rulings.get().text == "They are fordable."
    assert new.seat("Eve").seat.number == 6
    assert told(new).startswith("Olive began a new season: The Second War. The warlords kept what they had.")
    assert told(club).endswith("Olive began the next season.")


def test_the_heir_of_a_fallen_warlord_founds_the_line_anew(club):
    club.fight(club.ann, club.bob, outcome(fates=("field", "killed")))
    new = next_season(club, "heirs")
    assert [warlord.name for warlord in new.bob.seat.warlords.all()] == ["Bleddyn III"]
    assert audit(new.campaign) == []


def test_an_old_invitation_leads_to_the_new_season_and_goes_back_when_that_is_deleted(club):
    [(_, token)] = links.invite(by=club.olive, seats=players.add_players(by=club.olive, names=["Dan"]))
    new = next_season(club)
    assert new.campaign.seats.get(name="Dan").is_unclaimed
    seat = links.take_seat(link=links.find(token), user=None)
    assert (seat.name, seat.campaign) == ("Dan", new.campaign)
    delete_season(by=new.olive, typed_name="The Second War")
    link = links.find_invitation(token)
    assert (link.kind, link.seat) == (Link.Kind.SPENT, club.campaign.seats.get(name="Dan"))


def test_a_calendar_link_follows_its_player_to_the_new_season_and_back(club, client):
    feed = f"/link/{calendar_link.new_feed(by=club.ann)}/calendar.ics"
    new = next_season(club)
    assert "NAME:The Second War" in client.get(feed).text
    delete_season(by=new.olive, typed_name="The Second War")
    assert f"NAME:{club.campaign.name}" in client.get(feed).text


def test_a_double_press_and_a_second_organizer_make_one_season(ended):
    players.set_organizer(by=ended.olive, seat=ended.ann.seat, is_organizer=True)
    data = form_data(ended)
    for viewer in (ended.olive, ended.olive, ended.ann):
        answer = signed_in(viewer).post(f"{ended.url}next-season/", data, follow=True)
        assert answer.redirect_chain == [("/c/the-second-war/", 302)]
    assert "has already begun" in answer.text
    assert Campaign.with_hidden.count() == 2


@pytest.mark.parametrize(
    ("meanwhile", "code", "campaigns"),
    [
        (lambda club: begin(club.olive, name="Another"), "has-next-season", 2),
        (lambda club: ending.reopen_campaign(by=club.olive), "not-ended", 1),
        (lambda club: players.rename_seat(by=club.ann, seat=club.ann.seat, name="Anne"), "stale", 1),
    ],
)
def test_a_change_while_it_is_being_built_leaves_nothing_behind(ended, monkeypatch, meanwhile, code, campaigns):
    copy_season = beginning.copy_season

    def interrupted(*arguments):
        monkeypatch.setattr(beginning, "copy_season", copy_season)
        copy_season(*arguments)
        assert "The Second War" not in signed_in(ended.ann).get("/").text
        meanwhile(ended)

    monkeypatch.setattr(beginning, "copy_season", interrupted)
    with refused(code):
        begin(ended.olive)
    assert Campaign.with_hidden.count() == campaigns


def test_a_stale_form_is_told_and_keeps_what_was_typed(ended):
    answer = signed_in(ended.olive).post(f"{ended.url}next-season/", form_data(ended, version="old", name="<b>"))
    assert "has changed since" in answer.text
    assert 'value="&lt;b&gt;"' in answer.text
    assert ended.campaign.stamp in answer.text


@pytest.mark.parametrize("changes", [{"name": "  "}, {"name": "x" * 81}, {"carry_over": "all"}])
def test_bad_input_makes_nothing(ended, changes):
    assert signed_in(ended.olive).post(f"{ended.url}next-season/", form_data(ended, **changes)).status_code == 200
    assert Campaign.with_hidden.count() == 1


def test_the_quota_is_respected(ended, settings):
    settings.QUOTA_MEGABYTES = 0
    with refused("quota"):
        begin(ended.olive)
    assert Campaign.with_hidden.count() == 1


def test_only_an_organizer_who_may_found_is_offered_it(ended, settings):
    assert signed_in(ended.ann).post(f"{ended.url}next-season/", form_data(ended)).status_code == 403
    olive = signed_in(ended.olive)
    assert "next-season" in olive.get(f"{ended.url}desk/").text
    settings.SIGNUP_OPEN = False
    User.objects.update(is_founder=False)
    assert "next-season" not in olive.get(f"{ended.url}desk/").text
    assert olive.post(f"{ended.url}next-season/", form_data(ended)).status_code == 403


def test_a_tournament_has_no_next_season(db, rules):
    club = Club(rules=as_event(rules, size=50_000, keep_domains=True))
    ending.end_campaign(by=club.olive)
    assert "next-season" not in signed_in(club.olive).get(f"{club.url}desk/").text
    with refused("no-seasons"):
        begin(club.olive)


def test_a_solo_game_goes_on_with_its_rivals(db):
    user, battle = start_solo(user=None, name="Tristan", motivation="heroic", domain="welsh")
    client = signed_in(battle.campaign.seats.get(user=user))
    url = battle.campaign.get_absolute_url()
    client.post(f"{url}end/", {"call_off": "on"})
    data = {"name": "Again", "carry_over": "keep", "version": Campaign.objects.get().stamp}
    assert "Next battle" in client.post(f"{url}next-season/", data, follow=True).text
    assert Campaign.objects.get(name="Again").warlords.get(seat__is_rival=False).name == "Tristan"
    assert Seat.objects.filter(campaign__name="Again", is_rival=True, warlords__heads_line=True).count() == 4


def test_the_work_under_the_old_lock_does_not_grow_with_the_seats(db, monkeypatch):
    hand_over = beginning._hand_over
    counts = []

    def counted(*arguments):
        with CaptureQueriesContext(connection) as queries:
            viewer = hand_over(*arguments)
        counts.append(len(queries))
        return viewer

    monkeypatch.setattr(beginning, "_hand_over", counted)
    for extra in (0, 30):
        club = Club(f"Club {extra}")
        for number in range(extra):
            club.seat(f"Player {number}")
        next_season(club, name=f"Next {extra}")
    assert counts[0] == counts[1]
