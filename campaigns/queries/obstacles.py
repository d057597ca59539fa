"""Why a task cannot be done at present. Each `to_…` function returns that problem, or None if nothing is in the way.

The action refuses with the problem, the form's view turns a visitor away with it, and pages leave out the link.
None of these functions depends on a secret.
"""

from collections.abc import Iterable
from datetime import date

from django.db.models import Count, Exists, F, Q, QuerySet

from campaigns.access import Viewer
from campaigns.models import Battle, Campaign, Participant, Round, Seat, Warlord
from campaigns.models.battles import DECIDED, UNREVEALED, Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight
from campaigns.queries.rulebooks import existing_warlords
from campaigns.rules.refusal import Problem
from campaigns.rules.rulebooks import playability
from campaigns.rules.words import counted


def to_play(campaign: Campaign) -> Problem | None:
    if campaign.is_running:
        return None
    return Problem("campaign-over", "This campaign has ended. An organizer can reopen it.")


def to_write(campaign: Campaign) -> Problem | None:
    """Stories are often written after the last battle, so only archiving stops them."""
    if campaign.state != Campaign.State.ARCHIVED:
        return None
    return Problem("archived", "This campaign is archived, so nothing more can be written in it.")


def to_write_story(battle: Battle) -> Problem | None:
    """To write the story of a battle."""
    if battle.is_revealed:
        return to_write(battle.campaign)
    return Problem("not-revealed", "You can write about a battle once the armies are revealed.")


def to_use_armies(battle: Battle) -> Problem | None:
    """For table mode, the battle sheet, the seals and mending a list."""
    if battle.is_recorded:
        return Problem(
            "recorded", "This game was recorded afterwards, so it has no sealed orders, army lists or turn counter."
        )
    return None


def to_create_warlord(campaign: Campaign, seat: Seat) -> Problem | None:
    if seat.warlords.exists():
        return Problem("has-warlord", f"{seat.name} already has a warlord.")
    if campaign.is_running and not campaign.rules.open_domains:
        return Problem("no-domain", "There is no army list to choose yet. The organizer adds them on the Rules page.")
    return to_play(campaign)


def to_buy(viewer: Viewer, seat: Seat) -> Problem | None:
    away = _away(viewer, seat, "spend honor") if seat.has_left else None
    return to_play(viewer.campaign) or away


def _away(viewer: Viewer, seat: Seat, task: str) -> Problem:
    code = "has-left" if seat.has_left else "resting"
    if viewer.holds(seat.pk):
        return Problem(code, f"You are {seat.status}. To {task}, first return to the campaign, under Your details.")
    return Problem(code, f"{seat.name} is {seat.status}, and must return to the campaign to {task}.")


def to_set_organizer(viewer: Viewer, seat: Seat) -> Problem | None:
    """To make someone an organizer, or to stop his being one."""
    if seat.status == Seat.Status.REMOVED:
        return Problem("seat-removed", f"{seat.name} has been removed. Bring them back first.")
    return to_step_down(viewer, seat)


def to_step_down(viewer: Viewer, seat: Seat) -> Problem | None:
    others = viewer.campaign.seats.filter(is_organizer=True).exclude(pk=seat.pk).exclude(user=None)
    if viewer.holds(seat.pk) and not others.exists():
        return Problem("last-organizer", "You are the only organizer. Make someone else one first.")
    return None


def to_reissue(viewer: Viewer, seat: Seat) -> Problem | None:
    """An organizer cannot reach into the seat of an enemy or an ally until he has sealed his own orders."""
    unsealed = Participant.objects.filter(seat=viewer.member(), fingerprint="", battle__status=Status.ORDERS)
    against_seat = unsealed.filter(battle__participants__seat=seat)
    if number := against_seat.values_list("battle__number", flat=True).first():
        return Problem("seal-first", f"You and {seat.name} are both in battle {number}. Seal your own orders first.")
    return None


def to_settle(battle: Battle) -> Problem | None:
    """Also for any other change to a battle that is still in play."""
    settled = Problem("settled", "This battle is over.") if battle.is_settled else None
    return to_play(battle.campaign) or settled


def to_postpone(battle: Battle) -> Problem | None:
    undated = None if battle.deadline else Problem("no-deadline", "This battle has no deadline to put off.")
    return to_settle(battle) or undated


def to_forfeit(battle: Battle) -> Problem | None:
    if battle.status == Status.CHALLENGE:
        return Problem("not-accepted", "A challenge that was never accepted cannot be forfeited. Call it off.")
    return to_settle(battle)


def to_drop(fight: Fight) -> Problem | None:
    """To take one warlord out of a battle."""
    if problem := to_settle(fight.battle):
        return problem
    if fight.battle.is_revealed:
        return Problem("revealed", "The armies have been revealed, so no one can drop out now.")
    return None if fight.droppable else Problem("no-allies", "This battle cannot go on without any of its warlords.")


def to_amend(fight: Fight) -> Problem | None:
    battle = fight.battle
    if not (battle.is_revealed and battle.is_settled):
        return Problem("not-settled", "This battle has no confirmed result to correct.")
    if battle.is_recorded and battle.status == Status.CALLED_OFF:
        return Problem("struck-out", "This game was removed. If it was played after all, record it again.")
    # A battle's first result enters the ledger as of today, so for a warlord who has died it would pay his heir.
    dead = [participant.warlord for participant in fight.participants if participant.warlord.fell_in_id]
    if dead and battle.moment is None:
        return Problem("died-since", f"{dead[0].name} has died since this battle. Grant honor for it instead.")
    return to_play(battle.campaign)


def to_void(battle: Battle) -> Problem | None:
    if battle.status not in DECIDED:
        return Problem("no-result", "This battle has no result to cancel.")
    return to_play(battle.campaign)


