"""Giving a campaign of the first release the values that a new one starts with, where its organizer has set none."""

from campaigns.rules.refusal import Problem
from campaigns.rules.rulebooks.first_release import FIRST_VALUES, Place, as_first_released, present_values, with_values
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.shipped import shipped_rules


def with_newer_values(rules: Ruleset) -> Ruleset:
    newer = present_values(shipped_rules())
    return with_values(rules, {place: newer[place] for place in _to_replace(rules)})


def nothing_newer(rules: Ruleset) -> Problem | None:
    return None if _to_replace(rules) else Problem("no-change", "These rules have no newer values to take.")


def left_alone(rules: Ruleset) -> list[str]:
    """What the organizer is told of the values that stay because he has set them."""
    newer = present_values(shipped_rules())
    own = [place for place, value in present_values(rules).items() if value not in (FIRST_VALUES[place], newer[place])]
    remarks = [f"You have set {_in_words(rules, place)} yourself, so it stays." for place in own]
    if _has_changed_winning(rules):
        remarks.append("You have changed the deed of winning, so no stance is given a victory in its place.")
    return remarks


def _to_replace(rules: Ruleset) -> list[Place]:
    """A stance's victory would override the deed of winning, so none is given where that deed has been changed."""
    return [place for place in as_first_released(rules) if place.path != "victory" or not _has_changed_winning(rules)]


def _has_changed_winning(rules: Ruleset) -> bool:
    return _winning_values(rules) != _winning_values(shipped_rules())


def _winning_values(rules: Ruleset) -> set[int]:
    deed = rules.deed_of_winning
    return set(deed.values.values()) if deed else set()


def _in_words(rules: Ruleset, place: Place) -> str:
    if place.rows == "stances":
        return f"the victory of {rules.stance(place.key).name}"
    if place.rows == "motivations":
        return f"the description of {rules.motivation(place.key).name}"
    if place.rows == "deeds":
        deed = next(deed for deed in rules.deeds if deed.key == place.key)
        return f"what “{deed.name}” earns for {rules.motivation('heroic').name}"
    return "the most honor against the odds"
