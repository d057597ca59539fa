"""Whether the battles of an export are in states that play could have reached."""

from collections import Counter
from collections.abc import Iterator

from campaigns.models.battles import AT_TABLE, UNREVEALED, UNSETTLED, Status
from campaigns.queries.transfer.format import (
    BattleRow,
    Export,
    ParticipantRow,
    ProfileRow,
    ResultRow,
    RevealedRow,
    WarlordRow,
)
from campaigns.rules.results.report import MOST_ON_A_SIDE, SIDES
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.scenarios import with_objectives

_UNKNOWN_PROFILE = "has a motivation or a domain that its rules lack"


def battle_incoherences(export: Export) -> Iterator[str]:
    warlords = {row.number: row for row in export.warlords}
    house = next((seat.number for seat in export.seats if seat.is_house), None)
    rivals = {seat.number for seat in export.seats if seat.is_rival}
    for battle in export.battles:
        fighting = [warlords[side.warlord] for side in battle.sides]
        causes = [*_stage(battle), *_sides(battle), *_opponents(battle, fighting, house), *_results(battle)]
        causes += _stewards(battle, fighting, house, rivals)
        if battle.status in UNSETTLED and export.rounds[battle.round - 1].moment and not battle.is_pickup:
            causes.append("is unfinished, but its round has closed")
        if battle.rules_number:
            rules = export.rules_versions[battle.rules_number - 1].rules
            causes += _named_in(with_objectives(rules, battle.scenario, battle.attacker), battle)
        yield from (f"Battle {battle.number} {cause}." for cause in causes)
    fought = Counter(side.warlord for battle in export.battles for side in battle.sides)
    being_fought = [row for row in export.battles if row.status in AT_TABLE and not row.played_on]
    at_table = Counter(side.warlord for row in being_fought for side in row.sides)
    for row in export.warlords:
        if at_table[row.number] > 1:
            yield f"{row.name} is on the table in two battles at once."
        if row.seat == house and fought[row.number] != 1:
            yield f"{row.name} is a house warlord, and so must have exactly one battle."


def _stage(battle: BattleRow) -> Iterator[str]:
    status = battle.status
    revealed = battle.revealed_at is not None
    recorded = battle.played_on is not None
    armies = [row.recorded if recorded else row.revealed for row in battle.sides]
    if any((part is not None) != revealed for part in (battle.rules_number, *armies)):
        yield "is only partly revealed"
    has_other_kind = any(row.revealed if recorded else row.recorded for row in battle.sides)
    if has_other_kind or (recorded and not battle.results):
        yield "is only partly a recorded game"
    if battle.is_pickup and not battle.is_challenge:
        yield "is a pickup game, so it must have begun as a challenge"
    if not _status_fits(battle):
        yield f"cannot be “{status.label}” with the dates and the moment that it has"


def _status_fits(battle: BattleRow) -> bool:
    status = battle.status
    revealed = battle.revealed_at is not None
    impossible = UNREVEALED if revealed else (*AT_TABLE, Status.CONFIRMED)
    if status in impossible or (battle.settled_at is None) != (status in UNSETTLED):
        return False
    if status == Status.CHALLENGE and not battle.is_challenge:
        return False
    if battle.moment:
        return revealed and status in (Status.CONFIRMED, Status.VOID)
    return status != Status.CONFIRMED


def _sides(battle: BattleRow) -> Iterator[str]:
    lineup = battle.lineup
    sides = [row.side for row in lineup]
    sizes = [sides.count(side) for side in SIDES]
    if sum(sizes) < len(lineup):
        yield "must say which side each of its warlords is on"
    elif not all(1 <= size <= MOST_ON_A_SIDE for size in sizes):
        yield f"must have 1 to {MOST_ON_A_SIDE} warlords on each side"
    elif any(sides[: sizes[0]]):
        yield "must list the warlords of side 0 before those of side 1"
    awaits_answer = not all(row.has_accepted for row in lineup)
    if battle.status in UNSETTLED and awaits_answer != (battle.status == Status.CHALLENGE):
        yield "must await someone’s answer while it is a challenge, and no one’s afterwards"


