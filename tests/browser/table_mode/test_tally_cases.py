"""The script's tally, on the real page, against the shared cases and against the Python's."""

import json
from random import Random

import pytest

from campaigns.management.demo.play import reloaded
from campaigns.rules.table_mode.tally import EXITS, TURN, Mark, exit_counter
from tests.results.allied import revealed
from tests.table_mode.tally_cases import ALLIED_CASES, CASES, Tapped, figures, folded, outlooks

pytestmark = pytest.mark.sqlite

RANDOM_BATTLES = 300

# Paints the board from each pair of sent marks and unsent presses, and reads back what a player would see and press.
PAINT_AND_READ = """(boards) => {
  const root = document.getElementById("table");
  const { reckoners } = JSON.parse(document.getElementById("start").textContent);
  const all = (scope, selector) => [...scope.querySelectorAll(selector)];
  const number = (scope, selector) => Number(scope.querySelector(selector).textContent);
  const undoneKeys = (button) => (button.disabled ? [] : button.value.split(" ").slice(1).sort());
  const deed = (row) => [row.dataset.counter.split("-deed-")[1], number(row, "output")];
  const warlord = (camp) => ({
    fate: camp.querySelector("[data-fate]:not([hidden])")?.dataset.fate ?? "field",
    turns: number(camp, "[data-during]") - 1,
    deeds: Object.fromEntries(all(camp, "[data-counter]").map(deed).filter(([, count]) => count)),
    honor: number(camp, "[data-honor]"),
  });
  const controls = (camp) => ({
    hold: camp.querySelector("[data-hold]").textContent,
    held: camp.querySelector("[data-hold]").classList.contains("good"),
    exits: all(camp, "[data-exit]").map((button) => button.value),
    undo_exit: undoneKeys(camp.querySelector("[data-undo-exit]")),
  });
  const counter = (row) => [
    row.dataset.counter,
    { mark: row.querySelector("[data-mark]").value, undo: undoneKeys(row.querySelector("[data-undo]")) },
  ];
  const painted = JSON.parse(boards).map(({ sent, unsent }) => {
    paintBoard(root, reckoners, sent, unsent, new Set());
    const camps = reckoners.map((_, index) => root.querySelector(`[data-side="${index}"]`));
    return {
      figures: { turns: number(root, ".turns output"), warlords: camps.map(warlord) },
      camps: camps.map(controls),
      counters: Object.fromEntries(all(root, "[data-counter]").map(counter)),
    };
  });
  return JSON.stringify(painted);
}"""


@pytest.fixture
def page(club, phone):
    return phone(club.ann)


def boards(taps):
    """Each way to divide the taps into those that the site has folded, and those still waiting on the phone.

    The site sends only the marks that stand. So a division is left out if the site holds the undo of a waiting tap:
    the phone shows that tap until it has been answered.
    """
    for sent_count in range(len(taps) + 1):
        sent = taps[:sent_count]
        unsent = taps[sent_count:]
        undone = {key for tap in sent if tap.words.startswith("undo") for key in tap.words.split()[1:]}
        if not any(tap.key in undone for tap in unsent):
            yield {
                "sent": {key: list(mark) for key, mark in folded(sent).marks.items()},
                "unsent": [{"key": tap.key, "do": tap.words} for tap in unsent],
            }


def paint_and_read(page, painted):
    """They travel as JSON, which is much quicker than Playwright's own way."""
    return json.loads(page.evaluate(PAINT_AND_READ, json.dumps(painted)))


def assert_written_figures(page, cases):
    for name, case in cases.items():
        for shown in paint_and_read(page, [*boards(case.taps), *boards(case.taps[::-1])]):
            assert shown["figures"] == case.expected, name


def test_the_script_gives_the_written_figures_in_either_order(page):
    assert_written_figures(page, CASES)


def test_so_it_does_with_allies(club, device):
    dan, eve = club.seat("Dan"), club.seat("Eve")
    battle = revealed(club, [club.cat, club.olive], [dan, eve])
    page = device(club.cat.user)
    page.goto(battle.get_absolute_url() + "table/")
    assert_written_figures(page, ALLIED_CASES)


def random_taps(chance, counters):
    exits = [exit_counter(index, fate) for index in (0, 1) for fate in EXITS]
    taps = []
    for number in range(chance.randint(1, 25)):
        key = f"{number:08}"
        kind = chance.choices(["turn", "deed", "exit", "undo", "again"], weights=[4, 6, 2, 4, 1])[0] if taps else "turn"
        if kind == "turn":
            taps.append(Tapped(key, f"mark {TURN} {chance.randint(1, 6)}"))
        elif kind == "deed":
            taps.append(Tapped(key, f"mark {chance.choice(counters)} {chance.randint(1, 3)}"))
        elif kind == "exit":
            taps.append(Tapped(key, f"mark {chance.choice(exits)} {chance.randint(0, 11)}"))
        elif kind == "undo":
            undone = chance.choices(taps, k=chance.randint(1, 2))
            taps.append(Tapped(key, " ".join(["undo", *(tap.key for tap in undone)])))
        else:
            taps.append(chance.choice(taps))
    if chance.random() < 0.5:
        chance.shuffle(taps)
    return taps


def by_python(rules, armies, counters, tally):
    """All that PAINT_AND_READ reads."""
    camps = [
        {
            "hold": standing.hold,
            "held": standing.award.held,
            "exits": [f"mark {exit_counter(index, fate)} {tally.turns}" for fate in EXITS],
            "undo_exit": tally.keys(tally.exits(index)),
        }
        for index, standing in enumerate(outlooks(rules, armies, tally))
    ]
    presses = {
        counter: {
            "mark": f"mark {counter} {tally.last(counter) + 1}",
            "undo": tally.keys([Mark(counter, tally.last(counter))]),
        }
        for counter in counters
    }
    return {"figures": figures(rules, armies, tally), "camps": camps, "counters": presses}


def test_the_script_agrees_with_the_python_on_random_taps(club, page):
    fight = reloaded(club.battle)
    armies = fight.fielded()
    counters = page.locator("[data-counter]").evaluate_all("rows => rows.map((row) => row.dataset.counter)")
    for seed in range(RANDOM_BATTLES):
        chance = Random(seed)
        taps = random_taps(chance, counters)
        expected = by_python(fight.rules, armies, counters, folded(taps))
        none_sent, *others = boards(taps)
        for shown in paint_and_read(page, [none_sent, chance.choice(others)]):
            assert shown == expected, f"seed {seed}: {taps}"
