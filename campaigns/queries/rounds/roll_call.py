"""Who could play in the next round, and all that the organizer should know as he pairs them.

Seats go by their numbers. Nothing here depends on a roll, so a warlord counts as mustered only once he has sealed.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from campaigns.models import Campaign, Round, Seat, Warlord
from campaigns.models.battles import UNREVEALED, UNSETTLED
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import fights
from campaigns.queries.ledger.events import round_payouts
from campaigns.queries.rounds.encounters import Encounter, encounters_of
from campaigns.queries.rounds.pairings import entrants, latest_round, number_after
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
    # The campaign's latest round, which is the one to be paired if it still awaits that.
    latest: Round | None
    seats: dict[int, Seat]
    players: dict[int, Player]
    # The battles and challenges that the round already has.
    arranged: list[Encounter]
    # What else publishing it does, in sentences.
    effects: list[str]

    @property
    def begun(self) -> Round | None:
        """The round to be paired, if a challenge began it or its pairings were withdrawn."""
        return self.latest if self.latest and self.latest.number == self.number else None

    @cached_property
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
        seats = {player.seat.number for player in players}
        for encounter in self.arranged:
            if encounter.status in UNREVEALED and encounter.seats == seats:
                yield "In place of their challenge" if encounter.is_unanswered else "Already to meet: swap one of them"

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
        arranged = [(encounter.number, encounter.is_unanswered) for encounter in self.arranged]
        without_warlord = [seat.name for seat in self.without_warlord]
        story = (self.begun or Round()).story_version
        return fingerprint(repr((self.number, list(order), players, arranged, without_warlord, story, self.effects)))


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
    latest = latest_round(campaign)
    number = number_after(latest)
    living = heads(campaign)
    warlords = [warlord for warlord in living if not (warlord.seat.has_left or warlord.seat.is_rival)]
    encounters = encounters_of(campaign)
    arranged = [encounter for encounter in encounters if encounter.round == number]
    drawn = [encounter for encounter in arranged if not (encounter.is_pickup or encounter.is_unanswered)]
    unsettled = [encounter for encounter in encounters if encounter.status in UNSETTLED]
    lapsing = [encounter for encounter in unsettled if encounter.is_unanswered and encounter.round < number]
    unfinished = [encounter for encounter in unsettled if not (encounter.is_unanswered or encounter in drawn)]
    closing = rounds_to_close(campaign, before=number, challenges_lapse=True)
    payouts = round_payouts(closing)
    by_seat = entrants(campaign, number, living, encounters, payouts)
    notes = _battle_notes(drawn, unfinished)
    with_battle = {seat for encounter in drawn for seat in encounter.seats}
    players = {}
    for warlord in warlords:
        seat = warlord.seat.number
        players[seat] = _player(warlord, by_seat[seat], notes[seat], has_battle=seat in with_battle)
    return RollCall(
        stamp=campaign.stamp,
        number=number,
        latest=latest,
        seats={seat.number: seat for seat in _players_seats(campaign.pk)},
        players=players,
        arranged=arranged,
        effects=[*_closing_effects(closing, payouts, living), *_battle_effects(campaign, lapsing, drawn)],
    )


@prepared
def _players_seats(campaign: int) -> Iterable[Seat]:
    return Seat.objects.filter(campaign=campaign, is_house=False, is_rival=False).order_by("number")


def _battle_notes(drawn: list[Encounter], unfinished: list[Encounter]) -> dict[int, list[str]]:
    """By seat."""
    notes = defaultdict(list)
    for encounter in drawn:
        for seat in encounter.seats:
            notes[seat].append(f"Already has battle {encounter.number} this round")
    for encounter in unfinished:
        rolled = f"Has rolled for battle {encounter.number}"
        to_fight = f"Has battle {encounter.number} still to fight"
        for player in encounter.players:
            notes[player.seat].append(rolled if player.receipt else to_fight)
    return notes


def _player(warlord: Warlord, entrant: Entrant, battle_notes: list[str], *, has_battle: bool) -> Player:
    rules = warlord.campaign.rules
    resting = ["Resting"] if warlord.seat.status == Seat.Status.RESTING else []
    honor = f"{entrant.honor}\N{NO-BREAK SPACE}honor"
    rank = warlord.pronouns.title(rules.rank(entrant.rank).name)
    standing = honor if rules.event else f"{rank} · {honor}"
    return Player(warlord, entrant, standing, resting + battle_notes, has_battle_this_round=has_battle)


def _closing_effects(closing: list[Round], payouts: list[Granted], living: list[Warlord]) -> Iterator[str]:
    yield from (f"Round {round_.number} closes." for round_ in closing)
    names = {warlord.seat_id: warlord.name for warlord in living}
    for payout in payouts:
        cause = "bye" if payout.cause == Cause.BYE else "win by forfeit"
        yield f"{names[payout.seat]} earns {payout.honor} honor for the {cause}. The pairings already count it."


def _battle_effects(campaign: Campaign, lapsing: list[Encounter], drawn: list[Encounter]) -> Iterator[str]:
    numbers = [encounter.number for encounter in (*lapsing, *drawn)]
    titles = {fight.battle.number: fight.title for fight in fights(campaign, number__in=numbers)} if numbers else {}
    for encounter in lapsing:
        yield f"An unanswered challenge is dropped: {titles[encounter.number]}."
    for encounter in drawn:
        yield f"Battle {encounter.number}, {titles[encounter.number]}, stays in the round as it is."
