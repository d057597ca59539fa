"""Moving a solo campaign on to its next battle."""

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.battles import setup
from campaigns.actions.results.recording import record_off_table
from campaigns.actions.rounds import lifecycle
from campaigns.actions.solo.conquest import end_if_conquered
from campaigns.actions.transaction import Act, writing
from campaigns.actions.warlords.editing import purchase
from campaigns.models import Battle, Participant, Round
from campaigns.models.battles import Status
from campaigns.queries.ledger.events import totals
from campaigns.queries.solo import obstacles
from campaigns.queries.solo.contest import Contest, battle_ahead
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.solo.off_table import drawn_report
from campaigns.rules.solo.rivals import next_purchase


def next_battle(*, by: Viewer, rival: int | None = None) -> Battle | None:
    """Finish the round for the rivals, and set up the player's battle in the next. `rival` is a seat's number.

    A battle that he has yet to finish is returned instead, so that a double tap makes one. None means that someone
    has won the realm.
    """
    with writing(by, organizer=True) as act:
        player = act.by.member()
        if ahead := battle_ahead(player):
            act.is_public = False
            return ahead
        refuse_if(obstacles.to_fight_on(act.by))
        end_if_conquered(act)
        round_ = lifecycle.latest_open(act)
        fought = _seats_that_fought(round_) if round_ else set()
        if player.pk in fought:
            _fight_off_table(act, fought)
        if act.campaign.is_running:
            _spend_honor(act)
            end_if_conquered(act)
        if not act.campaign.is_running:
            return None
        # A round whose battle was called off or voided is played again.
        round_ = lifecycle.begin_round(act) if player.pk in fought else lifecycle.current_round(act)
        return meet(act, round_, rival)


def meet(act: Act, round_: Round, rival: int | None = None) -> Battle:
    """Where there are no rivals, he meets a house warlord."""
    player = act.by.member()
    contest = Contest(act.campaign)
    if rival is None:
        opponent = contest.next_opponent(player)
    elif not (opponent := next((each for each in contest.rivals if each.seat.number == rival), None)):
        raise refusal("no-rival", "That is not one of your rivals. Choose another.")
    return setup.set_up(act, round_, player, opponent.seat if opponent else None).battle


def _seats_that_fought(round_: Round) -> set[int]:
    fought = Participant.objects.filter(battle__round=round_, battle__status=Status.CONFIRMED)
    return set(fought.values_list("seat", flat=True))


def _fight_off_table(act: Act, fought: set[int]) -> None:
    """The idle rivals are paired by chance. An odd one stays at home."""
    chance = ambient.chance()
    idle = [rival for rival in Contest(act.campaign).rivals if rival.seat_id not in fought]
    chance.shuffle(idle)
    for first, second in zip(idle[::2], idle[1::2], strict=False):
        if act.campaign.is_running:
            report = drawn_report(act.campaign.rules, [first.estate, second.estate], chance)
            record_off_table(act, [[first], [second]], report)


def _spend_honor(act: Act) -> None:
    for rival in Contest(act.campaign).rivals:
        while offer := next_purchase(act.campaign.rules, rival.estate, totals(rival.seat_id).purse):
            purchase(act, rival, offer, entered_by=None)
