"""What is pressed in table mode: taps on the tally, and the laying and springing of ambushes."""

import secrets
from collections.abc import Mapping, Sequence

from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.actions.results.reporting import spring
from campaigns.actions.table_mode.ambush_placing import place
from campaigns.actions.transaction import Act, writing
from campaigns.models import Battle, Participant, Tap
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight
from campaigns.queries.table_mode.board import may_lay_ambushes, questions_of, tap_log
from campaigns.rules.refusal import Refusal, refusal, refuse_if
from campaigns.rules.table_mode import tally
from campaigns.rules.table_mode.buttons import PlaceAmbush, Press, SpringAmbush
from campaigns.rules.table_mode.questions import Answer, Question
from campaigns.rules.table_mode.tally import MOST_TAPS, Mark, Tally, Undo


def press(*, by: Viewer, battle: Battle, presses: Sequence[tuple[str, Press]]) -> list[str]:
    """Apply a phone's presses in order, each under its key. Returns why any were refused; the rest still count."""
    with writing(by) as act:
        act.is_public = False
        fight = act.fight(battle)
        participant = _tapping_participant(act, fight)
        log = tap_log(fight)
        taps = dict(log.taps)
        refused = []
        for key, pressed in presses:
            try:
                if key not in taps:
                    _apply(act, fight, taps, key, pressed)
            except Refusal as why:
                refused.append(str(why))
        _store(act, participant, {key: tap for key, tap in taps.items() if key not in log.taps})
        return list(dict.fromkeys(refused))


def answer(*, by: Viewer, battle: Battle, answers: Mapping[str, str], version: str) -> None:
    """Settle every open question of the tally. `answers` gives the value of a reading for each, by its name."""
    with writing(by) as act:
        act.is_public = False
        fight = act.fight(battle)
        participant = _tapping_participant(act, fight)
        _require_at_table(fight)
        log = tap_log(fight)
        if version != str(len(log)):
            raise refusal(
                "stale-tally", "The tally changed while you were answering. Check these, and send them again."
            )
        taps = [tap for question in questions_of(fight, log) for tap in _chosen(question, answers).taps]
        _store(
            act, participant, {secrets.token_hex(8): tap._replace(seen=seen) for seen, tap in enumerate(taps, len(log))}
        )


def _chosen(question: Question, answers: Mapping[str, str]) -> Answer:
    for reading in question.readings:
        if reading.value == answers.get(question.name):
            return reading
    raise refusal("unanswered", f"Choose an answer to this: {question.text}")


def _tapping_participant(act: Act, fight: Fight) -> Participant:
    if not (commanded := fight.commanded(act.by)):
        raise PermissionDenied("Only its players can keep the tally of a battle.")
    return fight.speaks_for(act.by) or commanded[0]


def _require_at_table(fight: Fight) -> None:
    refuse_if(obstacles.to_use_armies(fight.battle))
    if not fight.battle.is_at_table:
        raise refusal("not-at-table", "This battle is not being played, so its tally was not changed.")


def _store(act: Act, participant: Participant, taps: Mapping[str, Mark | Undo]) -> None:
    Tap.objects.bulk_create(
        Tap(battle_id=participant.battle_id, key=key, sender=participant.index, data=tally.as_json(tap), at=act.now)
        for key, tap in taps.items()
    )


def _apply(act: Act, fight: Fight, taps: dict[str, Mark | Undo], key: str, pressed: Press) -> None:
    if isinstance(pressed, SpringAmbush | PlaceAmbush):
        _see_to_ambush(act, fight, pressed, tally.fold(taps))
        return
    _require_at_table(fight)
    if len(taps) >= MOST_TAPS:
        raise refusal("tally-full", f"A tally holds {MOST_TAPS} taps. Enter the rest in the result form.")
    if isinstance(pressed, Mark):
        tally.check(fight.rules, [each.side for each in fight.participants], pressed)
    taps[key] = pressed


def _see_to_ambush(act: Act, fight: Fight, pressed: SpringAmbush | PlaceAmbush, so_far: Tally) -> None:
    participant = next((each for each in fight.commanded(act.by) if each.index == pressed.owner), None)
    if not participant:
        raise refusal("not-yours", "Only its owner can lay or spring an ambush.")
    if not (isinstance(pressed, PlaceAmbush) and fight.battle.is_revealed):
        _require_at_table(fight)
    stamp = fight.battle.stamp
    if isinstance(pressed, SpringAmbush):
        spring(act, fight, participant, pressed.number)
    else:
        place(act, fight, pressed, in_time=may_lay_ambushes(fight, so_far))
    act.is_public |= fight.battle.stamp != stamp
