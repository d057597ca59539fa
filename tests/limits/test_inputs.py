import json
from fractions import Fraction
from random import Random

import pytest

from campaigns.importers import toml_files
from campaigns.importers.army_lists.reading import read_text
from campaigns.queries.transfer.reading import read_export
from campaigns.rules.orders import fill
from campaigns.rules.orders.army import Orders
from campaigns.rules.orders.domain import Domain
from campaigns.rules.orders.stance import Muster
from campaigns.rules.refusal import Refusal
from campaigns.rules.warlords import heraldry
from campaigns.text.markdown import MOST_CHARACTERS, Page, to_html
from tests.limits import extremes
from tests.limits.extremes import BLOATED_EXPORTS, BLOATED_RULES, EXPORT, SWOLLEN_PROSE, traced


@pytest.mark.parametrize("name", BLOATED_EXPORTS)
def test_a_bloated_export_is_refused_in_little_memory(name):
    data = BLOATED_EXPORTS[name]()
    with traced() as peak, pytest.raises(Refusal, match="entries"):
        read_export(data, megabytes=20)
    assert peak.megabytes < 70


@pytest.mark.parametrize("name", BLOATED_RULES)
def test_a_bloated_rules_file_is_refused_in_little_memory(name):
    data = BLOATED_RULES[name]()
    with traced() as peak, pytest.raises(Refusal, match="entries"):
        toml_files.read(data)
    assert peak.megabytes < 40


def test_empty_lines_after_a_table_take_no_memory():
    with traced() as peak:
        domain = read_text("Unit,Cost,Stands\nBows,1,0-4" + "\n" * 900_000 + " ").domain
    assert domain.troops[-1].name == "Bows"
    assert peak.megabytes < 10


def test_the_largest_rules_are_read_from_a_file_and_from_an_export():
    rules = extremes.largest_rules()
    assert toml_files.read(toml_files.write_rules(rules, "Largest").encode()) == rules
    document = json.loads(EXPORT)
    versions = document["rules_versions"]
    versions.append(versions[-1] | {"number": len(versions) + 1, "rules": rules.model_dump(mode="json")})
    assert read_export(json.dumps(document).encode(), megabytes=20).rules_versions[-1].rules == rules


def test_an_import_takes_the_longest_texts_that_play_can_store():
    document = json.loads(EXPORT)
    document["posts"][0]["text"] = "😀" * MOST_CHARACTERS
    document["posts"][1]["text"] = "[" * MOST_CHARACTERS
    document["rulings"][0]["text"] = "x" * 2000
    document["warlords"][0]["biography"] = "\n\n".join(["{" * MOST_CHARACTERS] * 2)
    assert read_export(json.dumps(document).encode(), megabytes=1).posts[0].text == "😀" * MOST_CHARACTERS


@pytest.mark.parametrize(("table", "told"), [("rulings", "101 table rulings"), ("posts", "101 reports")])
def test_an_import_puts_no_more_on_a_page_than_play_can(table, told):
    document = json.loads(EXPORT)
    document[table] = [document[table][-1] | {"number": number} for number in range(1, 102)]
    with pytest.raises(Refusal, match=told):
        read_export(json.dumps(document).encode(), megabytes=1)


@pytest.mark.parametrize("name", SWOLLEN_PROSE)
def test_markdown_does_not_swell(name):
    assert len(to_html(SWOLLEN_PROSE[name])) < 6 * MOST_CHARACTERS


def test_a_long_report_keeps_its_markdown_and_its_references():
    html = to_html("- The **knights** took [the ford][map], *at last*!\n" * 90 + "\n[map]: https://example.org/map")
    assert html.count('href="https://example.org/map"') == html.count("<strong>") == 90


def test_a_page_of_many_texts_parses_only_so_many_marks():
    page = Page()
    drawn = [page.to_html("*a* " * 700) for _ in range(20)]
    assert ["<em>" in html for html in drawn] == [True] * 11 + [False] * 9
    assert drawn[-1].count("*a*") == 700


def test_what_is_shown_as_typed_is_still_text():
    assert to_html("<b>\n" * 1000).startswith("<p>&lt;b&gt;<br />&lt;b&gt;")


def test_fill_looks_at_each_stand_a_fixed_number_of_times(rules, monkeypatch):
    fits, looks = fill._Growing.fits, []
    monkeypatch.setattr(fill._Growing, "fits", lambda *arguments: looks.append(1) or fits(*arguments))
    muster = Muster(rules, Domain.model_validate(extremes.wide_domain()), 2000, 3)
    stands = sum(fill.house_orders(muster, Random(1)).stands.values())
    assert stands == 199 * 998 + 1
    assert len(looks) < 3 * stands


def grow_by_searching(growing, troops, step, share):
    """What the queue must equal: look through every troop type for each step, and compare exactly."""
    while room := [troop for troop in troops if step(troop) and growing.fits(troop, step(troop))]:
        troop = min(room, key=lambda troop: Fraction(share(troop)).limit_denominator(10_000))
        growing.add(troop, step(troop))


def test_fill_always_adds_the_troop_type_with_the_least_share(rules, monkeypatch):
    def armies():
        chance = Random(5)
        for domain in rules.domains * 10:
            muster = Muster(rules, domain, chance.randrange(3000, 12_000, 50), 3)
            wanted = {troop.key: chance.randrange(9) for troop in domain.troops}
            yield fill.house_orders(muster, chance), fill.fill(muster.open_choices[-1], Orders("", wanted))

    quick = list(armies())
    monkeypatch.setattr(fill._Growing, "_grow", grow_by_searching)
    assert list(armies()) == quick


def test_arms_are_found_when_every_coat_is_taken():
    chance = Random(1)
    taken = {heraldry._random_coat(chance).code for _ in range(1000)}
    assert heraldry.starting_arms(Random(1), taken) in taken