def _opponents(battle: BattleRow, fighting: list[WarlordRow], house: int | None) -> Iterator[str]:
    seats = [row.seat for row in fighting]
    if len(set(seats)) < len(seats):
        yield "has the same player in it twice"
    if house in seats and seats[1:] != [house]:
        yield "can have a house warlord only as the second of a duel"
    if battle.status in UNSETTLED and any(row.fell_in for row in fighting):
        yield "is unfinished, but one of its warlords is dead"


def _stewards(battle: BattleRow, fighting: list[WarlordRow], house: int | None, rivals: set[int]) -> Iterator[str]:
    """A rival has one at the table, and none in a game that the site settles by itself."""
    stewarded = {warlord.seat for row, warlord in zip(battle.sides, fighting, strict=True) if row.steward}
    if stewarded - rivals != {warlord.seat for warlord in fighting} & {house}:
        yield "must say who moves the figures for a house warlord, and for no other"


def _results(battle: BattleRow) -> Iterator[str]:
    results = battle.results
    is_numbered = [row.revision for row in results] == list(range(1, len(results) + 1))
    if not is_numbered or any(row.current for row in results[:-1]):
        yield "must have its results numbered from 1, with none but the last current"
    if results and (battle.revealed_at is None or battle.status == Status.REVEALED):
        yield "has a result too early"
    elif results and battle.status in AT_TABLE and results[-1].side is None:
        yield "awaits the confirmation of a report that neither side made"
    for result in results:
        yield from _report(result, battle.lineup)


def _report(result: ResultRow, lineup: list[ParticipantRow]) -> Iterator[str]:
    accounts = result.data.sides
    if len(accounts) != len(lineup):
        yield f"has {len(lineup)} warlords, but its result {result.revision} tells of {len(accounts)}"
        return
    if result.side is not None and result.side >= len(lineup):
        yield "has a report from a warlord who is not in it"
    for own, account in zip(lineup, accounts, strict=True):
        enemies = [index for index, other in enumerate(lineup) if other.side != own.side]
        if account.captor not in (None, *enemies):
            yield "credits a capture or a death to one who is not an enemy in it"
        elif account.captor is not None and not account.fate.is_taken:
            yield "names a captor for a warlord who was neither captured nor killed"


def _named_in(rules: Ruleset, battle: BattleRow) -> Iterator[str]:
    claimed = {key for row in battle.results for account in row.data.sides for key in account.deeds}
    if not claimed <= {deed.key for deed in rules.tallied_deeds}:
        yield "counts a deed that its rules lack"
    for side in battle.sides:
        if side.revealed:
            yield from _army(rules, side.revealed)
        if side.recorded and not _knows(rules, side.recorded.profile):
            yield _UNKNOWN_PROFILE
    told = [account.army for row in battle.results for account in row.data.sides]
    if any((army is None) != (battle.played_on is None) for army in told):
        yield "must give an army in each of its results if it is a recorded game, and in none otherwise"
    stances = {army.stance for army in (*told, *(side.recorded for side in battle.sides)) if army}
    if not stances <= {stance.key for stance in rules.stances}:
        yield "has a stance that its rules lack"


def _knows(rules: Ruleset, profile: ProfileRow) -> bool:
    has_domain = any(domain.key == profile.domain for domain in rules.domains)
    return has_domain and any(motivation.key == profile.motivation for motivation in rules.motivations)


def _army(rules: Ruleset, side: RevealedRow) -> Iterator[str]:
    troop_keys = {*side.army.stands, *side.army.dismounted, *(row.troop for row in side.ambushes)}
    if not _knows(rules, side.profile):
        yield _UNKNOWN_PROFILE
    elif not troop_keys <= {None, *rules.domain(side.profile.domain).by_key}:
        yield "has troops that their domain lacks"
    if not side.opened.startswith("orders|"):
        yield "has opened orders that are not orders"
    for row in side.ambushes:
        troops = (row.troop, row.stands, row.salt)
        place = (row.cover, row.place_salt)
        has_whole_place = all((*place, row.troop, row.place_fingerprint))
        if any(troops) != all(troops) or any((*place, row.place)) != has_whole_place:
            yield "has an ambush that is only partly opened"
