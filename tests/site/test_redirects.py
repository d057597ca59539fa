"""A form that the script sends is answered with the page that it leads to."""

from tests.cast import grant, signed_in

SCRIPT = {"HX-Request": "true", "HX-Boosted": "true", "Dob-Follow": "true"}


def test_the_answer_is_the_next_page_with_its_address(club, battle):
    answer = signed_in(club.ann).post(f"{club.url}b/1/s/0/roll/", headers=SCRIPT)
    assert answer["Dob-Location"] == battle.get_absolute_url()
    assert answer["Cache-Control"] == "no-store"
    assert "Choose raid" in answer.text
    assert "data-again" not in answer.text


def test_a_message_is_on_that_page_and_no_later_one(club):
    grant(club, club.ann, 5)
    ann = signed_in(club.ann)
    url = f"{club.url}w/2/advance/"
    assert "Esteem 1 is yours" in ann.post(url, {"item": "esteem", "level": 1}, headers=SCRIPT).text
    assert "is yours" not in ann.get(url).text


def test_a_plain_form_is_redirected(club, battle):
    answer = signed_in(club.ann).post(f"{club.url}b/1/s/0/roll/")
    assert (answer.status_code, answer["Location"]) == (302, battle.get_absolute_url())


def test_signing_out_loads_a_fresh_page(club):
    answer = signed_in(club.ann).post("/accounts/logout/", headers=SCRIPT)
    assert answer["HX-Redirect"] == "/"
    assert "Dob-Location" not in answer


def test_a_next_page_that_sends_the_browser_on_is_followed_and_gives_its_message_once(club, battle):
    club.reveal(battle)
    club.report(battle)
    club.confirm(battle)
    answer = signed_in(club.ann).post(f"{club.url}b/1/table/end/", headers=SCRIPT)
    assert answer["Dob-Location"] == battle.get_absolute_url()
    assert answer.text.count("this battle has been confirmed") == 1


def test_a_phone_that_has_just_been_lent_is_shown_only_what_its_guest_may_see(club, battle):
    club.seal(battle, 0)
    ann = signed_in(club.ann)
    url = f"{club.url}b/1/pass/"
    ann.post(url, {"do": "start"})
    answer = ann.post(url, {"do": "lend", "code": "2580"}, headers=SCRIPT)
    assert "Pass the phone to Bob" in answer.text
    assert "Unlock" in answer.text
    assert ann.get("/account/")["Location"] == "/take-back/"


def test_signing_a_lent_phone_out_loads_a_fresh_page(club, battle):
    club.seal(battle, 0)
    club.ann.user.set_password("a long password")
    club.ann.user.save()
    ann = signed_in(club.ann)
    ann.post(f"{club.url}b/1/pass/", {"do": "start"})
    ann.post(f"{club.url}b/1/pass/", {"do": "lend", "code": "2580"})
    answer = ann.post("/take-back/", {"sign-out": ""}, headers=SCRIPT)
    assert answer["HX-Redirect"] == "/accounts/login/"
