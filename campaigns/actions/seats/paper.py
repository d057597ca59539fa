"""Bringing in a campaign that has been played on paper."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.access import Viewer
from campaigns.actions.ledger.opening import open_line
from campaigns.actions.references import seat_ref
from campaigns.actions.rounds.lifecycle import add_round
from campaigns.actions.seats.players import seat_player
from campaigns.actions.transaction import Act, writing
from campaigns.actions.warlords.succession import free_arms, raise_warlord, require_free_name
from campaigns.models import Round, Seat, Warlord
from campaigns.queries.ledger.events import is_entered
from campaigns.queries.seats.paper import SeatedPlayer, Seating
from campaigns.rules.ledger import OpeningPosition
from campaigns.rules.refusal import refusal
from campaigns.text.events.seats import BroughtFromPaper, PaperCampaignBroughtIn


@dataclass(frozen=True)
class PaperLine:
    player: str
    warlord: str
    domain: str
    motivation: str
    position: OpeningPosition
    # For a new seat. One who is seated already keeps his own.
    status: str = Seat.Status.ACTIVE
    # Empty if the sheet does not say.
    pronoun: str = ""


def bring_in(
    *, by: Viewer, lines: Sequence[PaperLine], first_round: int = 1, key: str = "", version: str | None = None
) -> None:
    """Seat each player, or find him by name, and open his line. The rounds before `first_round` were played on paper.

    `key` names the form, so that pressing twice acts once. `version` is that of the `Seating` which it showed.
    """
    with writing(by, organizer=True) as act:
        if is_entered(act.campaign, key):
            return
        seating = Seating(act.campaign)
        if version is not None and version != seating.version:
            message = "The players, the rules or the round have changed since this preview, so nothing was done."
            raise refusal("stale", f"{message} Check it again.")
        _add_paper_rounds(act, first_round - 1)
        act.record(PaperCampaignBroughtIn(by=act.actor, warlords=len(lines), rounds=first_round - 1))
        for index, line in enumerate(lines):
            if problem := seating.player_problem(line.player):
                raise refusal("has-history", problem)
            warlord = _warlord_for(act, line, seating.player(line.player))
            open_line(act, warlord, line.position, key="" if index else key)
            act.record(BroughtFromPaper(by=act.actor, seat=seat_ref(warlord.seat), honor=line.position.earned))
        if first_round > 1:
            add_round(act)


def _add_paper_rounds(act: Act, count: int) -> None:
    """They are closed and empty, and keep the later rounds' numbers true."""
    campaign = act.campaign
    if count and campaign.round_number:
        raise refusal("rounds-begun", f"Round {campaign.round_number} has begun, so no rounds can be put before it.")
    for number in range(1, count + 1):
        Round.objects.create(campaign=campaign, number=number, opened_at=act.now, moment=act.next_moment())
        campaign.round_number = number


def _warlord_for(act: Act, line: PaperLine, seated: SeatedPlayer | None) -> Warlord:
    """The one that the player has already, or a new one, as the sheet describes him."""
    rules = act.campaign.rules
    seat = seated.seat if seated else seat_player(act, line.player)
    if not seated:
        seat.status = line.status
    seat.plays = True
    seat.save()
    warlord = (seated and seated.warlord) or Warlord(seat=seat, rank=rules.start_rank)
    require_free_name(act, line.warlord, warlord.pk or 0)
    if warlord.domain != line.domain:
        warlord.roster = {}
        warlord.owned = {}
    warlord.name = line.warlord
    warlord.pronoun = line.pronoun or warlord.pronoun
    warlord.domain = rules.domain(line.domain).key
    warlord.motivation = rules.motivation(line.motivation).key
    if not warlord.pk:
        warlord.arms = free_arms(act)
        raise_warlord(act, warlord)
    return warlord
