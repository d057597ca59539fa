"""Domains that come from a table, a file or another campaign, and what players then see of them."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from campaigns.importers import toml_files
from campaigns.importers.army_lists.reading import read_text
from campaigns.rules.orders.army import Orders
from campaigns.rules.orders.domain import NO_LIMIT
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebooks.differences import differences
from campaigns.rules.rulebooks.parts import domain_part
from campaigns.rules.rulebooks.pricing import Priced
from campaigns.rules.rulebooks.revising import taken_from, with_domains
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.tournament import as_event
from tests.cast import Club, signed_in
from tests.importers.test_list_shapes import DBM
from tests.rulebooks.test_editor import FLEMISH, Fields, linked_pages, saved, submit
from tests.rulebooks.test_rulesets import edited


@pytest.fixture
def event(db, rules):
    return Club(rules=as_event(rules, size=50000, keep_domains=True))


def visit(club, path):
    return signed_in(club.olive).get(f"{club.url}rules/{path}")


def words(response):
    return " ".join(strip_tags(response.text).split())


def upload(club, text, **values):
    return submit(visit(club, "upload/"), values={"file": SimpleUploadedFile("d.toml", text.encode())} | values)


@pytest.mark.parametrize("states_its_scale", [True, False])
def test_a_file_in_ap_is_converted_for_a_tournament(event, rules, states_its_scale):
    text = toml_files.write_domain(rules, rules.domain("welsh")).replace('"welsh"', '"cymru"').replace("Welsh", "Cymru")
    preview = upload(event, text if states_its_scale else text.replace("points_per_ap = 1\n", ""))
    assert "were converted: 1 is 10 DBM points" in words(preview)
    assert "Teulu Cavalry, elite, move 10 10 3 to 6" in words(preview)
    assert "Most personalities: 3. Terrain features ×2" in words(preview)
    saved(preview)
    assert event.campaign.rules.domain("cymru").troops == event.campaign.rules.domain("welsh").troops


def test_a_tournaments_file_is_converted_for_a_campaign(rules):
    event = as_event(rules, size=50000, keep_domains=True)
    source = toml_files.read(toml_files.write_domain(event, event.domain("welsh")).encode())
    assert taken_from(rules, source, "all")[0].domain("welsh").troops == rules.domain("welsh").troops


def test_a_campaigns_domains_are_converted_when_added_to_a_tournament(rules):
    added, _ = taken_from(as_event(rules, size=50000), rules, "domains")
    assert added == as_event(rules, size=50000, keep_domains=True)


@pytest.mark.parametrize(("scale", "cost"), [("", 500), ("100", 500), ("1000", 50)])
def test_a_table_in_ap_is_converted_unless_he_says_that_it_is_not(event, scale, cost):
    checking = submit(visit(event, "import/"), values={"table": FLEMISH, "scale": scale})
    assert ("were converted" in checking.text) == (cost == 500)
    submit(checking, "save")
    assert event.campaign.rules.domain("flemish").by_key["slingers"].cost == cost


def test_a_kept_warlord_is_not_converted_twice(db, rules):
    event = Club(rules=with_domains(as_event(rules, size=50000, keep_domains=True), [read_text(DBM).domain]))
    table = "Unit,Cost,Stands\nNobles,2,0-4"
    saved(submit(submit(visit(event, "import/"), values={"table": table, "replaces": "frisians"})))
    assert [troop.cost for troop in event.campaign.rules.domain("frisians").troops] == [1500, 2000]


def test_adding_leaves_the_campaigns_own_domains_as_they_are(rules):
    own = edited(rules, domains__0__retired=True, domains__0__troops__3__cost=3, domains__1__name="Outremer")
    added, remarks = taken_from(own, rules, "domains")
    assert added.domains[:-1] == own.domains
    assert added.domains[-1].name == rules.domains[1].name
    assert remarks[0].startswith("Already here, and left unchanged: Feudal French")
    with pytest.raises(Refusal, match="nothing to add"):
        taken_from(own, Priced(rules.domains[0]), "domains")


def test_a_domains_own_file_does_not_bring_it_out_of_retirement(rules):
    own = edited(rules, domains__0__retired=True)
    assert taken_from(own, Priced(rules.domains[0]), "all")[0].domains[0].retired


def test_files_that_share_the_old_nameless_key_do_not_replace_each_other(rules):
    rus, horde = (rules.domains[0].model_copy(update={"key": "item", "name": name}) for name in ("Русь", "Орда"))
    both, _ = taken_from(with_domains(rules, [rus]), Priced(horde), "all")
    assert [domain.name for domain in both.domains[-2:]] == ["Русь", "Орда"]


def test_types_and_special_rules_survive_the_editor_and_a_file(event):
    submit(submit(visit(event, "import/"), values={"table": DBM}), "save")
    rules, read = event.campaign.rules, read_text(DBM, in_army_points=False).domain
    assert rules.domain("frisians") == read
    assert toml_files.read(toml_files.write_domain(rules, read).encode()).domain == read
    editor = visit(event, "domains/frisians/")
    assert (Fields(editor).data["row-2-move"], Fields(editor).data["row-2-max"]) == ("", "")
    saved(submit(editor, values={"special_rules": "One.\r\n\r\nTwo.", "row-1-type": "Reg Kn(S)"}))
    domain = event.campaign.rules.domain("frisians")
    assert (domain.special_rules, domain.troops[1].type, domain.troops[2].max) == ("One.\nTwo.", "Reg Kn(S)", NO_LIMIT)


@pytest.fixture
def frisians(db, rules):
    """Ann leads the DBM list, which stands in for the French."""
    domain = read_text(DBM, in_army_points=False).domain.model_copy(update={"key": "feudal-french"})
    return Club(rules=with_domains(as_event(rules, size=50000, keep_domains=True), [domain]))


def test_players_see_types_rules_limits_and_the_warlords_cost(frisians):
    pages = {url: " ".join(text.split()) for url, text in linked_pages(frisians, frisians.ann)}
    roster = next(text for url, text in pages.items() if url.endswith("roster/"))
    for text in (roster, pages[f"{frisians.url}rules/"]):
        assert all(said in text for said in ("Irr Kn(F)", "May dismount as Bd(O)", "No &lt;b&gt;allies"))
        assert not re.search(r"(?i)move 0|999", text)
    assert "15 DBM points, always present" in roster
    assert "3 DBM points each, any number" in roster


def test_the_builder_and_the_revealed_army_show_them_too(frisians):
    battle = frisians.arrange(frisians.ann, frisians.bob)
    frisians.roll(battle, 0)
    ann, url = signed_in(frisians.ann), f"{frisians.url}b/{battle.number}/"
    building = words(ann.post(f"{url}s/0/orders/", {"stance": "raid", "do": "check", "version": 0}, follow=True))
    assert "Irr Kn(O) 15 DBM points, always present" in building
    frisians.reveal(battle, Orders("raid", {"c-in-c": 1, "nobles": 2}))
    revealed = words(ann.get(url))
    assert "Irr Kn(F). May dismount as Bd(O)" in revealed
    assert all("Frisians cross marsh" in text for text in (building, revealed))


def test_rules_stored_without_the_newer_fields_are_not_changed_rules(rules):
    newer = {"domains": {"__all__": {"special_rules": True, "troops": {"__all__": {"type", "special"}}}}}
    stored = Ruleset.model_validate_json(rules.model_dump_json(exclude=newer))
    assert not differences(rules, stored)
    assert not any(domain_part(stored, domain).changed for domain in stored.domains)
