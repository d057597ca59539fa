"""Naming factions, joining them, and what they win."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.actions.battles import setup
from campaigns.actions.campaign.ending import end_campaign
from campaigns.actions.factions.enlisting import choose_faction, place_players
from campaigns.actions.factions.naming import abolish_factions, name_factions
from campaigns.actions.seats.status import set_status
from campaigns.models import Campaign, Seat
from campaigns.queries.rounds.roll_call import roll_call
from campaigns.queries.standings import Standings
from campaigns.rules.factions import NamedFaction
from tests.cast import buy, grant, refused, signed_in, told
from tests.factions.cast import LANCASTER, YORK, give_factions, take_sides
from tests.realm.cast import give_realm

TUDOR = NamedFaction(3, "<b>Tudor", "green")


def sides(club):
    return list(club.campaign.seats.order_by("number").values_list("faction__name", flat=True))


def drawn(client, url):
    """What the form at `url` would send, untouched."""
    form = client.get(url).context["form"]
    sent = {field.name: field.value() or "" for field in form}
    return sent | {field.html_initial_name: sent[field.name] for field in form if field.field.show_hidden_initial}


def test_bad_names_get_a_message_and_a_double_press_acts_once(club):
    client = signed_in(club.olive)
    url = f"{club.url}factions/name/"
    form = drawn(client, url) | {"name-1": "York"}
    assert "This would leave 1" in client.post(url, form | {"name-2": "  "}).text
    assert "Two factions are called" in client.post(url, form | {"name-2": "york"}).text
    assert "Two factions are red" in client.post(url, form | {"name-2": "Lancaster", "colour-2": "red"}).text
    for _ in range(2):
        assert client.post(url, form | {"name-2": "Lancaster", "name-3": TUDOR.name}).status_code == 302
    assert told(club).count("named new factions") == 1
    assert "<b>Tudor" not in client.get(club.url).text
    assert "have changed since" in client.post(url, form | {"name-2": "Percy"}).text

    form = drawn(client, url)
    assert "Give this faction a name" in client.post(url, form | {"name-3": ""}).text
    for _ in range(2):
        assert client.post(url, form | {"disband-3": "on"}).status_code == 302
    assert club.campaign.factions.filter(is_disbanded=False).count() == 2


def test_disbanding_leaves_its_players_with_no_faction(club):
    take_sides(club)
    name_factions(by=club.olive, factions=[LANCASTER._replace(name="Beaufort"), TUDOR])
    assert sides(club) == [None, None, "Beaufort", "Beaufort"]
    abolish_factions(by=club.olive)
    assert sides(club) == [None] * 4
    with CaptureQueriesContext(connection) as queries:
        signed_in(club.ann).get(club.url)
    assert not [query for query in queries if "campaigns_faction" in query["sql"]]


def test_saving_the_places_undoes_no_choice_made_meanwhile(club):
    give_factions(club, players_choose=True)
    client = signed_in(club.olive)
    url = f"{club.url}factions/players/"
    form = drawn(client, url)
    choose_faction(by=club.ann, number=LANCASTER.number)
    for _ in range(2):
        client.post(url, form | {"player-1": YORK.number})
    assert sides(club) == ["York", "Lancaster", None, None]
    assert club.campaign.enlistments.count() == 2
    assert club.campaign.chronicle.latest("pk").interested


def test_a_player_chooses_until_he_has_fought_or_a_round_opens(club):
    give_factions(club)
    with refused("choice-closed"):
        choose_faction(by=club.ann, number=1)
    give_factions(club, players_choose=True)
    assert "Choose your faction" in signed_in(club.ann).get(club.url).text
    choose_faction(by=club.cat, number=1)
    battle = club.arrange(club.ann, club.bob)
    choose_faction(by=club.ann, number=1)
    choose_faction(by=club.ann, number=2)
    assert "Ann changed sides, from York to Lancaster." in told(club)
    assert club.reveal(battle).participants[0].faction.name == "Lancaster"
    for viewer, number in ((club.ann, 1), (club.cat, 2)):
        with refused("committed"):
            choose_faction(by=viewer, number=number)


def test_no_one_waits_for_the_last_round_to_choose(club):
    give_factions(club, players_choose=True)
    Campaign.objects.update(planned_rounds=3, round_number=3)
    with refused("too-late"):
        choose_faction(by=club.ann, number=1)


def test_a_change_of_sides_leaves_past_battles_alone(club):
    take_sides(club)
    club.fight(club.ann, club.bob)
    place_players(by=club.olive, places={2: LANCASTER.number})
    assert "Olive moved Ann from York to Lancaster." in told(club)
    assert "</i>York" in signed_in(club.cat).get(f"{club.url}b/1/").text


def test_the_table_and_titles_agree_everywhere(club):
    take_sides(club)
    give_realm(club)
    club.fight(club.ann, club.bob)
    grant(club, club.olive, 1)
    set_status(by=club.olive, seat=club.cat.seat, status=Seat.Status.REMOVED)
    table = [
        (row.faction.name, len(row.members), row.honor, row.fiefs) for row in Standings(club.campaign).faction_table
    ]
    assert table == [("York", 2, "3.5", 2), ("Lancaster", 1, "2.0", 1)]
    end_campaign(by=club.olive)
    assert "Best faction: York." in told(club)
    client = signed_in(club.ann)
    for route in ("campaign", "standings", "factions", "print_standings", "download_chronicle"):
        page = client.get(reverse(route, args=[club.campaign.slug])).getvalue().decode()
        assert ">3.5<" in page, route
        assert ">Fiefs<" in page, route


def test_most_fiefs_is_a_title(club):
    give_realm(club)
    grant(club, club.bob, 50)
    buy(club, club.bob, "esteem")
    end_campaign(by=club.olive)
    assert "Most fiefs: Bleddyn." in told(club)
    assert "2 fiefs held" in signed_in(club.ann).get(club.url).text


def test_allies_are_marked_as_a_pair_and_suggested_as_a_side(club):
    take_sides(club)
    assert roll_call(club.campaign).pairs([1, 2])[0].notes == ["Allies: both are of the same faction"]
    for viewer, route in ((club.olive, "arrange"), (club.bob, "challenge")):
        Campaign.objects.update(challenges=1)
        client = signed_in(viewer)
        url = reverse(route, args=[club.campaign.slug])
        [suggestion] = client.get(url).context["form"].suggestions
        assert client.post(url, drawn(client, f"{url}?{suggestion.query}")).status_code == 302
        battle = club.campaign.battles.latest("number")
        assert len(set(battle.participants.values_list("side", "faction"))) == 2
        assert battle.participants.count() == 4
        setup.call_off(by=club.olive, battle=battle, reason="Another day.", version=battle.stamp)
