"""Players coming and going: resting, retiring, removal, and a seat changing hands."""

from campaigns.access import Viewer
from campaigns.actions.battles import setup
from campaigns.actions.battles.impartiality import commit_first
from campaigns.actions.seats.links import mint, spend_links
from campaigns.actions.seats.players import require_another_organizer
from campaigns.actions.transaction import Act, Kind, writing
from campaigns.models import Envelope, Link, Participant, Seat, SeatRequest
from campaigns.models.battles import UNREVEALED, Status
from campaigns.queries.battles.fights import fights
from campaigns.queries.rulebooks import existing_warlords
from campaigns.rules.refusal import refusal, refuse_any
from campaigns.rules.rulebooks import playability

_TOLD = {
    Seat.Status.ACTIVE: "is back in the campaign",
    Seat.Status.RESTING: "is resting",
    Seat.Status.RETIRED: "has retired",
    Seat.Status.REMOVED: "was removed from the campaign",
}


def set_status(*, by: Viewer, seat: Seat, status: Seat.Status) -> None:
    """A player may rest, retire or return by himself. One who leaves forfeits the battles that await his orders."""
    with writing(by, organizer=not by.holds(seat.pk) or status == Seat.Status.REMOVED) as act:
        seat = act.seat(seat)
        if seat.status == status:
            return
        had_left, seat.status = seat.has_left, status
        if status == Seat.Status.REMOVED:
            require_another_organizer(act, seat)
            vacate(seat)
        seat.save()
        if had_left and not seat.has_left:  # The rules may have changed since, past what his warlord can field.
            refuse_any(playability.problems(act.campaign.rules, holders=existing_warlords(act.campaign)))
        said = "" if by.holds(seat.pk) else f", on the word of {act.actor}"
        act.record(Kind.PEOPLE, f"{seat.name} {_TOLD[status]}{said}.", seats=[seat.pk])
        if seat.has_left:
            _withdraw(act, seat)
        if status == Seat.Status.REMOVED and not by.holds(seat.pk):
            commit_first(act, seat, f"removed his opponent, {seat.name}")


def _withdraw(act: Act, seat: Seat) -> None:
    for fight in fights(act.campaign, pk__in=seat.participants.values("battle"), status__in=UNREVEALED):
        leaver = fight.of_seat(seat.pk)
        ruling = not act.by.holds(seat.pk)
        if fight.battle.status == Status.ORDERS and not any(enemy.seat.is_house for enemy in leaver.enemies):
            setup.forfeit(act, fight, leaver.enemy_side, f"{seat.name} has left.", ruling=ruling)
        else:
            setup.abandon(act, fight, f"{fight.title} is off, as {seat.name} has left.", ruling=ruling)


def reissue_seat(*, by: Viewer, seat: Seat, tenure: int) -> str:
    """Take a seat from its holder, and mint a link for the next. `tenure` is the one that the form was drawn in."""
    with writing(by, organizer=True, when_ended=True) as act:
        seat = act.seat(seat)
        if by.holds(seat.pk):
            raise refusal("own-seat", "You cannot reissue your own seat. Link another device from your account.")
        if seat.status == Seat.Status.REMOVED:
            raise refusal("seat-removed", f"{seat.name} has been removed. Bring him back first.")
        if seat.tenure != tenure:
            raise refusal("stale", f"The seat of {seat.name} has just been reissued. Show its link to hand it on.")
        commit_first(act, seat, f"reissued the seat of his opponent, {seat.name}")
        office = ", without its organizer’s powers" if seat.is_organizer else ""
        vacate(seat)
        seat.save()
        text = f"{act.actor} reissued the seat of {seat.name}{office}. Its last holder no longer has it."
        act.record(Kind.PEOPLE, text, seats=[seat.pk])
        return mint(Link.Kind.SEAT, campaign=act.campaign, seat=seat)


def vacate(seat: Seat) -> None:
    """Clear a seat for a stranger, who gets no roster or powers, and whom no old link can name. The caller saves it."""
    seat.is_organizer = False
    end_tenure(seat)
    seat.links.all().delete()
    seat.warlords.update(roster={})


def end_tenure(seat: Seat) -> None:
    """Part a seat from its holder and from the orders that he left unsealed. The caller saves it."""
    seat.user = None
    seat.pin = ""
    seat.pin_misses = 0
    seat.tenure += 1
    spend_links(seat)
    seat.requests.filter(status=SeatRequest.Status.GRANTED).delete()
    seat.requests.update(status=SeatRequest.Status.DECLINED)
    seat.mail.all().delete()
    Participant.objects.filter(seat=seat).update(by_proxy=False, asked_to_share=False, agreed_to_share=False)
    Envelope.objects.filter(participant__seat=seat).update(draft=None)
