"""Recording a game that was played without the site, and correcting its date or striking it out."""

from contextlib import suppress
from datetime import date

from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.actions.battles import lineup, setup
from campaigns.actions.orders.mustering import dismiss, empty_envelope, renew_known_levies
from campaigns.actions.references import matchup
from campaigns.actions.results.reporting import ask_to_confirm, revise
from campaigns.actions.results.settlement import confirm
from campaigns.actions.rounds.lifecycle import round_for_pickup
from campaigns.actions.transaction import Act, mark_if_overdue, next_number, touch, writing
from campaigns.models import Battle, Pickup
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight, results
from campaigns.queries.results import recorded_games
from campaigns.queries.results.assent import counts_at_once
from campaigns.queries.results.recorded_games import Sides
from campaigns.rules.refusal import Refusal, refusal, refuse_if
from campaigns.rules.results.report import Report
from campaigns.rules.scenarios import Scenario
from campaigns.text.events.battles import RecordStruck
from campaigns.text.events.references import BattleRef
from campaigns.text.events.results import GameRecorded, GameRedated
from campaigns.text.events.solo import FoughtOffTable
from campaigns.text.numbers import full_date

_SCENARIO = ("scenario", "attacker")


def record_game(
    *,
    by: Viewer,
    sides: Sides,
    report: Report,
    played_on: date,
    settles: int | None = None,
    scenario: Scenario | None = None,
    attacker: int = 0,
) -> Battle:
    """`report` follows the order of `sides`. `settles` is the number of the arranged battle that this game was.

    One that settles none was fought under `scenario`, in which the side `attacker` attacked.
    A player's record awaits the other side. An organizer's stands at once. Sending the same one again changes nothing.
    """
    with writing(by) as act:
        draft = _draft(act, sides)
        if same := _recorded_already(act, draft, report, played_on):
            act.is_public = False
            return same.battle
        _require_past(act, played_on)
        between = recorded_games.unsettled_between(act.campaign, draft.warlords_by_side)
        refuse_if(recorded_games.awaiting_result(between))
        fight = _arranged(between, settles) if settles else draft
        refuse_if(recorded_games.obstacle_to_recording(act.by, fight, is_arranged=fight is not draft))
        if fight is draft:
            draft.battle.scenario = scenario.as_json() if scenario else None
            draft.battle.attacker = attacker
            _file_under_latest_round(act, draft)
        else:
            _discard_orders(fight)
        _mark_as_recorded(act, fight, played_on)
        _enter(act, fight, _in_order_of(fight, draft, report))
        renew_known_levies(act, fight.participants)
        return fight.battle


def record_off_table(act: Act, sides: Sides, report: Report) -> None:
    """Enter a battle between a solo player's rivals, whose result was drawn by chance. It counts at once."""
    fight = recorded_games.draft_game(act.campaign, sides)
    _file_under_latest_round(act, fight)
    _mark_as_recorded(act, fight, recorded_games.today(act.campaign))
    current = revise(act, fight, report)
    fought = FoughtOffTable(battle=matchup(fight))
    fight.battle.add_mark(fought)
    act.record(fought, fight=fight)
    confirm(act, fight, current)


def _draft(act: Act, sides: Sides) -> Fight:
    """With the warlords as they are now."""
    reloaded = recorded_games.sides_numbered(act.campaign, [[warlord.number for warlord in side] for side in sides])
    if not (reloaded and all(reloaded)):
        raise refusal("no-warlord", "One of these warlords is no longer in the campaign. Choose who played again.")
    lineup.require_sound(*reloaded)
    return recorded_games.draft_game(act.campaign, reloaded)


def redate_game(*, by: Viewer, battle: Battle, played_on: date, version: str) -> None:
    """`version` is the date that the organizer saw. The date is only shown, so nothing is worked out again."""
    with writing(by, organizer=True) as act:
        fight = act.fight(battle)
        refuse_if(obstacles.to_redate(fight.battle))
        if played_on == fight.battle.played_on:
            act.is_public = False
            return
        if version != str(fight.battle.played_on):
            raise refusal("stale", "The date was corrected meanwhile, so nothing was done. Press again to use yours.")
        _require_past(act, played_on)
        fight.battle.played_on = played_on
        redated = GameRedated(by=act.actor, battle=BattleRef(fight.battle.number), day=full_date(played_on))
        act.record(redated, fight=fight)


def _require_past(act: Act, played_on: date) -> None:
    if played_on > recorded_games.today(act.campaign):
        raise refusal("not-yet-played", "That date is still to come. Give the day on which the game was played.")


