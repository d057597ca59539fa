"""A campaign of the first release keeps its values until its organizer takes the newer ones."""

import json
import re

import pytest
from django.utils.html import strip_tags

from campaigns.actions.campaign.lifecycle import found_campaign
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.importers import toml_files
from campaigns.management.demo.play import reloaded
from campaigns.rules.rulebooks.differences import differences
from campaigns.rules.rulebooks.newer_values import left_alone, with_newer_values
from campaigns.rules.rulebooks.origins import Origin, credited
from campaigns.rules.rulebooks.parts import section_parts
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.rules.rulebooks.tournament import as_event
from campaigns.templating.common import origin
from tests.cast import Club, signed_in
from tests.rulebooks.test_editor import saved, submit
from tests.rulebooks.test_rulesets import edited, origins, section


def as_first_stored(rules):
    document = rules.model_dump(mode="json", exclude={"odds", "scoring"})
    for stance in document["stances"]:
        del stance["victory"]
    return Ruleset.model_validate_json(json.dumps(document))


def changed(rules):
    found = (origins(part).items() for part in section_parts(rules) if part.key != "event")
    return [place for places in found for place, origin in places if origin == Origin.CHANGED]


def visit(club, path):
    return signed_in(club.olive).get(f"{club.url}rules/{path}")


def test_a_new_campaign_starts_with_them_as_house_rules(club):
    founder = found_campaign(user=club.olive.user, settings=CampaignSettings("New"), founder="Olive")
    rules = founder.campaign.rules
    assert ([stance.victory for stance in rules.stances], rules.odds.most) == ([3, 5, 7], 5)
    assert origins(section(rules, "stances"))["raid/victory"] == Origin.HOUSE


def test_the_first_releases_values_are_not_marked_as_changed(rules):
    for each in (rules, as_event(rules, size=50_000)):
        assert as_first_stored(each) == each
        assert changed(each) == []
    assert all("itself" not in origin(topic, rules) for topic in ("stances", "honor"))
    assert "itself" in origin("honor", edited(rules, odds__most=2))
    assert changed(edited(rules, deeds__0__values__heroic=5)) == ["knights/values.heroic"]


def test_a_file_of_the_first_release_loads_as_it_was(rules):
    for each in (rules, as_event(rules, size=50_000)):
        text = re.sub(r"\[(odds|scoring)\]\n(.+\n)+", "", toml_files.write_rules(each, "Old"))
        assert not re.search(r"^(step|victory|best_battles) =", text, re.MULTILINE)
        assert credited(toml_files.read(text.encode())) == each


def test_the_new_values_come_back_from_their_file():
    rules = edited(shipped_rules(), scoring__best_battles=4, stances__0__victory=0, odds__step=2.5)
    text = toml_files.write_rules(rules, "New")
    assert credited(toml_files.read(text.encode())) == rules
    assert "victory = 7  # house" in text
    assert "values.heroic = 4  # house; not used: by stance" in text


def test_no_page_shows_the_value_of_winning_while_it_is_unused(db):
    club = Club(rules=shipped_rules())
    assert re.search(r"Won the battle\s+Counts: A win\s+(By stance\s*){3}", strip_tags(visit(club, "").text))
    deeds = visit(club, "edit/deeds/")
    assert '<input type="hidden" name="row-6-values__heroic" value="4"' in deeds.text
    assert "Nothing here differs" in submit(deeds).text
    saved(submit(visit(club, "edit/stances/"), values={"row-0-victory": ""}))
    assert "By stance" not in visit(club, "").text + visit(club, "edit/deeds/").text


def test_a_stances_victory_is_not_shown_where_no_deed_pays_it():
    assert section(edited(shipped_rules(), deeds=[]), "stances").rows["raid"]["victory"].text == "No deed counts a win"


def test_the_odds_and_the_scoring_can_be_edited(club):
    saved(submit(visit(club, "edit/odds/"), values={"odds__step": "2½", "odds__most": "3"}))
    preview = submit(visit(club, "edit/scoring/"), values={"scoring__best_battles": "4"})
    assert "from <del>All</del> to <ins>4</ins>" in preview.text
    saved(preview)
    rules = club.campaign.rules
    assert (rules.odds.step, rules.odds.most, rules.scoring.best_battles) == (250, 3, 4)
    assert "This must be more than 0" in submit(visit(club, "edit/odds/"), values={"odds__step": "0"}).text


def test_an_organizer_takes_them_after_a_preview_and_battles_keep_their_rules(club, battle):
    fought = club.fight(club.olive, club.cat).battle
    club.reveal(battle)
    assert "newer-values/" in visit(club, "edit/").text
    assert signed_in(club.ann).get(f"{club.url}rules/newer-values/").status_code == 403
    preview = visit(club, "newer-values/")
    assert "from <del>As in Deeds</del> to <ins>7</ins>" in preview.text
    assert club.campaign.rules_number == 1
    saved(preview)
    submit(preview, "save")
    assert (club.campaign.rules, club.campaign.rules_number) == (shipped_rules(), 2)
    assert "newer-values/" not in visit(club, "edit/").text
    assert visit(club, "newer-values/").status_code == 302
    club.report(battle)
    club.confirm(battle)
    assert [reloaded(each).participants[0].honor for each in (fought, battle)] == [6, 6]
    assert club.fight(club.ann, club.cat).participants[0].honor == 5


def test_what_he_has_changed_stays(rules):
    own = {"aftermath__ransom": 2, "stances__0__hold": 5, "deeds__0__values__heroic": 9, "stances__2__victory": 8}
    assert with_newer_values(edited(rules, **own)) == edited(shipped_rules(), **own)
    assert left_alone(edited(rules, **own)) == [
        "You have set the victory of Invade yourself, so it stays.",
        "You have set what “Defeated a body of knights” earns for Heroic yourself, so it stays.",
    ]


@pytest.mark.parametrize("change", [{"deeds__6__values__raider": 9}, {"deeds": []}])
def test_no_stance_overrides_a_deed_of_winning_that_he_has_changed(rules, change):
    own = edited(rules, **change)
    assert not [each for each in differences(own, with_newer_values(own)) if each.part.key == "stances"]
    assert "changed the deed of winning" in left_alone(own)[-1]


def test_a_tournament_takes_them_in_its_own_points(rules):
    assert with_newer_values(as_first_stored(as_event(rules, size=50_000))) == as_event(shipped_rules(), size=50_000)
