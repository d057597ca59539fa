"""The fair-play page, and the recipe in docs/fair-play.md, checked with the real `sha256sum`."""

import re
import shutil
import subprocess
from html import unescape
from pathlib import Path

import pytest

from campaigns.actions.battles import army_corrections, setup
from campaigns.actions.orders import commands
from campaigns.management.demo.play import player_of, reloaded
from campaigns.models import Ambush, Levy, Participant
from campaigns.rules.orders import levy, proof, seal
from campaigns.rules.orders.army import Hidden
from campaigns.rules.rulebooks.tournament import as_event
from tests.cast import FRENCH_AMBUSH, FRENCH_RAID, Club, levy_by
from tests.reading import html_of, words
from tests.servers import missing

DOC = (Path(__file__).parents[2] / "docs" / "fair-play.md").read_text(encoding="utf-8")


def shell(command):
    if not shutil.which("sha256sum"):
        missing("No sha256sum on PATH.")
    return subprocess.run(["sh", "-c", command], capture_output=True, check=True, encoding="utf-8").stdout


def page(club, query="", viewer=None):
    return html_of(viewer or club.cat, f"{club.url}b/1/proof/{query}")


def fingerprints(html):
    return ["".join(parts) for parts in re.findall(r"<b>([0-9a-f]{16})</b>([0-9a-f]{48})", html)]


def recipes():
    """Each console block of the docs, as the command typed and what it prints."""
    for block in re.findall(r"```console\n(.*?)```", DOC, flags=re.S):
        lines = block.splitlines(keepends=True)
        typed = [line for line in lines if line.startswith(("$ ", "> "))]
        yield "".join(line[2:] for line in typed).strip(), "".join(lines[len(typed) :])


def test_the_recipe_in_the_docs_prints_what_it_says():
    found = list(recipes())
    assert len(found) == 6
    for command, output in found:
        assert shell(command) == output


def test_the_recipe_in_the_docs_is_the_one_that_the_site_follows(rules):
    sealed, ambush, place, seed = re.findall(r"^\$ printf '%s' '(.*)' \|", DOC, flags=re.M)
    points = rules.household(3, 0) + levy.vassals(rules.levy, levy.roll(rules.levy, seed, 3))
    assert ambush == seal.ambush_text(ambush.split("|")[1], Hidden("spearmen", 2))
    assert place == seal.place_text(*place.split("|")[1:])
    assert sealed == seal.orders_text(sealed.split("|")[1], points, FRENCH_RAID, [seal.fingerprint(ambush)])
    for method, (command, output) in zip(("dice", "cards"), list(recipes())[4:], strict=True):
        assert command == proof.levy_command(levy_by(rules, method).levy, seed, 3)
        assert output.split() == levy.roll(levy_by(rules, method).levy, seed, 3)


@pytest.mark.parametrize("method", ["dice", "cards"])
def test_the_commands_on_the_page_give_the_fingerprints_shown_before_the_reveal(db, rules, method):
    club = Club(rules=levy_by(rules, method))
    battle = club.arrange(club.ann, club.bob)
    seeds = fingerprints(page(club))
    club.seal(battle, 0, FRENCH_AMBUSH)
    kept = fingerprints(page(club))
    assert (len(kept), kept[1:]) == (3, seeds)
    club.seal(battle, 1)
    place = "Guy d'Athée’s $(wood) \\n"
    salt = "0" * 32
    sealed = seal.fingerprint(seal.place_text(salt, "light", place))
    Ambush.objects.update(cover="light", place=place, place_salt=salt, place_fingerprint=sealed)
    club.report(battle)
    club.confirm(battle)
    html = page(club)
    printed = [shell(unescape(command)).split() for command in re.findall(r"<pre>(.*?)</pre>", html, flags=re.S)]
    # sha256sum prints a fingerprint and then "-". The other commands print the faces of a levy.
    hashed = [output[0] for output in printed if output[-1] == "-"]
    rolled = [output for output in printed if output[-1] != "-"]
    assert hashed == fingerprints(html)
    assert rolled == [participant.levy["faces"] for participant in reloaded(battle).participants]
    assert {*kept, sealed} < set(fingerprints(html))
    assert "Every check passes" in html


