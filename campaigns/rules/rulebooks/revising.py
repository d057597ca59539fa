"""Making a new ruleset out of an old one and a change."""

import re
from collections.abc import Iterable
from typing import Literal

from campaigns.rules import points
from campaigns.rules.orders.domain import PERSONALITIES, Domain
from campaigns.rules.refusal import refusal
from campaigns.rules.rulebooks.keys import give_keys, new_key
from campaigns.rules.rulebooks.origins import as_shipped
from campaigns.rules.rulebooks.pricing import Priced, conversion_remarks, converted
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.section_types import Document
from campaigns.rules.rulebooks.tournament import points_per_ap, rescale_stances
from campaigns.rules.rulebooks.validation import validated
from campaigns.rules.words import folded, listed

Taking = Literal["all", "rules", "domains"]
# Version 0.1.0 gave these keys to all names with no Latin letter, so sharing one means nothing.
_NAMELESS_KEY = re.compile(r"item(-\d+)?")


def bring_into_step(rules: Ruleset, document: Document) -> None:
    """Change what depends on an edited section: the deeds' values, the deeds that fates pay, and the stances' scale."""
    keys = [motivation["key"] for motivation in document["motivations"]]
    for deed in document["deeds"]:
        # A new motivation starts with the first one's values.
        first_value = next(iter(deed["values"].values()))
        deed["values"] = {key: deed["values"].get(key, first_value) for key in keys}
    for fate, key in document["fates"].items():
        if not any(deed["key"] == key and deed["counts"] == fate for deed in document["deeds"]):
            document["fates"][fate] = ""
    if rules.event:
        new_scale = points.parse(str(document["event"]["points_per_ap"]))
        rescale_stances(document, rules.event.points_per_ap, new_scale)


def _with_only(rules: Ruleset, domains: Iterable[Domain]) -> Ruleset:
    return validated(Ruleset, rules.model_dump(mode="json", exclude={"domains"}) | {"domains": tuple(domains)})


def with_domains(rules: Ruleset, domains: Iterable[Domain]) -> Ruleset:
    """Each replaces the domain of its key, or is added."""
    return _with_only(rules, {domain.key: domain for domain in (*rules.domains, *domains)}.values())


def without_domain(rules: Ruleset, key: str) -> Ruleset:
    return _with_only(rules, (domain for domain in rules.domains if domain.key != key))


def free_domain_key(rules: Ruleset, name: str) -> str:
    return new_key(name, {domain.key for domain in rules.domains})


def with_retired(rules: Ruleset, key: str, *, retired: bool) -> Ruleset:
    return with_domains(rules, [rules.domain(key).model_copy(update={"retired": retired})])


def blank_domain(rules: Ruleset) -> Document:
    """What a new domain starts with: the usual personalities, and no name."""
    usual = as_shipped(rules).domains[0].model_dump(mode="json")
    personalities = [troop for troop in usual["troops"] if troop["kind"] in PERSONALITIES]
    return usual | {"name": "", "description": "", "troops": personalities}


def as_replacement(imported: Domain, old: Domain) -> Document:
    """An imported list in the place of a domain. A troop type of the same name keeps its key, and so its rosters."""
    keys = {folded(troop.name): troop.key for troop in old.troops}
    troops = [troop.model_dump(mode="json") | {"key": keys.get(folded(troop.name))} for troop in imported.troops]
    give_keys(troops, old.by_key)
    limits = imported.model_dump(mode="json", include={"personalities", "terrain", "special_rules"})
    return old.model_dump(mode="json") | limits | {"troops": troops}


def taken_from(rules: Ruleset, source: Ruleset | Priced, taking: Taking) -> tuple[Ruleset, list[str]]:
    """The new rules, and remarks on whatever was not taken just as it stood."""
    if isinstance(source, Priced):
        return _adding(rules, [source]) if taking == "domains" else _replacing(rules, source)
    if taking == "domains":
        return _adding(rules, [Priced(domain, points_per_ap(source)) for domain in source.domains])
    if taking == "all":
        return source, []
    if points_per_ap(source) != points_per_ap(rules):
        message = f"Those rules count in {source.unit} and these in {rules.unit}, at another scale, so they do not mix."
        raise refusal("other-points", message)
    return _with_only(source, rules.domains), []


def _adding(rules: Ruleset, offered: list[Priced]) -> tuple[Ruleset, list[str]]:
    """The campaign's own domains stay just as they are."""
    names = {folded(domain.name) for domain in rules.domains}
    keys = {domain.key for domain in rules.domains}
    present = [priced.domain.name for priced in offered if folded(priced.domain.name) in names]
    already_here = f"Already here, and left unchanged: {listed(present)}."
    remarks = [already_here] if present else []
    added = []
    for priced in offered:
        if priced.domain.name not in present:
            domain = converted(rules, priced)
            key = new_key(domain.name, keys) if domain.key in keys else domain.key
            keys.add(key)
            added.append(domain.model_copy(update={"key": key}))
            remarks += conversion_remarks(rules, priced)
    if present and not added:
        raise refusal("no-change", f"There is nothing to add. {already_here} To replace one, upload its own file.")
    return with_domains(rules, added), remarks


def _replacing(rules: Ruleset, priced: Priced) -> tuple[Ruleset, list[str]]:
    """A domain's own file replaces the domain of its key, which stays retired if it was."""
    old = next((domain for domain in rules.domains if domain.key == priced.domain.key), None)
    if old is None or (_NAMELESS_KEY.fullmatch(old.key) and folded(old.name) != folded(priced.domain.name)):
        return _adding(rules, [priced])
    domain = converted(rules, priced)
    kept = domain.model_copy(update={"retired": old.retired or domain.retired})
    remarks = [f"This replaces {old.name}, which has the same key.", *conversion_remarks(rules, priced)]
    return with_domains(rules, [kept]), remarks
