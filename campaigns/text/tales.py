"""A battle told in a few sentences, from its facts alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from campaigns.rules.results.honor import Award, award
from campaigns.rules.results.report import Account, Fate, Fielded, Report
from campaigns.rules.rulebooks.ruleset import Counts, Ruleset
from campaigns.rules.scenarios import ObjectiveDeed
from campaigns.rules.warlords.pronouns import THEY, Pronouns
from campaigns.rules.words import a, listed, spelled

_FEATS = {
    Counts.AMBUSHES: ("sprang", "ambush", "ambushes"),
    Counts.CAMPS: ("sacked", "camp", "camps"),
    Counts.CAPTURED: ("captured", "person of note", "people of note"),
    Counts.KILLED: ("slew", "person of note", "people of note"),
}


class Figure(NamedTuple):
    """How a tale speaks of a warlord. `rank` is the one held in that battle, and is empty in a tournament."""

    pronouns: Pronouns
    rank: str

    @classmethod
    def of(cls, rules: Ruleset, pronouns: Pronouns, rank: int) -> Self:
        return cls(pronouns, rules.rank_name(rank))

    def called(self, name: str) -> str:
        """What begins a second sentence: `The Baroness`, or `She`. “They” would be taken for both sides."""
        if self.rank:
            return f"The {self.pronouns.title(self.rank)}"
        return name if self.pronouns == THEY else self.pronouns.they.capitalize()


def tell(rules: Ruleset, armies: Sequence[Fielded], report: Report, index: int, figure: Figure) -> str:
    """The battle as it went for one warlord."""
    own = armies[index]
    victims = [_victim(armies[taken], report.accounts[taken]) for taken in report.taken_by(index)]
    doings = _doings(rules, armies, report, index, figure.pronouns, award(rules, armies, report, index), victims)
    return f"{_opening(rules, own, armies, report, figure.pronouns)} {figure.called(own.name)} {doings}."


def tell_whole(
    rules: Ruleset, armies: Sequence[Fielded], report: Report, figures: Sequence[Figure], awards: Sequence[Award]
) -> list[str]:
    """The battle as it went for everyone: a paragraph for each side, with the winners first."""
    first, *others = sorted(range(len(armies)), key=lambda index: (armies[index].side != (report.winner or 0), index))
    leader = armies[first]
    sentences = {leader.side: [_opening(rules, leader, armies, report, figures[first].pronouns)]}
    for index in (first, *others):
        army = armies[index]
        subject = figures[index].called(army.name) if index == first else army.name
        doings = _doings(rules, armies, report, index, figures[index].pronouns, awards[index])
        sentences.setdefault(army.side, []).append(f"{subject} {doings}.")
    return [" ".join(of_side) for of_side in sentences.values()]


def _opening(rules: Ruleset, own: Fielded, armies: Sequence[Fielded], report: Report, pronouns: Pronouns) -> str:
    return f"{meeting(rules, own, armies)}, and {_ending(own, armies, report, pronouns)}."


def _doings(
    rules: Ruleset,
    armies: Sequence[Fielded],
    report: Report,
    index: int,
    pronouns: Pronouns,
    earned: Award,
    victims: Sequence[str] = (),
) -> str:
    """What one warlord did and how it ended, with no subject and no full stop."""
    account = report.accounts[index]
    feats = [*_feats(rules, account), *victims]
    captor = report.captor_of(index)
    # In a duel the captor goes without saying.
    captor_name = armies[captor].name if captor is not None and len(armies) > 2 else ""
    fate = _fate(account, earned, captor_name, pronouns.their)
    if feats and account.fate != Fate.FIELD:
        return f"{listed(feats)}, then {fate}"
    return listed([*feats, fate])


def meeting(rules: Ruleset, own: Fielded, armies: Sequence[Fielded]) -> str:
    """Who brought what, with no full stop."""
    theirs = (f"{enemy.name}’s {enemy.stance.noun}{_size(rules, enemy)}" for enemy in own.enemies_in(armies))
    allies = [army.name for army in armies if army.side == own.side and army is not own]
    beside = f", beside {listed(allies)}," if allies else ""
    return f"{own.name} led {a(own.stance.noun)}{_size(rules, own)}{beside} against {listed(theirs)}"


def _size(rules: Ruleset, army: Fielded) -> str:
    return f" of {rules.amount(army.cost)}" if army.is_size_known else ""


def _some(count: int, noun: str, plural: str = "") -> str:
    return a(noun) if count == 1 else spelled(count, noun, plural)


def _ending(own: Fielded, armies: Sequence[Fielded], report: Report, pronouns: Pronouns) -> str:
    turns = spelled(report.turns, "turn")
    is_duel = len(armies) == 2
    has_allies = sum(army.side == own.side for army in armies) > 1
    if report.winner is None:
        return f"after {turns} {'neither' if is_duel else 'neither side'} had the better of it"
    if report.winner != own.side:
        return f"was beaten in {turns}"
    if own.is_outnumbered_in(armies):
        return f"won the day in {turns}, though {'their' if has_allies else pronouns.their} army was the smaller"
    return f"won the day in {turns}"


def _feats(rules: Ruleset, account: Account) -> Iterator[str]:
    deeds = [deed for deed in rules.deeds if account.deeds.get(deed.key) and deed.is_tallied]
    if not deeds:
        return
    done: Counter[Counts] = Counter()
    for deed in deeds:
        done[deed.counts] += account.deeds[deed.key]
    knights = done[Counts.KNIGHT_UNITS]
    others = done[Counts.OTHER_UNITS]
    if knights:
        yield f"broke {_some(knights, 'body of knights', 'bodies of knights')}"
    if others:
        yield f"routed {spelled(others, 'other unit' if knights else 'unit')}"
    for counts, (verb, noun, plural) in _FEATS.items():
        if done[counts]:
            yield f"{verb} {_some(done[counts], noun, plural)}"
    for deed in deeds:
        times = account.deeds[deed.key]
        if isinstance(deed, ObjectiveDeed):
            yield f"won the objective “{deed.name}”"
        elif deed.counts == Counts.TALLY:
            how_often = f" {spelled(times, 'time')}" if times > 1 else ""
            yield f"did the deed “{deed.name}”{how_often}"


def _victim(enemy: Fielded, account: Account) -> str:
    if account.fate == Fate.CAPTURED:
        return f"took {enemy.name} prisoner"
    return f"left {enemy.name} dead on the field"


def _fate(account: Account, earned: Award, captor: str, their: str) -> str:
    when = f"after {spelled(account.turns, 'turn')}" if account.turns else "in the first turn"
    fate = {
        Fate.FIELD: "was left in command of the field" if earned.by_possession else f"stood {their} ground to the end",
        Fate.WITHDREW: f"withdrew {when}",
        Fate.CAPTURED: f"was taken prisoner by {captor} {when}" if captor else f"was taken prisoner {when}",
        Fate.KILLED: f"fell fighting {captor} {when}" if captor else f"fell fighting {when}",
    }[account.fate]
    if not earned.held:
        return f"{fate}, short of the {spelled(earned.hold, 'turn')} needed to hold, which halved {their} honor"
    return fate if account.fate == Fate.FIELD else f"{fate}, having held long enough"
