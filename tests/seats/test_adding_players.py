"""Names are checked before they are saved, and a seat made by mistake can be deleted."""

import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns.actions.seats import deletion, links, players
from campaigns.queries.ledger.audit import audit
from tests.cast import refused, signed_in, told
from tests.exports import exported
from tests.pages import submissions
from tests.transfer.seasons import imported


def newcomers(club):
    return list(club.campaign.seats.filter(number__gt=4).order_by("number").values_list("name", flat=True))


def check(club, **fields):
    return signed_in(club.olive).post(f"{club.url}players/", fields)


def add(club, page, **changes):
    (form,) = submissions(page.text, f"{club.url}players/")
    return signed_in(club.olive).post(form.url, form.data | changes)


def test_nothing_is_saved_until_the_names_have_been_checked(club):
    page = check(club, names="Name\tEmail\nEve Elm\teve@example.org\nann\tann@example.org\nFay\tfay@example.org")
    assert "already in the campaign: ann." in page.text
    assert newcomers(club) == []
    assert "Link for Fay Fir" in add(club, page, **{"name-2": "Fay Fir"}).text
    assert newcomers(club) == ["Eve Elm", "Fay Fir"]
    assert "@" not in told(club)


def test_a_workbook_is_read_like_a_paste(club):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["Sign-up"], ["Phone", "Player"], [7700900123, "Bolesław"]):
        book.active.append(row)
    book.save(saved)
    add(club, check(club, file=SimpleUploadedFile("players.xlsx", saved.getvalue())))
    assert newcomers(club) == ["Bolesław"]


def test_twins_and_long_names_are_marked_and_can_be_mended_in_place(club):
    page = check(club, names=f"Eve\nEVE\n{'x' * 61}")
    assert "is in the list twice" in page.text
    assert "at most 60 characters" in page.text
    add(club, page)
    assert newcomers(club) == []
    add(club, page, **{"name-2": "", "name-3": "Xavier"})
    assert newcomers(club) == ["Eve", "Xavier"]


@pytest.mark.parametrize(
    ("names", "why"),
    [("  ", "Either enter some names"), ("eve@example.org", "No name was found"), ("Bob", "Already in the campaign")],
)
def test_a_list_with_no_one_to_add_says_why_and_is_kept(club, names, why):
    page = check(club, names=names).text
    assert why in page
    assert f"{names}</textarea>" in page


def test_adding_again_after_a_lost_answer_shows_the_links_and_adds_no_one(club):
    page = check(club, names="Eve\nFay")
    answers = [add(club, page, honor=5).text for _ in range(2)]
    assert all("Link for Fay" in answer for answer in answers)
    assert (newcomers(club), club.campaign.ledger.count()) == (["Eve", "Fay"], 2)


@pytest.mark.parametrize("name", ["eve@example.org", "Eve 07700 900123"])
def test_no_form_takes_a_contact_into_a_name(club, name):
    olive = signed_in(club.olive)
    pages = [
        add(club, check(club, names="Eve"), **{"name-1": name}),
        Client().post(f"/link/{links.open_joining(by=club.olive)}/", {"name": name}),
        olive.post(f"{club.url}p/2/rename/", {"name": name}),
        olive.post(f"{club.url}w/2/edit/", {"name": name}),
        olive.post("/new/", {"name": "Another", "founder": name, "time_zone": "UTC"}),
    ]
    assert all("cannot hold an email address" in page.text for page in pages)
    assert name not in told(club)


def test_a_deleted_seat_leaves_no_trace_of_its_name_and_its_number_is_not_used_again(club):
    _, mistake = players.add_players(by=club.olive, names=["Eve", "Fay fay@example.org"], honor=3)
    ((_, token),) = links.invite(by=club.olive, seats=[mistake])
    players.rename_seat(by=club.olive, seat=mistake, name="Fay")
    olive = signed_in(club.olive)
    assert "Delete the player" in olive.get(f"{club.url}p/6/").text
    assert "has been deleted" in olive.post(f"{club.url}p/6/delete/", follow=True).text
    assert "Olive invited Eve and someone, with 3 honor" in told(club)
    assert b"Fay" not in exported(club.campaign)
    assert not links.find(token)
    assert players.add_players(by=club.olive, names=["Gus"])[0].number == 7
    assert audit(club.campaign) == audit(imported(exported(club.campaign)).campaign) == []


def test_a_second_seat_with_a_warlord_who_never_fought_can_be_deleted(club):
    deletion.delete_seat(by=club.olive, seat=club.cat.seat)
    assert "Conan" not in told(club)
    assert "Olive deleted Cat" in told(club)
    assert signed_in(club.cat).get(club.url).status_code == 404


def test_a_seat_with_a_battle_or_an_office_stays(club, battle):
    for viewer, code in ((club.ann, "has-history"), (club.olive, "organizer")):
        with refused(code):
            deletion.delete_seat(by=club.olive, seat=viewer.seat)
    assert "Delete the player" not in signed_in(club.olive).get(f"{club.url}p/2/").text


def test_deleting_a_seat_leaves_a_longer_name_that_begins_like_it(club):
    hugh, _ = players.add_players(by=club.olive, names=["Hugh", "Hugh, Earl of Chester"])
    deletion.delete_seat(by=club.olive, seat=hugh)
    assert "Olive invited someone and Hugh, Earl of Chester." in told(club)
