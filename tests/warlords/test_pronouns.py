"""A warlord is he, she or they, with a rank to match."""

import pytest

from campaigns.actions.campaign import ending
from campaigns.actions.transaction import writing
from campaigns.actions.warlords.editing import change_pronoun
from campaigns.actions.warlords.house import house_warlord, rival_names
from campaigns.models import Campaign, Warlord
from campaigns.queries.standings import Standings
from campaigns.queries.warlords.profile import WarlordProfile
from campaigns.rules.refusal import Refusal
from campaigns.rules.warlords.pronouns import HE, SHE, THEY
from tests.cast import buy, grant, outcome, signed_in, told
from tests.reading import html_of, words
from tests.seasons.steps import next_season


@pytest.mark.parametrize(
    ("rank", "hers"),
    [
        ("Baron", "Baroness"),
        ("King", "Queen"),
        ("Grand Duke", "Grand Duchess"),
        ("The rank of Duke", "The rank of Duchess"),
        ("Count of King Street", "Countess of King Street"),
        ("Banneret", "Banneret"),
        ("Viking", "Viking"),
    ],
)
def test_a_rank_has_its_feminine_form(rank, hers):
    assert (HE.title(rank), SHE.title(rank), THEY.title(rank)) == (rank, hers, rank)


def edit(club, **fields):
    data = {"name": "Amaury", "motivation": "heroic", "domain": "feudal-french"} | fields
    return signed_in(club.ann).post(f"{club.url}w/2/edit/", data)


def test_a_change_reaches_past_lines_the_ledger_and_the_standings(club):
    grant(club, club.ann, 40)
    buy(club, club.ann, "rank")
    assert "a heroic baron of the Feudal French, raised his banner for Ann" in told(club)
    assert "Duke" in html_of(club.bob, f"{club.url}w/2/")
    edit(club, name="Matilda", pronoun="she")
    assert "Matilda, a heroic baroness of the Feudal French, raised her banner" in told(club)
    assert "Matilda spent 30 honor on the rank of Duchess." in told(club)
    page = words(html_of(club.bob, f"{club.url}w/2/"))
    assert "The rank of Duchess" in page
    assert "Duke" not in page
    standings = Standings(club.campaign)
    assert [row.rank for row in standings.table] == ["Duchess", "Baron", "Baron", "Baron"]
    assert [title.reason for title, _ in standings.titles if title.name == "Highest rank"] == ["Duchess"]


def test_a_form_without_a_pronoun_keeps_it_and_an_unknown_one_is_refused(club):
    edit(club, pronoun="they")
    edit(club, name="Robin")
    assert "Select a valid choice" in edit(club, name="Other", pronoun="it").text
    assert (club.warlord(club.ann).name, club.warlord(club.ann).pronoun) == ("Robin", "they")
    page = html_of(club.bob, f"{club.url}w/2/")
    assert "They have yet to take the field" in page
    assert "They bear:" in WarlordProfile(club.campaign, club.warlord(club.ann)).description


def test_heirs_and_later_seasons_inherit_it_and_the_fallen_can_still_be_changed(club):
    edit(club, name="Matilda", pronoun="she")
    club.fight(club.bob, club.ann, outcome(fates=("field", "killed")))
    assert "Matilda fell. Her heir, Matilda II, takes up the banner." in told(club)
    address = f"{club.url}w/2/pronoun/"
    assert address in html_of(club.ann, f"{club.url}w/2/")
    assert signed_in(club.bob).post(address, {"pronoun": "he"}).status_code == 403
    signed_in(club.ann).post(address, {"pronoun": "they"})
    assert "Matilda fell. Their heir" in told(club)
    following = next_season(club, "heirs")
    heir = following.warlord(following.ann)
    assert (heir.name, heir.pronoun) == ("Matilda III", "she")


def test_it_can_be_changed_after_the_season_until_that_is_archived(club):
    ending.end_campaign(by=club.olive, call_off=True)
    signed_in(club.ann).post(f"{club.url}w/2/pronoun/", {"pronoun": "she"})
    assert club.warlord(club.ann).pronoun == "she"
    Campaign.objects.update(state=Campaign.State.ARCHIVED)
    with pytest.raises(Refusal, match="archived"):
        change_pronoun(by=club.ann, warlord=club.warlord(club.ann), pronoun="they")


def test_pages_that_were_read_before_a_change_follow_it(club):
    club.fight(club.ann, club.bob)
    client = signed_in(club.cat)
    pages = ("", "standings/", "w/2/", "b/1/", "chronicle/?show=all")

    def feminine():
        return [page for page in pages if "baroness" in client.get(club.url + page).text.lower()]

    assert feminine() == []
    change_pronoun(by=club.ann, warlord=club.warlord(club.ann), pronoun="she")
    assert feminine() == list(pages)


def test_a_house_warlord_takes_the_opponents_and_rivals_take_turns(club):
    Warlord.objects.update(pronoun="she")
    with writing(club.olive) as act:
        assert house_warlord(act, club.warlord(club.ann)).pronoun == "she"
    assert [rival.pronoun for rival in rival_names(3)] == ["he", "she", "he"]


def test_a_paper_sheet_gives_it_by_a_column_or_by_the_rank(club):
    olive = signed_in(club.olive)
    address = f"{club.url}players/paper/"
    for sheet in ("Player,Rank\nEve,Duchess\nFred,Duke", "Player,Pronouns\nGil,they/them\nHal,\nIda,She"):
        olive.post(address, olive.post(address, {"text": sheet}).context["form"].data)
    brought = Warlord.objects.filter(number__gt=4).order_by("number").values_list("pronoun", "rank")
    assert list(brought) == [("she", 4), ("he", 4), ("they", 3), ("he", 3), ("she", 3)]