def test_no_salt_or_seed_is_shown_before_the_reveal(club, battle):
    club.seal(battle, 0, FRENCH_AMBUSH)
    html = page(club, viewer=club.ann)
    assert not any(seed in html for seed in Levy.objects.values_list("seed", flat=True))
    assert not re.search("<pre>|Ambush 1", html)


def test_an_ambush_stays_shut_even_on_its_owners_phone_until_it_is_sprung(club, battle):
    club.reveal(battle, FRENCH_AMBUSH)
    salt = Ambush.objects.get().salt
    assert "Secret until it is sprung" in page(club)
    assert salt not in page(club, viewer=club.ann)
    club.report(battle, springs=[(0, 1)])
    assert salt in page(club)
    assert "Ambush 1 was sealed as 2 Spearmen." in page(club)


@pytest.mark.parametrize(
    ("change", "claim"),
    [
        ({"stance": "probe"}, "The stance revealed"),
        ({"army": {"stands": {"warlord": 1, "knights": 5}, "dismounted": {}}}, "The army revealed"),
        ({"fingerprint": "0" * 64}, "The opened orders"),
        ({"points": 9900}, "The orders were sealed with 99 AP"),
        ({"points": 9900, "mended": True}, "The orders were sealed with 99 AP"),
        (
            {"levy": {"method": "dice", "faces": ["5", "5", "5"], "seed": "0"}},
            "The seed",
        ),
        ({"levy": {"method": "table-dice", "faces": ["5", "5", "5"]}}, "The levy typed in"),
    ],
)
def test_a_record_that_was_altered_fails(club, battle, change, claim):
    club.reveal(battle)
    Participant.objects.filter(index=0).update(**change)
    text = words(page(club))
    assert "A check fails" in text
    assert f"Fails {claim}" in text


def test_an_ambush_that_was_dropped_or_swapped_fails(club, battle):
    club.reveal(battle, FRENCH_AMBUSH)
    club.report(battle, springs=[(0, 1)])
    Ambush.objects.update(troop="knights")
    assert "Fails Ambush 1 was sealed as 2 Knights" in words(page(club))
    Ambush.objects.all().delete()
    assert "Fails No ambush has been added" in words(page(club))


def test_a_mended_army_is_marked_and_neither_passed_nor_failed(club, battle):
    fight = club.reveal(battle)
    army_corrections.mend_list(
        by=club.olive,
        participant=fight.participants[0],
        stands={"warlord": 1, "knights": 3},
        dismounted={},
        reason="Few.",
        version=fight.battle.stamp,
    )
    text = words(page(club))
    assert "Corrected The army revealed" in text
    assert not re.search("Every check passes|A check fails", text)


def test_a_typed_in_levy_has_no_seed_and_can_be_mended(db, rules):
    club = Club(rules=levy_by(rules, "table-dice"))
    battle = club.arrange(club.ann, club.bob)
    for participant in reloaded(battle).participants:
        commands.roll_levy(by=player_of(participant), participant=participant, typed="1 2 3")
    fight = club.reveal(battle)
    assert "Every check passes" in page(club)
    assert "Check code for the levy" not in page(club)
    army_corrections.mend_levy(
        by=club.olive, participant=fight.participants[0], typed="1 2 4", reason="Slip.", version=fight.battle.stamp
    )
    assert "Corrected The orders were sealed with 18 AP" in words(page(club))


def test_a_tournament_has_receipts_but_no_levy(db, rules):
    club = Club(rules=as_event(rules, size=50_000, keep_domains=True))
    battle = club.arrange(club.ann, club.bob)
    assert fingerprints(page(club)) == []
    club.reveal(battle)
    assert len(fingerprints(page(club))) == 2
    assert "Every check passes" in page(club)


def test_a_battle_called_off_opens_nothing(club, battle):
    club.seal(battle, 0)
    setup.call_off(by=club.olive, battle=battle, reason="Snow.", version=reloaded(battle).battle.stamp)
    assert "never opened" in page(club)
    assert "<pre>" not in page(club)


def test_a_kept_copy_is_compared_however_it_is_typed(club, battle):
    receipt = club.reveal(battle).participants[1].fingerprint
    assert "It matches. Bleddyn: check code" in words(page(club, f"?kept={receipt[:4].upper()}+{receipt[4:16]}…"))
    assert "Nothing here has that check code" in page(club, f"?kept={'0' * 16}")
    assert "from 8 to 64 characters" in page(club, "?kept=abc")