def _recorded_already(act: Act, draft: Fight, report: Report, played_on: date) -> Fight | None:
    """One that counts, or that he sent himself. Someone else's, which awaits confirmation, he must be told of."""
    for fight in recorded_games.recorded_on(act.campaign, draft.warlords_by_side, played_on):
        first = results(fight)[0]
        is_same = first.report.is_same_as(_in_order_of(fight, draft, report))
        if is_same and (fight.battle.is_settled or act.by.holds(first.author_id)):
            return fight
    return None


def _in_order_of(fight: Fight, draft: Fight, report: Report) -> Report:
    drafted = [draft.of_seat(participant.seat_id) for participant in fight.participants]
    swap_sides = drafted[0].side != fight.participants[0].side
    return report.reordered([participant.index for participant in drafted], swap_sides=swap_sides)


def _arranged(between: list[Fight], number: int) -> Fight:
    for fight in recorded_games.awaiting_orders(between):
        if fight.battle.number == number:
            return fight
    message = f"Battle {number} has changed since you opened this page, so nothing was recorded."
    raise refusal("stale", message)


def _file_under_latest_round(act: Act, draft: Fight) -> None:
    """Like a pickup game, it is no part of that round's draw. It has no deadline, so silence confirms nothing."""
    battle = draft.battle
    battle.round = round_for_pickup(act)
    battle.number = next_number(act, "battles")
    battle.is_outside_draw = True
    battle.save()
    Pickup.objects.create(battle=battle)


def _discard_orders(fight: Fight) -> None:
    """As in a call-off, they are thrown away unread, and the levies carry over."""
    for participant in fight.participants:
        empty_envelope(participant)
    dismiss(fight)
    lineup.close_gaps(fight)


def _mark_as_recorded(act: Act, fight: Fight, played_on: date) -> None:
    battle = fight.battle
    battle.revealed_at = act.now
    battle.rulebook_id = act.campaign.rulebook_id
    battle.rules_number = act.campaign.rules_number
    recorded_games.make_recorded(fight, played_on)
    for participant in fight.participants:
        participant.fought_as = participant.warlord.profile.as_json()
        participant.save()


def _enter(act: Act, fight: Fight, report: Report) -> None:
    own = fight.speaks_for(act.by)
    is_solo = own is not None and counts_at_once(fight, report, own)
    is_ruling = act.by.is_organizer and not is_solo
    current = revise(act, fight, report, participant=None if is_ruling else own)
    recorded = GameRecorded(by=act.actor, battle=matchup(fight))
    if is_ruling or is_solo:
        act.record(recorded, fight=fight, as_ruling=is_ruling)
        confirm(act, fight, current)
    else:
        ask_to_confirm(act, fight, current, recorded)


def strike_record(*, by: Viewer, battle: Battle) -> Battle:
    """Anyone in a recorded game can strike it out until it is confirmed.

    A battle that it had settled is set up again, and that new one is returned.
    """
    with writing(by) as act:
        fight = act.fight(battle)
        if not fight.speaks_for(act.by):
            raise PermissionDenied("Only its players can remove a recorded game.")
        if not fight.battle.is_recorded:
            raise refusal("not-recorded", "Only a recorded game can be removed, so nothing was changed.")
        if fight.battle.is_settled:
            raise refusal("settled", "This game’s result already counts, so nothing was changed.")
        again = fight
        if not fight.battle.is_pickup:
            # As when a player has left, or the same sides already have another battle ahead.
            with suppress(Refusal):
                again = _set_up_again(act, fight)
        setup.abandon(act, fight, RecordStruck(by=act.actor, battle=matchup(fight)))
        return again.battle


def _set_up_again(act: Act, fight: Fight) -> Fight:
    first, *first_allies = (participant.seat for participant in fight.on_side(0))
    second, *second_allies = (participant.seat for participant in fight.on_side(1))
    round_ = fight.battle.round
    if second.is_house:
        again = setup.set_up(act, round_, first, None, fight.participants[1].steward)
    else:
        again = setup.set_up(act, round_, first, second, first_allies=first_allies, second_allies=second_allies)
    battle = again.battle
    for name in ("is_outside_draw", "challenger_dropped", "orders_due", "play_due", "confirm_days", *_SCENARIO):
        setattr(battle, name, getattr(fight.battle, name))
    # No one escapes a deadline this way. But all must seal again, so the clock does not apply one that has passed.
    mark_if_overdue(battle, act.now)
    touch(battle)
    return again
