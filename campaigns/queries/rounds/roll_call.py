"""Who could play in the next round, and all that the organizer should know as he pairs them.

Seats go by their numbers. Nothing here depends on a roll, so a warlord counts as mustered only once he has sealed.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from campaigns.models import Campaign, Round, Seat, Warlord
from campaigns.models.battles import UNREVEALED, Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight, fights, unsettled_fights
from campaigns.queries.ledger.events import round_payouts
from campaigns.queries.rounds.pairings import entrants, number_to_pair
from campaigns.queries.rounds.pickups import pickup_keys
from campaigns.queries.rounds.unfinished import rounds_to_close
from campaigns.queries.standings import heads
from campaigns.rules import pairing
from campaigns.rules.ledger import Cause, Granted
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.pairing import Entrant, Pairings
from campaigns.rules.words import counted


@dataclass(frozen=True)
class Player:
    warlord: Warlord
    entrant: Entrant
    # His rank and honor, in words.
    standing: str
    notes: list[str]
    has_battle_this_round: bool

    @property
    def seat(self) -> Seat:
        return self.warlord.seat

    @property
    def is_active(self) -> bool:
        return self.seat.status == Seat.Status.ACTIVE


@dataclass(frozen=True)
class ProposedPair:
    players: tuple[Player, Player]
    notes: list[str]


@dataclass(frozen=True)
class ProposedTrio:
    allies: tuple[Player, Player]
    lone: Player
    notes: list[str]


@dataclass(frozen=True)
class RollCall:
    # The campaign's, from before any of this was read.
    stamp: str
    number: int
    seats: dict[int, Seat]
    players: dict[int, Player]
    # The battles and challenges that the round already has.
    arranged: list[Fight]
    # What else publishing it does, in sentences.
    effects: list[str]

    @property
    def active(self) -> list[int]:
        return [seat for seat, player in self.players.items() if player.is_active]

    @property
    def expected(self) -> list[int]:
        """Those who are ticked to begin with."""
        return [seat for seat in self.active if not self.players[seat].has_battle_this_round]

    @property
    def has_battle(self) -> bool:
        """Whether the round has a battle already, before anyone is paired."""
        return any(player.has_battle_this_round for player in self.players.values())

    @property
    def without_warlord(self) -> list[Seat]:
        seats = (seat for number, seat in self.seats.items() if number not in self.players)
        return [seat for seat in seats if seat.plays and not seat.has_left]

    def propose(self, seats: Collection[int], method: str, chance: Random) -> list[int]:
        """Pair `seats`, leaders first. In the list, the first two meet, then the next two, and so on."""
        playing = [player.entrant for seat, player in self.players.items() if seat in seats]
        playing.sort(key=lambda entrant: (-entrant.rank, -entrant.honor))
        return pairing.pair(method, playing, chance).order

    def pairs(self, order: Sequence[int]) -> list[ProposedPair]:
        pairs = [(self.players[first], self.players[second]) for first, second in Pairings.of(order).pairs]
        return [ProposedPair((first, second), list(self._pair_notes(first, second))) for first, second in pairs]

    def propose_trio(self, seats: Collection[int]) -> list[int]:
        """Two allies from among `seats`, and then the one whom they fight."""
        return pairing.two_against_one([player.entrant for seat, player in self.players.items() if seat in seats])

    def trio(self, seats: Sequence[int]) -> ProposedTrio:
        first, second, lone = (self.players[seat] for seat in seats)
        return ProposedTrio((first, second), lone, list(self._trio_notes((first, second), lone)))

    def _trio_notes(self, allies: Sequence[Player], lone: Player) -> Iterator[str]:
        for ally in allies:
            if ally.entrant.is_ally_of(lone.entrant):
                yield f"{ally.warlord.name} and {lone.warlord.name} are of the same faction"
            if ally.entrant.met[lone.seat.number]:
                yield f"A rematch for {ally.warlord.name}"
            if ally.entrant.rank > lone.entrant.rank:
                yield f"{ally.warlord.name} outranks {lone.warlord.name}"
        yield from self._arranged_notes(*allies, lone)

    def seat_pairs(self, order: Sequence[int]) -> list[tuple[Seat, Seat]]:
        return [(self.seats[first], self.seats[second]) for first, second in Pairings.of(order).pairs]

    def seats_left_over(self, order: Sequence[int]) -> list[Seat]:
        """One seat, or none."""
        left_over = self.left_over(order)
        return [left_over.seat] if left_over else []

    def _pair_notes(self, first: Player, second: Player) -> Iterator[str]:
        if first.entrant.is_ally_of(second.entrant):
            yield "Allies: both are of the same faction"
        if times := first.entrant.met[second.seat.number]:
            yield "A rematch" if times == 1 else f"A rematch: they have met {times} times"
        if gap := abs(first.entrant.rank - second.entrant.rank):
            yield f"{counted(gap, 'rank')} apart"
        yield from self._arranged_notes(first, second)

    def _arranged_notes(self, *players: Player) -> Iterator[str]:
        seat_ids = {player.seat.pk for player in players}
        for fight in self.arranged:
            if set(fight.seat_ids) == seat_ids and fight.battle.status in UNREVEALED:
                is_challenge = fight.battle.status == Status.CHALLENGE
                yield "In place of their challenge" if is_challenge else "Already to meet: swap one of them"

    def left_over(self, order: Sequence[int]) -> Player | None:
        bye = Pairings.of(order).bye
        return None if bye is None else self.players[bye]

    def stewards(self, left_over: Player) -> list[Seat]:
        """Who could move a house warlord against him. He may do it himself only if he is alone in the campaign."""
        others = [seat for seat in self.seats.values() if seat != left_over.seat]
        if not others:
            return [left_over.seat]
        return [seat for seat in others if seat.status != Seat.Status.REMOVED]

    def version(self, order: Sequence[int]) -> str:
        """Changes with anything that the page of these pairings shows."""
        players = [
            (player.warlord.name, player.seat.name, player.standing, player.notes, player.entrant)
            for player in self.players.values()
        ]
        arranged = [(fight.battle.number, fight.battle.status == Status.CHALLENGE) for fight in self.arranged]
        without_warlord = [seat.name for seat in self.without_warlord]
        return fingerprint(repr((self.number, list(order), players, arranged, without_warlord, self.effects)))


def reasons_against_bye(entrant: Entrant, number: int) -> list[str]:
    """Why he should have a game in round `number`."""
    reasons = []
    if entrant.byes:
        reasons.append(f"Has had {counted(entrant.byes, 'bye')} already")
    if entrant.just_won_by_forfeit:
        reasons.append("Won by forfeit last round")
    if entrant.is_new and number > 1:
        reasons.append("Has had no game yet")
    return reasons


def roll_call(campaign: Campaign) -> RollCall:
    number = number_to_pair(campaign)
    living = heads(campaign)
    warlords = [warlord for warlord in living if not (warlord.seat.has_left or warlord.seat.is_rival)]
    is_begun = number == campaign.round_number
    in_round = fights(campaign, round__number=number) if is_begun else []
    arranged = [fight for fight in in_round if fight.battle.status not in (Status.CALLED_OFF, Status.VOID)]
    pickups = pickup_keys(campaign, number) if arranged else set()
    drawn = [fight for fight in arranged if fight.battle.pk not in pickups]
    unsettled = unsettled_fights(campaign)
    late = [fight for fight in unsettled if fight.battle.round.number < number]
    unfinished = late + [fight for fight in unsettled if fight.battle.pk in pickups]
    closing = rounds_to_close(campaign, before=number, challenges_lapse=True)
    payouts = round_payouts(closing)
    by_seat = entrants(campaign, number, living, payouts)
    players = [_player(warlord, by_seat[warlord.seat.number], drawn, unfinished) for warlord in warlords]
    return RollCall(
        stamp=campaign.stamp,
        number=number,
        seats={seat.number: seat for seat in _players_seats(campaign.pk)},
        players={player.seat.number: player for player in players},
        arranged=arranged,
        effects=[*_closing_effects(closing, payouts, living), *_battle_effects(drawn, late)],
    )


@prepared
def _players_seats(campaign: int) -> Iterable[Seat]:
    return Seat.objects.filter(campaign=campaign, is_house=False, is_rival=False).order_by("number")


def _battles_of(warlord: Warlord, among: list[Fight]) -> list[Fight]:
    """His own, less any challenge that is still unanswered."""
    return [fight for fight in among if warlord.seat_id in fight.seat_ids and fight.battle.status != Status.CHALLENGE]


def _player(warlord: Warlord, entrant: Entrant, drawn: list[Fight], unfinished: list[Fight]) -> Player:
    rules = warlord.campaign.rules
    this_round = _battles_of(warlord, drawn)
    notes = ["Resting"] if warlord.seat.status == Seat.Status.RESTING else []
    notes += [f"Already has battle {fight.battle.number} this round" for fight in this_round]
    notes += [_unfinished_note(warlord, fight) for fight in _battles_of(warlord, unfinished)]
    honor = f"{entrant.honor}\N{NO-BREAK SPACE}honor"
    rank = warlord.pronouns.title(rules.rank(entrant.rank).name)
    standing = honor if rules.event else f"{rank} · {honor}"
    return Player(warlord, entrant, standing, notes, has_battle_this_round=bool(this_round))


def _unfinished_note(warlord: Warlord, fight: Fight) -> str:
    if any(participant.is_sealed for participant in fight.participants if participant.seat_id == warlord.seat_id):
        return f"Has rolled for battle {fight.battle.number}"
    return f"Has battle {fight.battle.number} still to fight"


def _closing_effects(closing: list[Round], payouts: list[Granted], living: list[Warlord]) -> Iterator[str]:
    yield from (f"Round {round_.number} closes." for round_ in closing)
    names = {warlord.seat_id: warlord.name for warlord in living}
    for payout in payouts:
        cause = "bye" if payout.cause == Cause.BYE else "win by forfeit"
        yield f"{names[payout.seat]} earns {payout.honor} honor for the {cause}. The pairings already count it."


def _battle_effects(arranged: list[Fight], late: list[Fight]) -> Iterator[str]:
    for fight in late:
        if fight.battle.status == Status.CHALLENGE:
            yield f"An unanswered challenge is dropped: {fight.title}."
    for fight in arranged:
        if fight.battle.status != Status.CHALLENGE:
            yield f"Battle {fight.battle.number}, {fight.title}, stays in the round as it is."
