"""The bounds that the armies put on a report."""

from collections import Counter
from collections.abc import Iterator, Sequence

from campaigns.rules.orders import army
from campaigns.rules.orders.domain import Kind
from campaigns.rules.refusal import Problem
from campaigns.rules.results.report import MOST_OF_A_DEED, MOST_TURNS, SIDES, Account, Fate, Fielded, Report
from campaigns.rules.rulebooks.ruleset import Counts, Deed, Ruleset
from campaigns.rules.scenarios import ObjectiveDeed, objectives_in
from campaigns.rules.words import counted, listed

# A recorded game has no army lists, so its bound only catches a slip of the finger.
MOST_OF_A_KIND_RECORDED = 30
# The deeds that the enemy's armies bound: why, and what one and several of them are called.
_BOUNDED_BY_ENEMY = {
    Counts.KNIGHT_UNITS: ("{enemy} brought at most {limit}", "body of knights", "bodies of knights"),
    Counts.OTHER_UNITS: ("{enemy} brought at most {limit}", "other unit", "other units"),
    Counts.CAMPS: ("{enemy} had {limit}", "camp", "camps"),
}


def limits(rules: Ruleset, own: Fielded, armies: Sequence[Fielded]) -> dict[Counts, int]:
    """The most of each kind of deed that `own` can claim. Captured and killed share their limit."""
    if own.is_recorded:
        return dict.fromkeys(Counts, MOST_OF_A_KIND_RECORDED) | {Counts.TALLY: MOST_OF_A_DEED}
    most = _exposed(rules, own.enemies_in(armies))
    return most | {Counts.AMBUSHES: own.sprung, Counts.TALLY: MOST_OF_A_DEED}


def most_of(rules: Ruleset, own: Fielded, armies: Sequence[Fielded], deed: Deed) -> int:
    """How often `own` can do a deed. One with no limit, such as winning, is done at most once."""
    if isinstance(deed, ObjectiveDeed):
        return int(own.side in deed.sides)
    return limits(rules, own, armies).get(deed.counts, 1)


def _exposed(rules: Ruleset, enemies: Sequence[Fielded]) -> dict[Counts, int]:
    """What these armies have to lose."""
    most = dict.fromkeys((Counts.KNIGHT_UNITS, Counts.OTHER_UNITS, Counts.CAPTURED, Counts.KILLED, Counts.CAMPS), 0)
    for enemy in enemies:
        for troop in enemy.domain.troops:
            stands = enemy.stands.get(troop.key, 0)
            if troop.is_combatant:
                counts = Counts.KNIGHT_UNITS if troop.kind == Kind.KNIGHTS else Counts.OTHER_UNITS
                most[counts] += army.most_units(rules, stands)
            elif troop.kind in (Kind.WARLORD, Kind.LEADER):
                most[Counts.CAMPS] += stands
        besides_warlord = army.personalities(enemy.domain, enemy.stands) - 1
        most[Counts.CAPTURED] += besides_warlord
        most[Counts.KILLED] += besides_warlord
    return most


def ambushes_claimed(rules: Ruleset, account: Account) -> int:
    return _claims(rules, account)[Counts.AMBUSHES]


def _claims(rules: Ruleset, account: Account) -> Counter[Counts]:
    claimed: Counter[Counts] = Counter()
    for deed in rules.tallied_deeds:
        claimed[deed.counts] += max(account.deeds.get(deed.key, 0), 0)
    return claimed


def problems(rules: Ruleset, armies: Sequence[Fielded], report: Report) -> list[Problem]:
    found = []
    if report.winner is not None and report.winner not in SIDES:
        found.append(Problem("unknown-winner", "The winner must be one of the two sides, or neither."))
    if not 1 <= report.turns <= MOST_TURNS:
        found.append(Problem("turns-played", f"A battle lasts from 1 to {MOST_TURNS} turns."))
    for side in SIDES:
        found += _side_problems(rules, armies, report, side)
    return [*found, *_wrong_captors(armies, report), *_wrong_objectives(rules, armies, report)]


def _side_problems(rules: Ruleset, armies: Sequence[Fielded], report: Report, side: int) -> Iterator[Problem]:
    allies = [(own, account) for own, account in zip(armies, report.accounts, strict=True) if own.side == side]
    claimed: Counter[Counts] = Counter()
    for own, account in allies:
        yield from _wrong_turns(own, account, report.turns)
        yield from _unknown_deeds(rules, account)
        yield from _wrong_army(rules, own, account)
        claimed += _claims(rules, account)
    enemies = [enemy for enemy in armies if enemy.side != side]
    if not any(enemy.is_recorded for enemy in enemies):
        yield from _more_than_enemies_had(rules, [own.name for own, _ in allies], enemies, claimed)
    for own, account in allies:
        claims = _claims(rules, account)
        yield from _past_belief(own, claims) if own.is_recorded else _unsprung(own, claims)
        yield from _more_than_he_could(rules, own, claims)


def _wrong_army(rules: Ruleset, own: Fielded, account: Account) -> Iterator[Problem]:
    stances = {stance.key for stance in rules.stances}
    if account.army and not own.is_recorded:
        yield Problem("army-revealed", f"The stance and army of {own.name} were revealed, so no report changes them.")
    elif own.is_recorded and not (account.army and account.army.stance in stances):
        yield Problem("no-stance", f"A recorded game must give one of the rules’ stances for {own.name}.")


