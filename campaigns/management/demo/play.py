"""Playing a battle as sensible players might."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from campaigns.access import Viewer
from campaigns.actions.orders import commands
from campaigns.actions.realm.exchanges import exchange_spoils
from campaigns.actions.results import recording, reporting
from campaigns.actions.warlords import editing
from campaigns.models import Battle, Participant, Seat
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight, fights, results
from campaigns.queries.ledger.events import totals
from campaigns.queries.orders.envelopes import own_envelope
from campaigns.queries.realm.events import realm_of
from campaigns.queries.realm.exchanges import ExchangeOffer
from campaigns.queries.results.assent import yet_to_confirm
from campaigns.queries.results.recorded_games import draft_game, today
from campaigns.queries.table_mode.ambushes import ambushes_seen
from campaigns.rules import points
from campaigns.rules.orders import fill
from campaigns.rules.results import bounds
from campaigns.rules.results.report import SIDES, Account, Fate, Fielded, RecordedArmy, Report, other_side
from campaigns.rules.rulebooks.ruleset import Counts, Ruleset
from campaigns.rules.scenarios import objectives_in
from campaigns.rules.warlords import advancement


def reloaded(battle: Battle) -> Fight:
    battle.campaign.refresh_from_db()
    return fights(battle.campaign, pk=battle.pk)[0]


def player_of(participant: Participant) -> Viewer:
    seat = participant.steward or participant.seat
    return Viewer(participant.battle.campaign, seat.user, seat)


def give_next_orders(battle: Battle, chance: Random) -> None:
    """The first who has not sealed rolls his levy, and seals an army."""
    participant = next(each for each in reloaded(battle).participants if not each.is_sealed)
    commands.roll_levy(by=player_of(participant), participant=participant)
    fight = reloaded(battle)
    envelope = own_envelope(player_of(participant), fight, fight.reloaded(participant))
    assert envelope
    chosen = fill.house_orders(envelope.muster, chance)
    commands.seal_orders(by=player_of(participant), participant=participant, orders=chosen, version=envelope.version)


def report(battle: Battle, chance: Random, fates: Sequence[Fate | None] = (None, None)) -> None:
    """The first participant reports a likely result, springing his ambushes. `fates` is as in `likely_report`."""
    fight = reloaded(battle)
    reporter = player_of(fight.participants[0])
    springs = [(0, ambush.number) for ambush in ambushes_seen(reporter, fight) if ambush.owner == 0]
    sprung = [len(springs) if participant.index == 0 else 0 for participant in fight.participants]
    made = likely_report(fight.rules, fight.fielded(sprung), chance, fates)
    reporting.report_result(by=reporter, battle=battle, report=made, revision=0, springs=springs)


def record(
    by: Viewer,
    seats: Sequence[Sequence[Seat]],
    chance: Random,
    fates: Sequence[Fate | None] = (None, None),
    settles: int | None = None,
) -> Battle:
    """Record a likely game between the seats of two sides, as played today without the site."""
    campaign = by.campaign
    sides = [[seat.warlords.get(heads_line=True) for seat in side] for side in seats]
    made = likely_report(campaign.rules, draft_game(campaign, sides).fielded(), chance, fates)
    accounts = tuple(replace(account, army=_likely_army(campaign.rules, chance)) for account in made.accounts)
    report = replace(made, accounts=accounts)
    return recording.record_game(by=by, sides=sides, report=report, played_on=today(campaign), settles=settles)


def _likely_army(rules: Ruleset, chance: Random) -> RecordedArmy:
    return RecordedArmy(chance.choice(rules.stances).key, chance.randint(18, 36) * points.ONE)


def confirm(battle: Battle) -> None:
    """Everyone whose word is wanted gives it."""
    while (fight := reloaded(battle)).battle.status == Status.REPORTED:
        current = results(fight)[-1]
        awaited = yet_to_confirm(fight, current)[0]
        reporting.confirm_result(by=player_of(awaited), battle=battle, revision=current.revision)


def pick_other_spoils(battle: Battle, chance: Random) -> bool:
    """A winner who still may exchanges a fief for the next nearest. Returns whether any did."""
    fight = reloaded(battle)
    realm = realm_of(battle.campaign)
    for participant in fight.participants:
        offer = ExchangeOffer(fight, participant, realm)
        if not participant.steward and not offer.obstacle:
            returned, others = chance.choice(list(offer.alternatives.items()))
            winner = player_of(participant)
            exchange_spoils(by=winner, battle=battle, returned=returned, fief=others[0], version=offer.version)
            return True
    return False


def likely_report(rules: Ruleset, armies: Sequence[Fielded], chance: Random, fates: Sequence[Fate | None]) -> Report:
    """`fates` forces, by side, how its first warlord ends. The first side with a forced fate loses."""
    losing = [side for side in SIDES if fates[side]]
    sizes = [sum(sum(own.stands.values()) for own in armies if own.side == side) or 1 for side in SIDES]
    weight_of_a_draw = sum(sizes) // 6
    winner = other_side(losing[0]) if losing else chance.choices([*SIDES, None], [*sizes, weight_of_a_draw])[0]
    turns = chance.randint(4, 9)
    leaders = [[own.side for own in armies].index(side) for side in SIDES]
    objectives = _objectives(rules, winner, chance)

    def account(index: int, own: Fielded) -> Account:
        leads = index in leaders
        beaten = winner == other_side(own.side)
        likely = chance.choices(list(Fate), [4, 12, 3, 1] if beaten else [1, 0, 0, 0])[0]
        fate = (fates[own.side] if leads else None) or likely
        completed = turns if fate == Fate.FIELD else max(0, turns - chance.randint(1, 3))
        # Allies share what the enemy has to lose, so the one who leads them is given all the deeds.
        deeds = _deeds(rules, own, armies, 0.2 if beaten else 0.45, chance) | objectives[own.side] if leads else {}
        captor = leaders[other_side(own.side)] if fate.is_taken else None
        army = RecordedArmy(own.stance.key, own.points) if own.is_recorded else None
        return Account(fate, completed, deeds, captor, army)

    return Report(winner, turns, tuple(account(index, own) for index, own in enumerate(armies)))


def _objectives(rules: Ruleset, winner: int | None, chance: Random) -> list[dict[str, int]]:
    """By side. Each goes to one side at most, and more often to the winner."""
    won: list[dict[str, int]] = [{deed.key: 0 for deed in objectives_in(rules)} for _ in SIDES]
    for deed in objectives_in(rules):
        side = chance.choice(deed.sides)
        won[side][deed.key] = int(chance.random() < (0.8 if side == winner else 0.3))
    return won


def _deeds(rules: Ruleset, own: Fielded, armies: Sequence[Fielded], luck: float, chance: Random) -> dict[str, int]:
    most = bounds.limits(rules, own, armies) | {Counts.KILLED: 0, Counts.TALLY: 1}
    if own.is_recorded:
        most = {counts: min(limit, 2) for counts, limit in most.items()}
    done = {counts: sum(chance.random() < luck for _ in range(min(limit, 6))) for counts, limit in most.items()}
    done[Counts.AMBUSHES] = min(done[Counts.AMBUSHES], done[Counts.KNIGHT_UNITS] + done[Counts.OTHER_UNITS])
    return {deed.key: done.pop(deed.counts, 0) for deed in rules.tallied_deeds}


def spend(player: Viewer, chance: Random) -> None:
    """Take the next rank when he can, and now and then something smaller."""
    warlord = player.member().warlords.get(heads_line=True)
    purse = totals(warlord.seat_id).purse
    offers = [offer for offer in advancement.offers(player.campaign.rules, warlord.estate) if offer.price <= purse]
    rank = next((offer for offer in offers if offer.item == "rank"), None)
    if rank or (offers and chance.random() < 0.3):
        offer = rank or chance.choice(offers)
        editing.buy(by=player, warlord=warlord, item=offer.item, level=offer.level)
