"""Where several deeds count captives, or the slain, taking the enemy warlord earns only one of them."""

import json

import pytest

from campaigns.actions.ledger import corrections
from campaigns.importers import toml_files
from campaigns.management.demo.play import reloaded
from campaigns.models import Battle
from campaigns.queries.ledger.audit import audit
from campaigns.queries.printing.battle_sheet import battle_sheet
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebooks.ruleset import Deed, Fates
from tests.cast import Club, outcome, signed_in, stamp
from tests.exports import exported
from tests.reading import html_of, words
from tests.rulebooks.test_editor import saved, submit
from tests.transfer.seasons import imported

CAPTURE = outcome(fates=("field", "captured"))
FOR_WINNING = 6


def with_great_lords(rules, **fates):
    """The rules with a second deed for captives, and a second for the slain, each worth 20."""
    values = {motivation.key: 20 for motivation in rules.motivations}
    more = [
        Deed(key="took-lord", name="Took a great lord", counts="captured", values=values),
        Deed(key="slew-lord", name="Slew a great lord", counts="killed", values=values),
    ]
    return rules.model_copy(update={"deeds": (*rules.deeds, *more), "fates": Fates(**fates)})


@pytest.mark.parametrize(
    ("fate", "named", "honor"),
    [
        ("captured", {}, 6),
        ("killed", {}, 3),
        ("captured", {"captured": "took-lord"}, 20),
        ("killed", {"captured": "took-lord"}, 3),
        ("killed", {"killed": "slew-lord"}, 20),
    ],
)
def test_a_fate_pays_the_deed_named_or_else_the_first(db, rules, fate, named, honor):
    club = Club(rules=with_great_lords(rules, **named))
    fight = club.fight(club.ann, club.bob, outcome(fates=("field", fate)))
    assert fight.participants[0].honor == FOR_WINNING + honor
    assert ("a great lord" in html_of(club.cat, f"{club.url}w/2/")) == (honor == 20)
    assert audit(imported(exported(club.campaign)).campaign) == []


def test_the_battle_sheet_has_one_box_for_each_fate(db, rules):
    club = Club(rules=with_great_lords(rules, captured="took-lord"))
    sheet = battle_sheet(club.ann, club.reveal(club.arrange(club.ann, club.bob)), None)
    boxed = [deed.name for deed in sheet.pages[0].deeds if deed.cells[0].warlord_boxes]
    assert boxed == ["Killed an enemy personality", "Took a great lord"]


def test_a_battle_of_the_first_release_keeps_its_honor_and_the_next_pays_once(db, rules):
    club = Club(rules=with_great_lords(rules))
    battle = club.arrange(club.ann, club.bob)
    club.reveal(battle)
    Battle.objects.update(fate_pays_once=False)
    club.report(battle, CAPTURE)
    club.confirm(battle)
    corrections.amend_result(by=club.olive, battle=battle, report=outcome(), reason="No.", version=stamp(battle))
    corrections.amend_result(by=club.olive, battle=battle, report=CAPTURE, reason="Yes.", version=stamp(battle))
    assert reloaded(battle).participants[0].honor == FOR_WINNING + 6 + 20
    assert "Took a great lord" in html_of(club.cat, f"{club.url}w/2/")

    document = json.loads(exported(club.campaign))
    del document["battles"][0]["fate_pays_once"], document["rules_versions"][0]["rules"]["fates"]
    assert audit(imported(document).campaign) == []
    assert club.fight(club.cat, club.bob, CAPTURE).participants[0].honor == FOR_WINNING + 6
    assert audit(club.campaign) == []


def test_the_editor_chooses_the_deed_and_the_rules_page_names_it(db, rules):
    club = Club(rules=with_great_lords(rules))
    client = signed_in(club.olive)
    editor = f"{club.url}rules/edit/deeds/"
    saved(submit(client.get(editor), values={"fates__captured": "took-lord"}))
    assert "Capturing the enemy warlord pays Took a great lord" in words(html_of(club.ann, f"{club.url}rules/"))

    saved(submit(client.get(editor), values={f"row-{len(rules.deeds)}-DELETE": "on"}))
    assert club.campaign.rules.fates == Fates()
    shown = words(html_of(club.ann, f"{club.url}rules/"))
    assert "Killing the enemy warlord pays The first deed of that kind" in shown


def test_a_rules_file_carries_the_choice_and_must_name_a_deed_of_that_kind(rules):
    text = toml_files.write_rules(with_great_lords(rules, captured="took-lord"), "Rules")
    assert toml_files.read(text.encode()).fates == Fates(captured="took-lord")
    with pytest.raises(Refusal, match="cannot pay “slew-lord”"):
        toml_files.read(text.replace('captured = "took-lord"', 'captured = "slew-lord"').encode())
