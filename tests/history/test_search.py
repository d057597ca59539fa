"""Searching the chronicle."""

import pytest

from campaigns.models import Battle
from campaigns.queries.history.chronicle import ChroniclePage
from tests.cast import outcome
from tests.history.test_renames import rename_warlord
from tests.transfer.seasons import VERSION_1, imported


def found(campaign, words):
    return [line.text for line in ChroniclePage(campaign, q=words).entries]


def battles_found(campaign, words):
    return {line.battle for line in ChroniclePage(campaign, q=words).entries}


@pytest.mark.parametrize("words", ["boleslaw athee", "BOLESŁAW d'Athée", "d’athee", "d`ATHEE", "dʼathe\u0301e"])
@pytest.mark.parametrize("name", ["Guy d'Athée", "Guy d’Athée"])
def test_case_accents_and_the_kind_of_apostrophe_are_ignored(club, name, words):
    club.seat("Bolesław", name)
    [entry] = found(club.campaign, words)
    assert entry.startswith(name)


def test_a_battle_is_found_by_its_number_alone(club):
    for number in (12, 120):
        Battle.objects.filter(pk=club.fight(club.ann, club.bob).battle.pk).update(number=number)
    for typed in ("Battle 12", "battle 12,", "Battle #12."):
        assert battles_found(club.campaign, typed) == {12}
    assert len(found(club.campaign, "defeated battle 12")) == 1
    assert found(club.campaign, "battle 1") == found(club.campaign, f"battle {'9' * 90}") == []


def test_captures_and_deaths_are_found_by_those_words(club):
    club.fight(club.ann, club.bob, outcome(turns=1, fates=("field", "captured")))
    club.fight(club.ann, club.cat, outcome(fates=("field", "killed")))
    club.fight(club.ann, club.olive)
    club.campaign.chronicle.filter(event__type="ransom-paid").delete()
    for word in ("capture", "Captured", "captured bleddyn"):
        [entry] = found(club.campaign, word)
        assert entry.startswith("Amaury defeated Bleddyn")
    for word in ("death", "died", "killed"):
        assert battles_found(club.campaign, word) == {2}
        assert "Conan fell. His heir, Conan II, takes up the banner." in found(club.campaign, word)
    assert found(club.campaign, "captured conan") == found(club.campaign, "kille") == []


def test_they_are_found_in_entries_of_the_first_release(db):
    campaign = imported(VERSION_1.read_bytes()).campaign
    assert battles_found(campaign, "captured") == {1}
    assert found(campaign, "captured defeated")
    assert battles_found(campaign, "died") == {2}
    assert found(campaign, "killed heir")


def test_a_warlord_is_found_by_his_present_name(club):
    club.fight(club.ann, club.bob)
    rename_warlord(club, club.ann, "Aymer")
    assert found(club.campaign, "aymer defeated")
    assert found(club.campaign, "amaury") == ["Amaury is now called Aymer."]