def _past_belief(own: Fielded, claimed: Counter[Counts]) -> Iterator[Problem]:
    most = max((count for counts, count in claimed.items() if counts != Counts.TALLY), default=0)
    if most > MOST_OF_A_KIND_RECORDED:
        message = f"{own.name} claims {most} deeds of one kind, but the limit is {MOST_OF_A_KIND_RECORDED}."
        yield Problem("too-many-recorded", message, {"claimed": most, "limit": MOST_OF_A_KIND_RECORDED})


def _wrong_turns(own: Fielded, account: Account, played: int) -> Iterator[Problem]:
    figures = {"completed": account.turns, "played": played}
    if not 0 <= account.turns <= played:
        message = f"{own.name} cannot have completed {counted(account.turns, 'turn')}: the battle lasted {played}."
        yield Problem("turns-completed", message, figures)
    elif account.fate == Fate.FIELD and account.turns != played:
        message = f"{own.name} was on the field at the end, and so completed all {played} turns, not {account.turns}."
        yield Problem("turns-on-field", message, figures)


def _unknown_deeds(rules: Ruleset, account: Account) -> Iterator[Problem]:
    known = {deed.key for deed in rules.tallied_deeds}
    for key, count in account.deeds.items():
        if key not in known or count < 0:
            yield Problem("unknown-deed", f"These rules cannot count {count} of the deed “{key}”.", {"deed": key})


def _more_than_enemies_had(
    rules: Ruleset, allies: Sequence[str], enemies: Sequence[Fielded], claimed: Counter[Counts]
) -> Iterator[Problem]:
    """A side's deeds, added together, are bounded by the other side's armies added together."""
    most = _exposed(rules, enemies)
    they_claim = f"{allies[0]} claims" if len(allies) == 1 else f"{listed(allies)} together claim"
    enemy = listed(each.name for each in enemies)
    for counts, (reason, one, several) in _BOUNDED_BY_ENEMY.items():
        if claimed[counts] > most[counts]:
            why = reason.format(enemy=enemy, limit=most[counts])
            message = f"{they_claim} {counted(claimed[counts], one, several)}, but {why}."
            yield Problem(f"too-many-{counts}", message, {"claimed": claimed[counts], "limit": most[counts]})
    taken = claimed[Counts.CAPTURED] + claimed[Counts.KILLED]
    limit = most[Counts.CAPTURED]
    if taken > limit:
        warlords = "the warlord" if len(enemies) == 1 else "the warlords"
        message = (
            f"{they_claim} {counted(taken, 'personality', 'personalities')}, but {enemy} brought {limit} "
            f"besides {warlords}. Enter a warlord’s own capture or death under Fate."
        )
        yield Problem("too-many-personalities", message, {"claimed": taken, "limit": limit})


def _claims_ambushes(own: Fielded, ambushes: int) -> str:
    return f"{own.name} claims {counted(ambushes, 'ambush', 'ambushes')}"


def _unsprung(own: Fielded, claimed: Counter[Counts]) -> Iterator[Problem]:
    ambushes = claimed[Counts.AMBUSHES]
    if ambushes > own.sprung:
        claims = _claims_ambushes(own, ambushes)
        message = f"{claims}, but can count {own.sprung}: each must have been laid and sprung."
        yield Problem(f"too-many-{Counts.AMBUSHES}", message, {"claimed": ambushes, "limit": own.sprung})


def _more_than_he_could(rules: Ruleset, own: Fielded, claimed: Counter[Counts]) -> Iterator[Problem]:
    ambushes = claimed[Counts.AMBUSHES]
    if (others := claimed[Counts.TALLY]) > MOST_OF_A_DEED:
        message = f"{own.name} claims {others} such deeds, but the limit is {MOST_OF_A_DEED}."
        yield Problem(f"too-many-{Counts.TALLY}", message, {"claimed": others, "limit": MOST_OF_A_DEED})
    defeated = claimed[Counts.KNIGHT_UNITS] + claimed[Counts.OTHER_UNITS]
    counts_units = any(deed.counts in (Counts.KNIGHT_UNITS, Counts.OTHER_UNITS) for deed in rules.tallied_deeds)
    if counts_units and ambushes > defeated:
        victims = counted(defeated, "unit")
        message = f"{_claims_ambushes(own, ambushes)} that defeated a unit, but defeated {victims} in all."
        yield Problem("ambush-without-victim", message, {"limit": defeated})


def _wrong_captors(armies: Sequence[Fielded], report: Report) -> Iterator[Problem]:
    for index, own in enumerate(armies):
        captor = report.captor_of(index)
        enemies = [position for position, other in enumerate(armies) if other.side != own.side]
        if captor is not None and captor not in enemies:
            yield Problem("unknown-captor", f"Only an enemy can have captured or killed {own.name}.")


def _wrong_objectives(rules: Ruleset, armies: Sequence[Fielded], report: Report) -> Iterator[Problem]:
    """An objective is won once, by one warlord of a side that may win it."""
    for objective in objectives_in(rules):
        counts = [account.deeds.get(objective.key, 0) for account in report.accounts]
        claimants = [own for own, count in zip(armies, counts, strict=True) if count > 0]
        if barred := [own.name for own in claimants if own.side not in objective.sides]:
            message = f"“{objective.name}” is the other side’s objective, so {listed(barred)} cannot win it."
            yield Problem("objective-of-other-side", message)
        elif sum(counts) > 1:
            who = listed(own.name for own in claimants)
            message = f"“{objective.name}” is won only once, by one warlord. It is claimed more often, for {who}."
            yield Problem("objective-won-twice", message)
