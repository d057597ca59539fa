"""Where taps made out of touch could mean two things, and the taps that settle each reading.

An answer is stored as ordinary taps, made in sight of all the others. So every phone folds it like any tap, and a tap
that arrives later still can open the question again.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.rules.results.report import MOST_OF_A_DEED, Fate
from campaigns.rules.rulebooks.ruleset import Deed, Ruleset
from campaigns.rules.scenarios import ObjectiveDeed
from campaigns.rules.table_mode.tally import EXITS, TURN, Mark, Undo, deed_counter, exit_counter
from campaigns.rules.table_mode.tap_log import Logged, TapLog
from campaigns.rules.words import counted

_TAKEN_BACK = "One phone undid a tap. The other had not heard, and went on counting."
_COUNTED_TWICE = "Two phones both counted this. They may have meant the same deed, or different ones."


@dataclass(frozen=True)
class Answer:
    """One answer. `value` names it in a form, and `taps` make the tally say it."""

    value: str
    label: str
    taps: Sequence[Mark | Undo]


@dataclass(frozen=True)
class Question:
    name: str
    text: str
    why: str
    readings: Sequence[Answer]


def open_questions(rules: Ruleset, warlords: Sequence[str], log: TapLog) -> list[Question]:
    found = [_about_turns(log)]
    # Two claims of one objective for one warlord can mean only one thing.
    deeds = [deed for deed in rules.tallied_deeds if not isinstance(deed, ObjectiveDeed)]
    for index, warlord in enumerate(warlords):
        found.append(_about_leaving(log, index, warlord))
        found += [_about_deed(log, index, warlord, deed) for deed in deeds]
    return [question for question in found if question]


def _undo(marks: Sequence[Logged[Mark]]) -> list[Mark | Undo]:
    return [Undo(tuple(mark.key for mark in marks))] if marks else []


def _about_turns(log: TapLog) -> Question | None:
    """Two taps of "turn 3" are one turn, since each names it. Only an undo can put the last turn in doubt."""
    turns = log.tally.turns
    marks = log.standing(TURN)
    last_turn_marks = [mark for mark in marks if mark.tap.nth == turns]
    undone = [
        undo.lowest_nth
        for undo in log.undos(TURN)
        if undo.lowest_nth <= turns and all(undo.entry.crosses(mark) for mark in last_turn_marks)
    ]
    if not undone:
        return None
    readings = []
    for count in range(min(undone) - 1, turns + 1):
        beyond = [mark for mark in marks if mark.tap.nth > count]
        taps = _undo(beyond)
        if count:
            taps.append(Mark(TURN, count))
        readings.append(Answer(str(count), counted(count, "turn"), taps))
    return Question(TURN, "How many turns were completed?", _TAKEN_BACK, readings)


def _about_deed(log: TapLog, index: int, warlord: str, deed: Deed) -> Question | None:
    counter = deed_counter(index, deed.key)
    marks = log.standing(counter)
    ordinals = log.tally.ordinals(counter)
    crossed = log.undos_crossing(counter, marks)
    if len(marks) == len(ordinals) and not crossed:
        return None
    fewest = max(len(ordinals) - len(crossed), 0)
    most = min(max(len(marks), *ordinals), MOST_OF_A_DEED)
    readings = []
    for count in range(fewest, most + 1):
        recount = [Mark(counter, nth) for nth in range(1, count + 1)]
        readings.append(Answer(str(count), counted(count, "time"), [*_undo(marks), *recount]))
    text = f"{warlord}: “{deed.name}”. How many times in all?"
    return Question(counter, text, _TAKEN_BACK if crossed else _COUNTED_TWICE, readings)


def _about_leaving(log: TapLog, index: int, warlord: str) -> Question | None:
    counters = {fate: exit_counter(index, fate) for fate in EXITS}
    marks = [mark for counter in counters.values() for mark in log.standing(counter)]
    if not marks:
        return None
    fates = [fate for fate, counter in counters.items() if log.standing(counter)]
    possible_turns = []
    for mark in marks:
        possible_turns.append(min(mark.tap.nth, log.tally.turns))
        possible_turns += _missed_turns(log, mark)
    readings = [
        Answer(f"{fate}-{turns}", f"{fate.label} during turn {turns + 1}", [*_undo(marks), Mark(counters[fate], turns)])
        for fate in fates
        for turns in range(min(possible_turns), max(possible_turns) + 1)
    ]
    if any(log.undos_crossing(counter, marks) for counter in counters.values()):
        readings.append(Answer(Fate.FIELD, Fate.FIELD.label, _undo(marks)))
        text = f"What became of {warlord}?"
        why = "One phone says that this warlord left the field. The other undid that."
    elif len(fates) > 1:
        text = f"What became of {warlord}?"
        why = "The phones recorded different fates."
    else:
        text = f"When did {warlord} leave the field?"
        why = "One phone recorded the leaving before it had heard of the latest turns."
    return Question(f"s{index}-fate", text, why, readings) if len(readings) > 1 else None


def _missed_turns(log: TapLog, leaving: Logged[Mark]) -> list[int]:
    """Later turns that were tapped out of touch with an exit, and so may have been played before he left."""
    beyond = (turn for turn in log.standing(TURN) if turn.tap.nth > leaving.tap.nth)
    return [turn.tap.nth for turn in beyond if not (leaving.was_shown(turn) or turn.follows(leaving))]
