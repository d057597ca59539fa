"""Final pages, and pages that outlive what they were about, say what is so."""

import re

import pytest
from django.test import Client

from campaigns.actions.campaign import ending
from campaigns.actions.ledger import corrections
from campaigns.actions.orders import commands
from campaigns.actions.rulebooks import revise_rules
from campaigns.actions.seats import status
from campaigns.management.demo.play import reloaded
from campaigns.models import Seat
from campaigns.rules.rulebooks.revising import with_domains
from campaigns.rules.rulebooks.tournament import as_event
from tests.cast import FRENCH_RAID, Club, buy, grant, levy_by, outcome, signed_in, stamp, told
from tests.exports import exported
from tests.reading import html_of, section, words
from tests.transfer.seasons import imported


def test_a_reissued_seat_brings_no_organizers_powers(club):
    Seat.objects.filter(pk=club.ann.seat.pk).update(is_organizer=True)
    assert "will not be an organizer" in html_of(club.olive, f"{club.url}p/2/reissue/")
    newcomer = club.claim(status.reissue_seat(by=club.olive, seat=club.ann.seat, tenure=1))
    assert signed_in(newcomer).get(f"{club.url}desk/").status_code == 403
    assert "opened the place of Ann to a new player. The new player is not an organizer." in told(club)


def victors_card(club):
    ending.end_campaign(by=club.olive)
    return words(section(html_of(club.bob, club.url), "The victor"))


def test_the_victor_and_the_titles_count_the_same_honor(club):
    club.fight(club.ann, club.bob)
    grant(club, club.cat, 100)
    buy(club, club.cat, "rank")
    assert victors_card(club).startswith("Conan Most honor Conan 100 honor earned Highest rank Conan")
    assert "Most honor: Conan." in told(club)


def test_a_removed_player_is_not_the_victor_and_holds_no_title(club):
    club.fight(club.ann, club.bob)
    status.set_status(by=club.olive, seat=club.ann.seat, status=Seat.Status.REMOVED)
    titles, _, note = victors_card(club).partition("Amaury")
    assert titles.startswith("Bleddyn Most honor Bleddyn 2 honor earned")
    assert note == " takes no title, as Ann was removed from the campaign."
    assert "Amaury" not in told(club).splitlines()[-1]


def undo_death(club, battle):
    corrections.amend_result(by=club.olive, battle=battle, report=outcome(), reason="He ran.", version=stamp(battle))


@pytest.mark.parametrize("path", ["w/5/", "w/5/edit/", "w/6/"])
def test_an_old_link_to_an_undone_heir_says_what_became_of_him(club, path):
    deaths = [club.fight(club.ann, club.bob, outcome(fates=("field", "killed"))).battle for _ in range(2)]
    for battle in reversed(deaths):
        undo_death(club, battle)
    club.seat("Dan")
    for reader in (club.bob, imported(exported(club.campaign))):
        home = reader.campaign.get_absolute_url()
        page = signed_in(reader).get(home + path)
        assert re.search("Bleddyn III? never took up the banner", page.text)
        assert f'href="{home}w/3/">Go to Bleddyn<' in page.text
    assert "Bleddyn" not in Client().get(club.url + path).text


def rules_links(viewer, battle):
    content = html_of(viewer, battle.get_absolute_url()).partition("<h1")[2].partition("</main>")[0]
    return set(re.findall(r'/rules/([^"]*)"', content))


def dearer_skills(rules):
    return rules.model_copy(update={"prices": rules.prices.model_copy(update={"skill": 99})})


def test_a_battle_links_to_the_rules_that_it_keeps_at_every_stage(club, battle, rules):
    club.roll(battle, 0)
    revise_rules(by=club.olive, rules=levy_by(rules, "cards"), version=1)
    assert rules_links(club.ann, battle) == rules_links(club.bob, battle) == {"?version=1"}
    club.seal(battle, 0)
    assert rules_links(club.cat, battle) == {"?version=1"}
    club.seal(battle, 1)
    club.report(battle)
    club.confirm(battle)
    assert rules_links(club.cat, battle) == {"?version=1"}


def test_the_link_does_not_betray_a_secret_roll(club, battle, rules):
    club.roll(battle, 0)
    revise_rules(by=club.olive, rules=dearer_skills(rules), version=1)
    assert [rules_links(viewer, battle) for viewer in (club.ann, club.bob, club.cat)] == [{"?version=1"}, {""}, set()]


def test_a_tournament_player_is_never_offered_a_roll(db, rules):
    club = Club(rules=as_event(rules, size=50_000, keep_domains=True))
    battle = club.arrange(club.ann, club.bob)
    second = club.arrange(club.ann, club.cat)
    commands.save_draft(by=club.ann, participant=reloaded(battle).participants[0], orders=FRENCH_RAID, version=0)
    newer = club.campaign.rules.domain("welsh").model_copy(update={"key": "cornish", "name": "Cornish"})
    revise_rules(by=club.olive, rules=with_domains(club.campaign.rules, [newer]), version=1)
    club.bob.seat.warlords.update(domain="cornish")
    assert "This battle keeps version 1 of the rules" in html_of(club.bob, battle.get_absolute_url())
    for viewer in (club.ann, club.bob, club.cat):
        for url in (club.url, battle.get_absolute_url(), second.get_absolute_url()):
            assert not re.search(r"\bRoll\b|/roll/", html_of(viewer, url))


def test_an_import_is_in_the_chronicle_and_explains_a_receipt_that_no_longer_matches(club):
    club.fight(club.olive, club.cat)
    battle = club.arrange(club.ann, club.bob)
    club.seal(battle, 0)
    receipt = reloaded(battle).participants[0].fingerprint
    reader = imported(exported(imported(exported(club.campaign)).campaign))
    home = reader.campaign.get_absolute_url()
    assert html_of(reader, f"{home}chronicle/?show=all").count("The campaign was imported from a file.") == 2
    explained = "kept from before the import no longer matches"
    pages = ["b/1/", "b/1/proof/", "b/2/", "b/2/proof/"]
    assert [html_of(reader, home + path).count(explained) for path in pages] == [0, 0, 1, 1]
    assert explained in section(html_of(reader, f"{home}b/2/proof/?kept={receipt}"), "Compare with your own copy")
