from campaigns.actions.seats import links, requests
from tests.cast import signed_in
from tests.pages import submissions


def test_the_sheets_code_is_a_link_for_those_who_can_report(club, battle):
    club.reveal(battle)
    viewers = (club.ann, club.olive, club.cat)
    sheets = [signed_in(viewer).get(f"{club.url}b/1/sheet/").text for viewer in viewers]
    assert ['class="scan" href=' in sheet for sheet in sheets] == [True, True, False]


def test_an_organizer_is_offered_to_let_his_opponent_back_only_once_he_has_sealed(club):
    battle = club.arrange(club.olive, club.ann)
    link = links.find(links.open_joining(by=club.olive))
    requests.ask(link=link, browser="a secret", user=None, name="Ann")
    olive = signed_in(club.olive)
    url = f"{club.url}desk/"

    def answers():
        return [form.data["answer"] for form in submissions(olive.get(url).text, url) if "answer" in form.data]

    assert answers() == ["decline"]
    assert "Seal your own orders first" in olive.get(url).text
    club.seal(battle, 0)
    assert answers() == ["player", "decline"]
