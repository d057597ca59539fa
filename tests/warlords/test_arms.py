from dataclasses import asdict

from campaigns.rules.warlords import heraldry
from tests.cast import outcome, sentences, signed_in

# No warlord starts with these: the charge is a color on a field of metal and color.
LION = "or.per-pale.vert.lion.gules.none"


def choose(club, viewer, code, warlord=None, **more):
    warlord = warlord or club.warlord(viewer)
    data = dict(zip(asdict(heraldry.parse(LION)), code.split("."), strict=True)) | {"version": warlord.arms} | more
    return signed_in(viewer).post(f"{club.url}w/{warlord.number}/arms/", {"do": "save"} | data)


def test_a_player_previews_and_then_takes_new_arms(club):
    assert "Per pale Or and vert, a lion rampant gules" in choose(club, club.ann, LION, do="preview").text
    assert club.warlord(club.ann).arms != LION
    assert choose(club, club.ann, LION).status_code == 302
    assert club.warlord(club.ann).arms == LION
    assert "Amaury took new arms" in sentences(club.campaign.chronicle)[-1]


def test_arms_that_break_the_rule_of_tincture_or_are_taken_are_refused(club):
    before = club.warlord(club.bob).arms
    choose(club, club.ann, LION)
    assert "metal on metal" in choose(club, club.bob, "or.plain.or.lion.argent.none").text
    assert "Amaury already bears" in choose(club, club.bob, LION, do="preview").text
    assert "Amaury already bears" in choose(club, club.bob, LION).text
    assert "valid choice" in choose(club, club.bob, "tartan.plain.or.lion.argent.none").text
    assert "have changed since" in choose(club, club.bob, LION.replace("lion", "key"), version="old").text
    assert club.warlord(club.bob).arms == before


def test_not_even_an_organizer_changes_the_arms_of_another(club):
    assert choose(club, club.olive, LION, club.warlord(club.ann)).status_code == 403


def test_an_heir_keeps_his_mark_and_the_fallen_keep_their_arms(club):
    father = club.warlord(club.bob)
    club.fight(club.ann, club.bob, outcome(fates=("field", "killed")))
    assert "has fallen" in choose(club, club.bob, LION, father).text
    choose(club, club.bob, LION)
    assert club.warlord(club.bob).arms == heraldry.inherited(LION)
