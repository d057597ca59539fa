"""Playing a battle as two sensible players might."""

from collections.abc import Sequence
from random import Random

from campaigns.access import Viewer
from campaigns.actions.orders import commands
from campaigns.actions.results import reporting
from campaigns.actions.warlords import editing
from campaigns.models import Battle, Participant
from campaigns.queries.battles.fights import Fight, fights
from campaigns.queries.ledger.events import totals
from campaigns.queries.orders.envelopes import own_envelope
from campaigns.queries.table_mode.ambushes import ambushes_seen
from campaigns.rules.orders import fill
from campaigns.rules.results import bounds
from campaigns.rules.results.report import Account, Fate, Fielded, Report
from campaigns.rules.rulebooks.ruleset import Counts, Ruleset
from campaigns.rules.warlords import advancement


def reloaded(battle: Battle) -> Fight:
    battle.campaign.refresh_from_db()
    return fights(battle.campaign, pk=battle.pk)[0]


def player_of(participant: Participant) -> Viewer:
    seat = participant.steward or participant.seat
    return Viewer(participant.battle.campaign, seat.user, seat)


def give_orders(battle: Battle, index: int, chance: Random) -> None:
    participant = reloaded(battle).participants[index]
    commands.roll_levy(by=player_of(participant), participant=participant)
    fight = reloaded(battle)
    envelope = own_envelope(player_of(participant), fight, fight.participants[index])
    assert envelope
    chosen = fill.house_orders(envelope.muster, chance)
    commands.seal_orders(by=player_of(participant), participant=participant, orders=chosen, version=envelope.version)


def report(battle: Battle, chance: Random, fates: Sequence[Fate | None] = (None, None)) -> None:
    """The first participant reports a likely result, springing his ambushes. `fates` forces how each warlord ends."""
    fight = reloaded(battle)
    reporter = player_of(fight.participants[0])
    springs = [(0, ambush.number) for ambush in ambushes_seen(reporter, fight) if ambush.owner == 0]
    made = likely_report(fight.rules, fight.fielded([len(springs), 0]), chance, fates)
    reporting.report_result(by=reporter, battle=battle, report=made, revision=0, springs=springs)


def confirm(battle: Battle) -> None:
    reporting.confirm_result(by=player_of(reloaded(battle).participants[1]), battle=battle, revision=1)


def likely_report(rules: Ruleset, armies: Sequence[Fielded], chance: Random, fates: Sequence[Fate | None]) -> Report:
    forced = [index for index, fate in enumerate(fates) if fate]
    sizes = [sum(own.stands.values()) for own in armies]
    winner = 1 - forced[0] if forced else chance.choices([0, 1, None], [*sizes, sum(sizes) // 6])[0]
    turns = chance.randint(4, 9)

    def account(index: int) -> Account:
        beaten = winner == 1 - index
        likely = chance.choices(list(Fate), [4, 12, 3, 1] if beaten else [1, 0, 0, 0])[0]
        fate = fates[index] or likely
        completed = turns if fate == Fate.FIELD else max(0, turns - chance.randint(1, 3))
        return Account(fate, completed, _deeds(rules, armies[index], armies, 0.2 if beaten else 0.45, chance))

    return Report(winner, turns, (account(0), account(1)))


def _deeds(rules: Ruleset, own: Fielded, armies: Sequence[Fielded], luck: float, chance: Random) -> dict[str, int]:
    most = bounds.limits(rules, own, armies) | {Counts.KILLED: 0, Counts.TALLY: 1}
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
