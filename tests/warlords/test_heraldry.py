from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest

from campaigns.pictures.arms import arms_svg
from campaigns.rules.refusal import Refusal
from campaigns.rules.warlords import heraldry
from campaigns.rules.warlords.heraldry import Arms, blazon, inherited, parse, same_coat, starting_arms


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("gules.plain.gules.lion.or.none", "Gules, a lion rampant Or"),
        ("or.chevron.gules.none.or.none", "Or, a chevron gules"),
        ("azure.fess.or.mullet.or.none", "Azure, a fess between three mullets Or"),
        ("argent.bend.sable.martlet.gules.none", "Argent, a bend sable between two martlets gules"),
        ("or.cross.gules.eagle.azure.none", "Or, a cross gules between four eagles displayed azure"),
        ("vert.chief.or.tower.argent.none", "Vert, a tower argent, a chief Or"),
        ("gules.bordure.argent.lion.argent.none", "Gules, a lion rampant within a bordure argent"),
        ("or.per-pale.vert.lion.gules.none", "Per pale Or and vert, a lion rampant gules"),
        ("gules.quarterly.or.none.gules.none", "Quarterly gules and Or"),
        ("azure.plain.azure.key.or.label", "Azure, a key Or, a label of three points argent for difference"),
    ],
)
def test_arms_are_blazoned_as_a_herald_would(code, words):
    assert blazon(code) == words
    assert parse(code).code == code


@pytest.mark.parametrize(
    ("parts", "why"),
    [
        (("or", "plain", "or", "lion", "argent"), "metal on metal"),
        (("gules", "fess", "azure", "none", "or"), "color on color"),
        (("gules", "per-pale", "azure", "lion", "vert"), "color on color"),
        (("gules", "per-pale", "or", "lion", "or"), "would vanish"),
        (("gules", "per-pale", "gules", "none", "or"), "needs two tinctures"),
        (("gules", "plain", "or", "<b>", "or"), "do not know"),
    ],
)
def test_unlawful_arms_are_refused_with_the_reason(parts, why):
    with pytest.raises(Refusal, match=why):
        Arms(*parts)


def test_two_hundred_warlords_get_different_pictures():
    chance = Random(1)
    taken = []
    for _ in range(200):
        taken.append(starting_arms(chance, taken))
    assert len({arms_svg(code) for code in taken}) == 200
    assert len({(parse(code).field, parse(code).division) for code in taken[:24]}) >= 22
    assert max(map(len, taken)) <= 120


def test_each_heir_keeps_the_coat_and_takes_another_mark():
    line = ["gules.chief.or.lion.argent.none"]
    for _ in range(12):
        line.append(inherited(line[-1]))
    assert len(set(line[:10])) == 10
    assert all(same_coat(line[0], heir) and heir != line[0] for heir in line[1:])


def test_every_division_charge_and_mark_is_drawn_with_its_blazon_and_no_id():
    for division, charge, mark in product(heraldry.DIVISIONS, heraldry.CHARGES, ("none", *heraldry.MARKS)):
        code = Arms("gules", division, "or", charge, "argent", mark).code
        picture = ElementTree.fromstring(arms_svg(code))
        assert picture.get("aria-label") == blazon(code)
        assert not any({"id", "style"} & set(part.attrib) for part in picture.iter())
