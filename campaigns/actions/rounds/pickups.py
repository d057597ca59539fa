"""“We’re playing now”: two players start a battle with no organizer."""

from django.db import transaction

from campaigns.access import Viewer
from campaigns.actions.battles import setup
from campaigns.actions.rounds.lifecycle import round_for_pickup
from campaigns.actions.transaction import Act, touch, writing
from campaigns.models import Battle, Pickup, Seat
from campaigns.queries.rounds import pickups
from campaigns.rules.refusal import refuse_if


def play_now(*, by: Viewer, rival: Seat, code: str = "") -> Battle:
    """Ask a rival to play. If he has asked already, or `code` is the one that he is showing, this accepts.

    Two who have a battle ahead get no other, so a second press makes none.
    """
    # The outer transaction keeps the campaign's lock from the first write to the second.
    with transaction.atomic():
        with writing(by) as act:
            battle, is_asked = _battle_with(act, act.seat(rival), code)
        if is_asked:
            setup.answer_challenge(by=by, battle=battle, accept=True)
    return battle


def _battle_with(act: Act, rival: Seat, code: str) -> tuple[Battle, bool]:
    """Their battle, and whether it is the rival who asks for it."""
    refuse_if(pickups.obstacle_to_playing_with(act.by, rival))
    opponent = pickups.opponent_in(act.by, rival)
    if opponent.ahead:
        act.is_public = False
        return opponent.ahead.battle, opponent.is_asking
    if pickups.is_code_of(rival, code, act.now):
        return _ask(act, rival, act.by.member()), True
    return _ask(act, act.by.member(), rival), False


def _ask(act: Act, asker: Seat, asked: Seat) -> Battle:
    battle = setup.set_up(act, round_for_pickup(act), asker, asked, challenge=True).battle
    Pickup.objects.create(battle=battle)
    # The round's dates are for its own battles. One of them could seal default orders while these two set up.
    battle.orders_due = None
    battle.play_due = None
    touch(battle)
    return battle
