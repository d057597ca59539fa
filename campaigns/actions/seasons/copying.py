"""Filling a new season, while it is still hidden, with what carries on from the old."""

from collections.abc import Iterator

from campaigns.access import Viewer
from campaigns.actions.accounts import quota
from campaigns.actions.campaign.hidden import Arrival
from campaigns.actions.ledger.opening import open_line
from campaigns.actions.seasons import setting
from campaigns.actions.transaction import Act
from campaigns.actions.warlords.succession import raise_warlord
from campaigns.models import Campaign, Ruling, Seat, Warlord
from campaigns.queries.bulk import batches
from campaigns.queries.seasons.series import continuing_seats
from campaigns.queries.standings import Standings, heads
from campaigns.rules.ledger import OpeningPosition
from campaigns.rules.seasons import CarryOver, carried
from campaigns.rules.warlords import heir_names, heraldry
from campaigns.rules.warlords.advancement import Estate
from campaigns.rules.words import folded

_WARLORDS_AT_ONCE = 25


def copy_season(by: Viewer, standings: Standings, arrival: Arrival, carry_over: CarryOver) -> None:
    """`standings` are the old season's. The texts that are copied count toward his quota, as in an import."""
    old = standings.campaign
    new = arrival.campaign
    act = Act(Viewer(new))
    seats = {seat.pk: _seat_copy(seat, new) for seat in continuing_seats(old)}
    rulings = [Ruling(campaign=new, **row) for row in old.rulings.values("number", "title", "text", "at")]
    lines = list(_lines(standings, seats, carry_over))
    texts = [old.introduction, *(ruling.text for ruling in rulings), *(warlord.biography for warlord, _ in lines)]
    with arrival.step():
        quota.charge(by.user, new, sum(len(text.encode()) for text in texts))
        Seat.objects.bulk_create(seats.values())
        Ruling.objects.bulk_create(rulings)
        setting.copy_factions(old, act, seats)
        setting.copy_scenarios(by.user, old, new)
    for batch in batches(lines, _WARLORDS_AT_ONCE):
        with arrival.step():
            for warlord, position in batch:
                _bring_in(act, warlord, position)
    with arrival.step():
        setting.copy_realm(old, act)


def _seat_copy(seat: Seat, new: Campaign) -> Seat:
    """Without its holder, on whose home page the hidden season would otherwise appear."""
    return Seat(
        campaign=new,
        number=seat.number,
        name=seat.name,
        is_organizer=seat.is_organizer,
        plays=seat.plays,
        is_rival=seat.is_rival,
        status=seat.status,
        spans_seasons=True,
    )


def _lines(
    standings: Standings, seats: dict[int, Seat], carry_over: CarryOver
) -> Iterator[tuple[Warlord, OpeningPosition]]:
    """The founder of each line in the new season, and what he brings. `seats` are the new, by the old ones' keys."""
    rules = standings.rules
    purses = {record.seat: record.purse for _, record in standings.places}
    taken = {folded(warlord.name) for warlord in standings.families.warlords.values()}
    for head in heads(standings.campaign):
        if head.seat_id not in seats:
            continue
        founder = Warlord(
            seat=seats[head.seat_id],
            name=head.name,
            pronoun=head.pronoun,
            motivation=head.motivation,
            domain=head.domain,
            arms=head.arms,
            roster=head.roster,
            owned=head.owned,
            rank=rules.start_rank,
        )
        if carry_over == "heirs":
            founder.name = heir_names.successor(head.name, taken)
            founder.arms = heraldry.inherited(head.arms)
            taken.add(folded(founder.name))
        else:
            founder.biography = head.biography
            founder.biography_at = head.biography_at
        yield founder, carried(rules, carry_over, head.estate, purses.get(head.seat_id, 0))


def _bring_in(act: Act, warlord: Warlord, position: OpeningPosition) -> None:
    raise_warlord(act, warlord)
    if position != OpeningPosition(Estate(warlord.rank)):
        open_line(act, warlord, position)
