"""Players coming and going: resting, retiring, removal, and a seat changing hands."""

from campaigns.access import Viewer
from campaigns.actions.battles import setup
from campaigns.actions.battles.dropping_out import drop_out
from campaigns.actions.battles.impartiality import commit_first
from campaigns.actions.references import matchup, seat_ref, warlord_ref, warlord_refs
from campaigns.actions.seats.links import mint, spend_links
from campaigns.actions.transaction import Act, writing
from campaigns.models import Envelope, Link, Participant, Seat, SeatRequest
from campaigns.models.battles import UNREVEALED, Status
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import fights
from campaigns.queries.rulebooks import existing_warlords
from campaigns.rules.refusal import refusal, refuse_any, refuse_if
from campaigns.rules.rulebooks import playability
from campaigns.text.events.battles import CalledOffByLeaving, DroppedByLeaving, ForfeitedByLeaving
from campaigns.text.events.seats import OpponentReissued, OpponentRemoved, SeatReissued, StatusChanged


def set_status(*, by: Viewer, seat: Seat, status: Seat.Status) -> None:
    """A player may rest, retire or return by himself.

    One who leaves forfeits the battles that await his orders, or drops out of those in which he has an ally.
    """
    with writing(by, organizer=not by.holds(seat.pk) or status == Seat.Status.REMOVED) as act:
        seat = act.seat(seat)
        if seat.status == status:
            return
        had_left = seat.has_left
        seat.status = status
        if status == Seat.Status.REMOVED:
            refuse_if(obstacles.to_step_down(act.by, seat))
            vacate(seat)
        seat.save()
        if had_left and not seat.has_left:  # The rules may have changed since, past what his warlord can field.
            refuse_any(playability.problems(act.campaign.rules, warlords=existing_warlords(act.campaign)))
        act.record(StatusChanged(seat=seat_ref(seat), status=status, entered_by=act.actor_unless(seat)))
        if seat.has_left:
            _withdraw(act, seat)
        if status == Seat.Status.REMOVED and not by.holds(seat.pk):
            commit_first(act, seat, OpponentRemoved)


def _withdraw(act: Act, seat: Seat) -> None:
    for fight in fights(act.campaign, pk__in=seat.participants.values("battle"), status__in=UNREVEALED):
        leaver = fight.of_seat(seat.pk)
        as_ruling = not act.by.holds(seat.pk)
        if leaver.may_drop_out:
            dropped = DroppedByLeaving(warlord=warlord_ref(leaver), seat=seat_ref(seat))
            drop_out(act, fight, leaver, dropped, as_ruling=as_ruling)
        elif fight.battle.status == Status.ORDERS and not any(enemy.seat.is_played_by_site for enemy in leaver.enemies):
            winners = warlord_refs(leaver.enemies)
            losers = warlord_refs(fight.on_side(leaver.side))
            forfeited = ForfeitedByLeaving(winners=winners, losers=losers, leaver=seat_ref(seat))
            setup.forfeit(act, fight, leaver.enemy_side, forfeited, as_ruling=as_ruling)
        else:
            called_off = CalledOffByLeaving(battle=matchup(fight), leaver=seat_ref(seat))
            setup.abandon(act, fight, called_off, as_ruling=as_ruling)


def reissue_seat(*, by: Viewer, seat: Seat, tenure: int) -> str:
    """Take a seat from its holder, and mint a link for the next. `tenure` is the one that the form was drawn in."""
    with writing(by, organizer=True, when_ended=True) as act:
        seat = act.seat(seat)
        if by.holds(seat.pk):
            raise refusal("own-seat", "You cannot replace yourself. Link another device from your account.")
        if seat.status == Seat.Status.REMOVED:
            raise refusal("seat-removed", f"{seat.name} has been removed. Bring them back first.")
        if seat.tenure != tenure:
            raise refusal("stale", f"{seat.name} has just been replaced. Show the new invitation and pass it on.")
        commit_first(act, seat, OpponentReissued)
        act.record(SeatReissued(by=act.actor, seat=seat_ref(seat), was_organizer=seat.is_organizer))
        vacate(seat)
        seat.save()
        return mint(Link.Kind.SEAT, campaign=act.campaign, seat=seat)


def vacate(seat: Seat) -> None:
    """Clear a seat for a stranger, who gets no roster or powers, and whom no old link can name. The caller saves it."""
    seat.is_organizer = False
    end_tenure(seat)
    seat.links.all().delete()
    seat.warlords.update(roster={}, owned={})


def end_tenure(seat: Seat) -> None:
    """Part a seat from its holder and from the orders that he left unsealed. The caller saves it."""
    seat.user = None
    seat.pin = ""
    seat.pin_misses = 0
    seat.tenure += 1
    spend_links(seat)
    seat.requests.filter(status=SeatRequest.Status.GRANTED).delete()
    seat.requests.update(status=SeatRequest.Status.DECLINED)
    seat.notices.all().delete()
    Participant.objects.filter(seat=seat).update(by_proxy=False, asked_to_share=False, agreed_to_share=False)
    Envelope.objects.filter(participant__seat=seat).update(draft=None)
