"""The menu on a seat's page: what the viewer can do to that seat."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.access import Viewer
from campaigns.models import Seat, Warlord
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.ledger.events import opening_entry
from campaigns.queries.seats.history import to_delete_seat
from campaigns.queries.solo.contest import is_played_alone


@dataclass(frozen=True)
class SeatTask:
    """A line of the menu. One with no `url` cannot be done yet, and its `hint` says why."""

    label: str
    url: str
    hint: str = ""


def seat_menu(viewer: Viewer, seat: Seat, warlord: Warlord | None) -> list[SeatTask]:
    tasks = list(_warlord_tasks(viewer, seat, warlord))
    tasks += _player_tasks(viewer, seat)
    if viewer.is_organizer:
        tasks += _organizer_tasks(viewer, seat)
    return tasks


def _warlord_tasks(viewer: Viewer, seat: Seat, warlord: Warlord | None) -> Iterator[SeatTask]:
    campaign = viewer.campaign
    slug = campaign.slug
    may_manage = viewer.may_manage(seat)
    if not warlord or not campaign.is_running:
        if may_manage and not obstacles.to_create_warlord(campaign, seat):
            yield SeatTask("Create a warlord", path_to("create_warlord", slug, seat.number))
        return
    if may_manage and not campaign.rules.event and not obstacles.to_buy(viewer, seat):
        yield SeatTask("Spend honor", path_to("advance", slug, warlord.number), "Rank, esteem and skills.")
    if viewer.holds(seat.pk):
        hint = "The troops that you always bring. Each new army starts with them."
        yield SeatTask("Household roster", path_to("roster", slug, warlord.number), hint)
    hint = "The name and pronoun. Other choices too, until the first roll."
    yield SeatTask("Change the warlord", path_to("edit_warlord", slug, warlord.number), hint)


def _player_tasks(viewer: Viewer, seat: Seat) -> Iterator[SeatTask]:
    slug = viewer.campaign.slug
    if viewer.holds(seat.pk):
        yield SeatTask("Calendar link", path_to("calendar", slug), "Your deadlines, in your own calendar.")
        if not is_played_alone(viewer.campaign):
            yield SeatTask("PIN", path_to("pin", slug), "For giving your orders on another player’s phone.")
    yield SeatTask("Rename the player", path_to("rename_seat", slug, seat.number))
    if viewer.campaign.is_running:
        label = "Rest, retire, remove or return" if may_remove(viewer, seat) else "Rest, retire or return"
        yield SeatTask(label, path_to("seat_status", slug, seat.number), "The history stays.")


def _organizer_tasks(viewer: Viewer, seat: Seat) -> Iterator[SeatTask]:
    slug = viewer.campaign.slug
    if viewer.campaign.is_running:
        yield SeatTask("Give or take away honor", path_to("adjust_honor", slug, seat.number), "With a reason.")
        if opening_entry(seat):
            hint = "The rank, honor and record that they came with."
            yield SeatTask("Correct the starting position", path_to("correct_opening", slug, seat.number), hint)
    if not obstacles.to_set_organizer(viewer, seat):
        label = "Step down as organizer" if seat.is_organizer else "Make them an organizer too"
        yield SeatTask(label, path_to("seat_office", slug, seat.number))
    if seat.user_id and not viewer.holds(seat.pk):
        yield _reissue_task(viewer, seat)
    if not to_delete_seat(seat):
        hint = "For one who was added by mistake."
        yield SeatTask("Delete the player", path_to("delete_seat", slug, seat.number), hint)


def _reissue_task(viewer: Viewer, seat: Seat) -> SeatTask:
    label = "Replace the player"
    if obstacle := obstacles.to_reissue(viewer, seat):
        return SeatTask(label, url="", hint=f"You cannot replace this player yet. {obstacle.message}")
    url = path_to("reissue", viewer.campaign.slug, seat.number)
    return SeatTask(label, url, "A new invitation, for a lost phone or for someone taking over.")


def may_remove(viewer: Viewer, seat: Seat) -> bool:
    """An organizer may remove any player but himself."""
    return viewer.is_organizer and not viewer.holds(seat.pk)
