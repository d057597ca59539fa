import pytest

from campaigns.actions.dba import rulings
from campaigns.rules.refusal import Refusal
from tests.cast import sentences, signed_in

DICE = {"title": "Cocked dice <b>", "text": "Roll again.\n\nEven a Warband’s."}


@pytest.fixture
def ruling(club):
    return rulings.add_ruling(by=club.olive, **DICE)


def test_an_organizer_adds_edits_and_removes_a_ruling_on_the_record(club):
    olive = signed_in(club.olive)
    desk = f"{club.url}umpire/"
    assert "Cocked dice &lt;b&gt;" in olive.post(f"{desk}new/", DICE, follow=True).text
    initial = olive.get(f"{desk}1/").context["form"].initial
    assert "Keep it." in olive.post(f"{desk}1/", initial | {"text": "Keep it."}, follow=True).text
    initial = olive.get(f"{desk}1/remove/").context["form"].initial
    assert "None yet" in olive.post(f"{desk}1/remove/", initial, follow=True).text
    told = club.campaign.chronicle.filter(kind="ruling").order_by("pk")
    assert [text.split()[1] for text in sentences(told)] == ["added", "changed", "removed"]


def test_search_finds_both_kinds_of_ruling(club, ruling):
    ann = signed_in(club.ann)
    both = ann.get(f"{club.url}umpire/", {"q": "warband"}).text
    dba_only = ann.get(f"{club.url}umpire/", {"q": "flank"}).text
    assert all(words in both for words in ("3 rulings found", "Cocked dice", "Beaten by a Warband"))
    assert "Cocked dice" not in dba_only


def test_only_an_organizer_writes_and_an_outsider_finds_nothing(club, ruling, client):
    ann = signed_in(club.ann)
    data = DICE | {"version": rulings.version_of(ruling)}
    for path in ("new/", "1/", "1/remove/"):
        assert ann.post(f"{club.url}umpire/{path}", data).status_code == 403
    assert client.get(f"{club.url}umpire/").status_code == 404
    assert "Cocked dice" not in client.get("/umpire/").text


def test_a_stale_tab_overwrites_nothing_and_keeps_what_was_typed(club, ruling):
    version = rulings.version_of(ruling)
    rulings.change_ruling(by=club.olive, ruling=ruling, title="Dice", text="Newer.", version=version)
    page = signed_in(club.olive).post(f"{club.url}umpire/1/", {"title": "Dice", "text": "Older.", "version": version})
    assert "has changed since" in page.text
    assert "Older." in page.text
    assert club.campaign.rulings.get().text == "Newer."


@pytest.mark.parametrize("change", [{}, {"title": " "}, {"title": "New", "text": "x" * 2001}, {"text": "\0"}])
def test_a_duplicate_blank_or_overlong_ruling_is_not_added(club, ruling, change):
    assert signed_in(club.olive).post(f"{club.url}umpire/new/", DICE | change).context["form"].errors
    assert club.campaign.rulings.count() == 1


def test_there_is_a_limit_to_the_number_of_rulings(club, ruling, monkeypatch):
    monkeypatch.setattr(rulings, "MOST_RULINGS", 1)
    with pytest.raises(Refusal, match="Remove one first"):
        rulings.add_ruling(by=club.olive, title="Another", text="No.")


def test_the_aids_and_their_links_stay_inside_the_campaign(club):
    ann = signed_in(club.ann)
    questions = ann.get(f"{club.url}umpire/").text
    aid = ann.get(f"{club.url}umpire/combat/").text
    live_answer = ann.get(f"{club.url}umpire/combat/", headers={"HX-Request": "true"}).text
    assert f'href="{club.url}umpire/combat/"' in questions
    assert f'href="{club.url}chronicle/"' in aid
    assert f'href="{club.url}umpire/#case-7"' in live_answer
    assert 'href="/umpire/' not in questions + aid + live_answer


def test_a_line_end_counts_as_one_character_of_a_ruling_as_it_does_in_the_browser(club):
    typed = "\n".join(["x" * 199] * 10) + "."
    assert len(typed) == 2000
    signed_in(club.olive).post(f"{club.url}umpire/new/", {"title": "Long", "text": typed.replace("\n", "\r\n")})
    assert club.campaign.rulings.get().text == typed
