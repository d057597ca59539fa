import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.rules.table_mode.questions import open_questions
from campaigns.rules.table_mode.tally import Mark, Undo, from_json
from campaigns.rules.table_mode.tap_log import TapLog

# A tap is written here as (sender, tap), and a mark as Mark(counter, nth, seen).
ANN, BOB = 0, 1
UNITS = "s0-deed-units"
WITHDREW = "s1-fate-withdrew"
KILLED = "s1-fate-killed"


def logged(taps):
    """Each tap is keyed by its position."""
    return TapLog((str(position), sender, tap) for position, (sender, tap) in enumerate(taps))


def asked(taps):
    return open_questions(shipped_rules(), ["Amaury", "Bleddyn"], logged(taps))


def turns(sender, *numbers, seen=0):
    return [(sender, Mark("turn", number, seen)) for number in numbers]


@pytest.mark.parametrize(
    ("taps", "readings"),
    [
        pytest.param(
            [*turns(ANN, 1, 2, 3, 4), (BOB, Mark(WITHDREW, 2, 2))],
            ["withdrew-2", "withdrew-3", "withdrew-4"],
            id="an exit on a phone that had missed turns",
        ),
        pytest.param(
            [*turns(ANN, 1), (BOB, Mark(WITHDREW, 1, 1)), *turns(ANN, 2, seen=1)],
            ["withdrew-1", "withdrew-2"],
            id="turns that arrive after the exit, unaware of it",
        ),
        pytest.param([(ANN, Mark(UNITS, 1, 0)), (BOB, Mark(UNITS, 1, 0))], ["1", "2"], id="one unit or two"),
        pytest.param(
            [(ANN, Mark(UNITS, 1, 0)), (BOB, Mark(UNITS, 1, 1))],
            ["1", "2"],
            id="the same deed tapped just after the other phone",
        ),
        pytest.param(
            [(ANN, Mark(KILLED, 0, 0)), (BOB, Mark(WITHDREW, 0, 0))], ["withdrew-0", "killed-0"], id="rival fates"
        ),
        pytest.param(
            [(ANN, Mark(UNITS, 1, 0)), (ANN, Undo(("0",), 1)), (BOB, Mark(UNITS, 2, 1))],
            ["0", "1", "2"],
            id="an undo against a deed",
        ),
        pytest.param(
            [*turns(ANN, 1, 2), (ANN, Undo(("1",), 2)), *turns(BOB, 2, seen=1)], ["1", "2"], id="an undo against a turn"
        ),
        pytest.param(
            [(ANN, Mark(KILLED, 0, 0)), (ANN, Undo(("0",), 1)), (BOB, Mark(KILLED, 0, 0))],
            ["killed-0", "field"],
            id="an undo against an exit",
        ),
        pytest.param(
            [*turns(ANN, 1, 2, seen=None), (BOB, from_json({"counter": WITHDREW, "nth": 1}))],
            ["withdrew-1", "withdrew-2"],
            id="taps that do not say what they had seen",
        ),
    ],
)
def test_taps_that_can_be_read_two_ways_are_asked_about(taps, readings):
    [question] = asked(taps)
    assert [reading.value for reading in question.readings] == readings


@pytest.mark.parametrize(
    "taps",
    [
        pytest.param([*turns(ANN, 1, 2), *turns(BOB, 1, 2)], id="both count the turns"),
        pytest.param([(BOB, Mark(WITHDREW, 0, 0)), *turns(ANN, 1, 2, seen=1)], id="play goes on after an exit"),
        pytest.param([(BOB, Mark(WITHDREW, 0, 0)), *turns(BOB, 1, 2)], id="one phone with no signal"),
        pytest.param([(ANN, Mark(KILLED, 0, 0)), (BOB, Mark(KILLED, 0, 0))], id="both tap the same exit"),
        pytest.param([(ANN, Mark(UNITS, 1, 0)), (BOB, Undo(("0",), 1)), (ANN, Mark(UNITS, 1, 2))], id="a slip mended"),
        pytest.param(
            [*turns(ANN, 1), (ANN, from_json({"of": ["0"]})), *turns(BOB, 1, seen=None)],
            id="an undo that does not say what it had seen",
        ),
    ],
)
def test_taps_with_one_meaning_are_not_asked_about(taps):
    assert asked(taps) == []


SEEN = st.none() | st.integers(0, 12)
MARKS = st.builds(Mark, st.sampled_from(["turn", UNITS, WITHDREW, KILLED]), st.integers(1, 4), SEEN)
UNDOS = st.builds(Undo, st.tuples(st.integers(0, 11).map(str)), SEEN)


@given(st.lists(st.tuples(st.sampled_from([ANN, BOB]), MARKS | UNDOS), max_size=12), st.data())
def test_any_answers_close_every_question_and_are_what_the_tally_then_says(taps, data):
    chosen = {question.name: data.draw(st.sampled_from(question.readings)) for question in asked(taps)}
    answers = [tap for reading in chosen.values() for tap in reading.taps]
    taps = taps + [(ANN, tap._replace(seen=seen)) for seen, tap in enumerate(answers, len(taps))]
    assert asked(taps) == []
    report = logged(taps).tally.report(shipped_rules(), 2)
    said = {"turn": report.turns, UNITS: report.accounts[0].deeds["units"], "s1-fate": report.accounts[1].fate}
    for name, reading in chosen.items():
        assert str(said[name]) == reading.value.split("-")[0]