def to_redate(battle: Battle) -> Problem | None:
    if not battle.is_recorded or battle.status == Status.CALLED_OFF:
        return Problem("not-recorded", "Only a game that was recorded afterwards has a date to correct.")
    return to_play(battle.campaign)


def to_mend_levy(participant: Participant) -> Problem | None:
    if not participant.has_typed_levy:
        return Problem("not-typed", "Only a levy that was typed in can be corrected.")
    if participant.saw_enemy and not participant.battle.is_revealed:
        message = "These orders are final, as the player may have seen the other side’s. Call the battle off."
        return Problem("orders-final", message)
    return to_play(participant.battle.campaign)


def to_open_round(campaign: Campaign) -> Problem | None:
    is_last = campaign.is_running and campaign.planned_rounds and campaign.round_number >= campaign.planned_rounds
    if is_last and not _open_round(campaign.pk, campaign.round_number).filter(is_paired=False).exists():
        message = f"All {campaign.planned_rounds} planned rounds have been opened. Plan more, or end the campaign."
        return Problem("no-more-rounds", message)
    return to_play(campaign)


def to_withdraw_round(campaign: Campaign, latest: Round | None) -> Problem | None:
    """A seal stands in the way, but not a roll: that is a secret, which a refusal would betray, and it carries over."""
    if not (latest and latest.is_open and latest.is_paired):
        return to_play(campaign) or Problem("no-pairings", "No open round has pairings to withdraw.")
    for number, played_on in _begun_battles(latest.pk):
        begun = f"Battle {number} has been played" if played_on else f"Orders have been sealed in battle {number}"
        return Problem("round-begun", f"{begun}, so the round stands. You can call off single battles.")
    return None


@prepared
def _begun_battles(round_id: int) -> Iterable[tuple[int, date | None]]:
    """The house seals as its opponent rolls, so its seal does not count."""
    paired = Participant.objects.filter(battle__round=round_id, battle__is_outside_draw=False, seat__is_house=False)
    begun = paired.exclude(battle__status=Status.CALLED_OFF).exclude(fingerprint="", battle__played_on=None)
    return begun.order_by("battle").values_list("battle__number", "battle__played_on")


def to_postpone_round(campaign: Campaign, latest: Round | None) -> Problem | None:
    if latest and latest.is_open and latest.is_paired and (latest.orders_due or latest.play_due):
        return None
    return to_play(campaign) or Problem("no-deadline", "No open round has a deadline to put off.")


def to_arrange(campaign: Campaign) -> Problem | None:
    """A battle joins the round in play, or opens the next."""
    problem = to_open_round(campaign)
    return None if problem and _open_round(campaign.pk, campaign.round_number).exists() else problem


def _open_round(campaign: int, number: int) -> QuerySet[Round]:
    return Round.objects.filter(campaign=campaign, number=number, moment=None)


def to_remove_domain(campaign: Campaign, key: str) -> Problem | None:
    domain = campaign.rules.domain(key)
    return to_play(campaign) or next(playability.domain_in_use(domain, existing_warlords(campaign)), None)


def to_challenge(viewer: Viewer) -> Problem | None:
    campaign = viewer.campaign
    seat = viewer.member()
    if ended := to_play(campaign):
        return ended
    if not campaign.challenges:
        return Problem("no-challenges", "This campaign does not allow challenges.")
    if seat.status != Seat.Status.ACTIVE:
        return _away(viewer, seat, "make a challenge")
    [(challenges_made, has_warlord, has_round, has_rival)] = _challenger(campaign.pk, seat.pk, campaign.round_number)
    if not has_warlord:
        return Problem("no-warlord", "Create your warlord before you make a challenge.")
    if campaign.round_number and not has_round:
        return Problem("no-round", "No round is open. Wait for the organizer to open the next.")
    if challenges_made >= campaign.challenges:
        message = f"You may make {counted(campaign.challenges, 'challenge')} a round, and have none left in this one."
        return Problem("challenge-limit", message, {"limit": campaign.challenges})
    if not has_rival:
        return Problem("no-rival", "There is no one to challenge: every rival is away, or is already to meet you.")
    return None


def rivals(campaign: int, seat: int, round_number: int) -> QuerySet[Warlord]:
    """Those whom a seat can challenge: the warlords in play whom it is not already to meet in this round."""
    upcoming = Participant.objects.filter(
        battle__participants__seat=seat,
        battle__participants__side=1 - F("side"),
        battle__round__number=round_number,
        battle__status__in=UNREVEALED,
    )
    playing = Warlord.objects.filter(campaign=campaign, heads_line=True, seat__status=Seat.Status.ACTIVE)
    return playing.filter(seat__is_rival=False).exclude(seat=seat).exclude(seat__in=upcoming.values("seat"))


@prepared
def _challenger(campaign: int, seat: int, round_number: int) -> Iterable[tuple[int, bool, bool, bool]]:
    """One row: the seat's challenges in the round, and whether it has a warlord, an open round and a rival."""
    made = Q(
        participants__index=0,
        participants__battle__is_outside_draw=True,
        participants__battle__challenger_dropped=False,
        participants__battle__pickup=None,
        participants__battle__round__number=round_number,
        participants__battle__status__in=[status for status in Status if status != Status.CALLED_OFF],
    )
    challenger = Seat.objects.filter(pk=seat).annotate(made=Count("participants", filter=made))
    return challenger.values_list(
        "made",
        Exists(Warlord.objects.filter(seat=seat, heads_line=True)),
        Exists(_open_round(campaign, round_number)),
        Exists(rivals(campaign, seat, round_number)),
    )
