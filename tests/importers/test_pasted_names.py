"""Names as people paste them."""

import pytest

from campaigns.importers.player_names import read_names
from campaigns.importers.tables.grids import text_grids

BOTH = ["Eve Elm", "Fay Fir"]


def names(text):
    return read_names(text_grids(text)).names


@pytest.mark.parametrize(
    "text",
    [
        "Eve Elm\nFay Fir",
        "Eve Elm, Fay Fir",
        "Eve Elm;Fay Fir;",
        "Eve Elm\tFay Fir",
        "Eve Elm,\r\n\r\n  Fay Fir,\r\n",
        "- Eve Elm\n• Fay Fir\n-",
        "Who is in for Friday?\n1) Eve Elm\n2.Fay Fir\n3 -\n4.",
        "Sign up here:\nEve Elm\nFay Fir",
        "1 Eve Elm\n2 Fay Fir\n3",
        "Players:\n1. Eve Elm\n2. Fay Fir",
        "```\nName\nEve Elm\nFay Fir\n```",
        "Eve Elm eve@example\nFay Fir",
        "NAME\nEve Elm\nFay Fir",
        "Name / nickname\tArmy\nEve Elm\tWelsh\nFay Fir\tScots",
        "Army,First and last name\nWelsh,Eve Elm\nScots,Fay Fir",
        "Eve Elm eve＠example.org\nFay Fir",
        "Spring league\n\nName\tE-mail\tPhone\nEve Elm\teve@example.org\t07700 900123\n\t\t\nFay Fir\t\t",
        "Timestamp,Email address,What is your name?,Army name\n1/2/2027 9:00,e@example.org,Eve Elm,Scots\n"
        "1/2/2027 9:05,f@example.org,Fay Fir,Welsh",
        "Surname;First name;Mobile\nElm;Eve;+44 7700 900123\nFir;Fay;",
        "Name,Player\nSir Kay,Eve Elm\nSir Bors,Fay Fir",
        "| Name | Paid |\n|---|---|\n| Eve Elm | yes |\n| Fay Fir | no |",
        "Name       Email\nEve Elm    eve@example.org\nFay Fir    fay@example.org",
        "eve@example.org,Eve Elm,Welsh\nfay@example.org,Fay Fir,Scots",
        "1\tEve Elm\tWelsh\n2\tFay Fir\tScots",
        "Gamer,Email\nEve Elm,eve@example.org\nFay Fir,fay@example.org",
        'Eve Elm <eve@example.org>, "Fay Fir" <fay@example.org>',
        "Eve Elm <eve@example.org>;\nFay Fir <fay@example.org>; gus@example.org",
        "Eve Elm (eve@example.org)\nFay Fir - tel: (555) 010-9999",
        "Eve Elm 07700900123\nFay Fir, +33 6 39 98 12 34",
        "1. Eve Elm (07700 900123)\n2. fay@example.org Fay Fir",
        "Name\ngus@example.org\nEve Elm\nFay Fir fay@example.org / 0161 496 0000\n+44 (0)161 496 0001",
    ],
)
def test_a_list_gives_its_names_and_nothing_else(text):
    assert names(text) == BOTH


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('Eve Elm;"Hugh, Earl of Chester"', ["Eve Elm", "Hugh, Earl of Chester"]),
        ("Eve Elm\nHugh, Earl of Chester", ["Eve Elm", "Hugh, Earl of Chester"]),
        ("Elm, Eve <eve@example.org>; Fir, Fay <fay@example.org>", ["Elm, Eve", "Fir, Fay"]),
        ("Guy d'Athée & Sons\nBolesław\n=1+1\n<b>", ["Guy d'Athée & Sons", "Bolesław", "=1+1", "<b>"]),
        ("Eve (the elder)\nFay 2\n@gus", ["Eve (the elder)", "Fay 2", "@gus"]),
        ("William (1066-1087)", ["William (1066-1087)"]),
        ("   \n", []),
    ],
)
def test_a_name_keeps_what_belongs_to_it(text, expected):
    assert names(text) == expected


def test_a_row_with_only_an_address_is_named_as_passed_over():
    reading = read_names(text_grids("Name,Email\n,eve@example.org\nFay Fir,fay@example.org"))
    assert reading.names == ["Fay Fir"]
    assert [line.why for line in reading.passed_over] == ["It is the header.", "It has no name."]
