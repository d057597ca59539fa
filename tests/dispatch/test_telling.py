"""What a dispatch holds, and its text for a chat."""

from dataclasses import replace

from campaigns.actions.battles import setup
from campaigns.actions.rounds import publishing
from campaigns.management.demo.season import play_demo
from campaigns.models import Warlord
from campaigns.queries.dispatch.rounds import round_dispatch
from campaigns.queries.standings.table import Standings
from campaigns.text.dispatch import chat_text, sections
from campaigns.text.numbers import ordinal
from tests.cast import buy, grant, outcome, stamp


def open_round(club, *pairs, byes=()):
    draw = publishing.Draw([(first.seat, second.seat) for first, second in pairs], [each.seat for each in byes], None)
    opened = publishing.open_round(by=club.olive, number=club.campaign.round_number + 1, draw=draw)
    return list(opened.battles.order_by("number"))


def play(club, battle, report=None):
    club.reveal(battle)
    club.report(battle, report)
    club.confirm(battle)


def told(club, number):
    return dict(sections(round_dispatch(club.campaign, number)))


def test_a_round_under_way_tells_only_what_is_confirmed(club):
    first, second = open_round(club, (club.ann, club.bob), (club.olive, club.cat))
    assert round_dispatch(club.campaign, 1).headline == "2 battles to come."
    play(club, first, outcome(winner=1, fates=("captured", "field")))
    club.reveal(second)
    club.report(second)

    dispatch = round_dispatch(club.campaign, 1)
    assert dispatch.headline == f"1 of 2 battles decided. Bleddyn leads with {club.honor(club.bob).earned} honor."
    [result] = told(club, 1)["Results"]
    assert result.startswith("Bleddyn beat Amaury (")
    assert result.endswith("Amaury was captured.")
    assert told(club, 1)["Still to be decided"] == ["Odo against Conan"]
    assert "The table so far" in told(club, 1)


def test_an_earlier_round_stays_as_it_stood(club):
    Warlord.objects.filter(name="Amaury").update(pronoun="she")
    [battle] = open_round(club, (club.ann, club.bob), byes=[club.cat])
    play(club, battle)
    grant(club, club.ann, 100)
    buy(club, club.ann, "rank")
    [battle] = open_round(club, (club.bob, club.ann), byes=[club.olive])
    before = round_dispatch(club.campaign, 1)

    buy(club, club.ann, "rank")
    play(club, battle, outcome(fates=("field", "killed")))
    club.seat("Dan")

    assert round_dispatch(club.campaign, 1) == before
    assert [row.warlord.name for row in before.table] == ["Amaury", "Conan", "Bleddyn"]
    assert before.table[0].rank == "Duchess"
    assert told(club, 1)["Promotions"] == ["Amaury rose to the rank of Duchess."]
    assert told(club, 1)["Sitting out"] == ["Conan had a bye (no battle this round), worth 4 honor."]
    assert told(club, 1)["Next: Round 2"] == ["Bleddyn against Amaury", "Odo has a bye (no battle this round)."]
    assert told(club, 2)["The fallen"] == ["Amaury fell in battle. Amaury II takes up the banner."]


def test_allies_and_forfeits(club):
    battle = club.arrange_allied([club.ann, club.olive], [club.bob, club.cat])
    setup.award_forfeit(by=club.olive, battle=battle, winner=1, reason="No one came.", version=stamp(battle))
    assert told(club, 1)["Results"] == ["Bleddyn and Conan won by forfeit against Amaury and Odo."]


def test_the_latest_table_is_the_standings_and_the_text_fits_a_chat(db, django_assert_max_num_queries):
    campaign = play_demo(players=5, rounds=3, seed=1)
    with django_assert_max_num_queries(7):
        dispatch = round_dispatch(campaign, 4)
    standings = Standings(campaign)
    assert [(row.place, row.warlord.name, row.honor, row.fiefs) for row in dispatch.table] == [
        (row.place, row.warlord.name, row.record.earned, row.record.fiefs) for row in standings.table
    ]
    assert [(row.name, row.honor) for row in dispatch.factions] == [
        (row.faction.name, row.honor) for row in standings.faction_table
    ]

    third = round_dispatch(campaign, 3)
    assert third.land
    assert third.deaths
    crowded = replace(third, results=third.results * 50, table=third.table * 60)
    text = chat_text(
        crowded, "https://example.org/a_b/", escape=str.upper, heading="**{}**".format, most_characters=2000
    )
    assert len(text) <= 2000
    assert "**RESULTS**" in text
    assert "… AND " in text
    assert text.removesuffix("\n\nhttps://example.org/a_b/").isupper()


def test_ordinals():
    assert [ordinal(n) for n in (1, 2, 3, 4, 11, 12, 21, 113)] == [
        "1st",
        "2nd",
        "3rd",
        "4th",
        "11th",
        "12th",
        "21st",
        "113th",
    ]
