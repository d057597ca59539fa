"""What is pressed in table mode: taps on the tally, and the laying and springing of ambushes."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.results import spring
from campaigns.actions.writing import Act, Kind, writing
from campaigns.models import Ambush, Battle, Tap
from campaigns.queries.fights import Fight
from campaigns.queries.table import may_lay_ambushes, taps_of
from campaigns.rules import tally
from campaigns.rules.presses import Place, Press, Spring
from campaigns.rules.refusal import Refusal, refusal
from campaigns.rules.seal import fingerprint, place_text
from campaigns.rules.tally import MOST_TAPS, Mark, Undo


def press(*, by: Viewer, battle: Battle, presses: Sequence[tuple[str, Press]]) -> list[str]:
    """Apply a phone's presses in order, each under its key. Returns why any were refused; the rest still count."""
    with writing(by) as act:
        act.is_public = False
        fight = act.fight(battle)
        if not (commanded := fight.commanded(act.by)):
            raise PermissionDenied("Only its players can keep the tally of a battle.")
        taps, refused = taps_of(fight), []
        known = set(taps)
        for key, pressed in presses:
            try:
                if key not in taps:
                    _apply(act, fight, taps, key, pressed)
            except Refusal as why:
                refused.append(str(why))
        Tap.objects.bulk_create(
            Tap(battle=fight.battle, key=key, side=commanded[0].index, data=tap._asdict(), at=act.now)
            for key, tap in taps.items()
            if key not in known
        )
        return list(dict.fromkeys(refused))


def _apply(act: Act, fight: Fight, taps: dict[str, Mark | Undo], key: str, pressed: Press) -> None:
    if not fight.battle.is_at_table:
        raise refusal("not-at-table", "This battle is not being played, so its tally was not changed.")
    if isinstance(pressed, Spring | Place):
        if not fight.role(act.by, fight.sides[pressed.side]):
            raise refusal("not-yours", "Only its owner can lay or spring an ambush.")
        stamp = fight.battle.stamp
        if isinstance(pressed, Spring):
            spring(act, fight, fight.sides[pressed.side], pressed.number)
        else:
            _place(act, fight, pressed, may_lay_ambushes(fight, tally.fold(taps)))
        act.is_public |= fight.battle.stamp != stamp
    elif len(taps) >= MOST_TAPS:
        raise refusal("tally-full", f"A tally holds {MOST_TAPS} taps. Enter the rest in the result form.")
    else:
        if isinstance(pressed, Mark):
            tally.check(fight.rules, pressed)
        taps[key] = pressed


def _place(act: Act, fight: Fight, chosen: Place, in_time: bool) -> None:
    side = fight.sides[chosen.side]
    ambush = Ambush.objects.filter(side=side, number=chosen.number).first()
    if not ambush:
        raise refusal("no-ambush", f"{side.warlord.name} laid no ambush {chosen.number}.")
    if (ambush.cover, ambush.place) == (chosen.cover, chosen.place):
        return
    if ambush.sprung_at or not in_time:
        why = "it has been sprung" if ambush.sprung_at else "play has begun"
        raise refusal("place-too-late", f"The place of ambush {chosen.number} was not sealed, as {why}.")
    if ambush.place_fingerprint and side.saw_enemy:
        raise refusal(
            "place-final", f"The place of ambush {chosen.number} is final, as you could have seen the enemy’s."
        )
    text = (
        f"{side.warlord.name} sealed {'a new' if ambush.place_fingerprint else 'the'} place for ambush {ambush.number}."
    )
    ambush.cover, ambush.place, ambush.place_salt = chosen.cover, chosen.place, ambient.salt()
    ambush.place_fingerprint = fingerprint(place_text(ambush.place_salt, ambush.cover, ambush.place))
    ambush.save()
    act.record(Kind.ORDERS, text, fight=fight, seats=[side.seat_id])
