"""Raising a solo player's rivals, and choosing their domains."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.orders.mustering import battle_mustered_for
from campaigns.actions.realm.drawing import any_seed, generated
from campaigns.actions.realm.founding import found_realm
from campaigns.actions.references import warlord_ref, warlord_refs
from campaigns.actions.transaction import Act, next_number, writing
from campaigns.actions.warlords.editing import require_open
from campaigns.actions.warlords.house import RivalName, rival_names
from campaigns.actions.warlords.succession import free_arms, free_name, raise_warlord
from campaigns.models import Seat, Warlord
from campaigns.queries.realm.events import realm_of
from campaigns.queries.solo import obstacles
from campaigns.queries.solo.contest import Contest
from campaigns.rules.realm.geography import FIEFS_PER_PLAYER, Geography
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.solo.rivals import REALM_PLAYERS, USUAL_RIVALS
from campaigns.rules.words import folded
from campaigns.text.events.solo import RivalsRose
from campaigns.text.events.warlords import Allegiance, WarlordChanged

_FAMILIES = ("Beaumont", "Clare", "Courcy", "Ferrers", "Lacy", "Mandeville", "Mortimer", "Mowbray", "Tosny", "Vere")


class SoloRealm(NamedTuple):
    seed: int
    geography: Geography


def new_realm() -> SoloRealm:
    """This is slow, so call it before taking a lock."""
    seed = any_seed()
    return SoloRealm(seed, generated(seed, REALM_PLAYERS))


def add_rivals(*, by: Viewer) -> None:
    """For a solo campaign that has only had house warlords. The rivals come from the domains that he has faced."""
    refuse_if(obstacles.to_raise_rivals(Contest(by.campaign)))
    realm = new_realm()
    with writing(by, organizer=True) as act:
        refuse_if(obstacles.to_raise_rivals(Contest(act.campaign)))
        known = set(act.campaign.warlords.values_list("domain", flat=True))
        domains = [domain.key for domain in act.campaign.rules.open_domains]
        raise_rivals(act, realm, [key for key in domains if key in known] or domains, USUAL_RIVALS)


def raise_rivals(act: Act, realm: SoloRealm, domains: Sequence[str], count: int) -> None:
    """They differ in domain and motivation as far as they can. A map that has room for them is kept."""
    if not domains:
        raise refusal("no-domain", "There is no army list for your rivals. Add one on the Rules page.")
    chance = ambient.chance()
    rules = act.campaign.rules
    taken = {folded(name) for name in act.campaign.seats.values_list("name", flat=True)}
    families = [name for family in _FAMILIES if folded(name := f"House of {family}") not in taken]
    motivations = cycle(chance.sample(rules.motivations, len(rules.motivations)))
    homelands = cycle(chance.sample(domains, len(domains)))
    rivals = [
        _raise_rival(act, name, family, next(motivations).key, next(homelands))
        for name, family in zip(rival_names(count), chance.sample(families, count), strict=True)
    ]
    drawn = realm_of(act.campaign)
    if not drawn or len(drawn.geography.fiefs) < (REALM_PLAYERS - 1) * FIEFS_PER_PLAYER:
        found_realm(act, realm.geography, seed=realm.seed)
    act.record(RivalsRose(rivals=warlord_refs(rivals)))


def _raise_rival(act: Act, called: RivalName, family: str, motivation: str, domain: str) -> Warlord:
    require_open(act, motivation, domain)
    seat = Seat.objects.create(campaign=act.campaign, number=next_number(act, "seats"), name=family, is_rival=True)
    warlord = Warlord(
        seat=seat,
        name=free_name(act, called.name),
        pronoun=called.pronoun,
        motivation=motivation,
        domain=domain,
        arms=free_arms(act),
        rank=act.campaign.rules.start_rank,
    )
    raise_warlord(act, warlord)
    return warlord


def change_domains(*, by: Viewer, domains: Mapping[int, str], version: str) -> None:
    """`domains` is by the rival's seat number."""
    with writing(by, organizer=True) as act:
        contest = Contest(act.campaign)
        refuse_if(obstacles.to_change_rivals(contest))
        changing = [rival for rival in contest.rivals if domains.get(rival.seat.number, rival.domain) != rival.domain]
        if changing and version != contest.domains_version:
            message = "Your rivals were changed after you opened this page. Save again to put these in their place."
            raise refusal("stale", message)
        for rival in changing:
            _change_domain(act, rival, domains[rival.seat.number])


def _change_domain(act: Act, rival: Warlord, domain: str) -> None:
    require_open(act, rival.motivation, domain)
    if number := battle_mustered_for(rival):
        raise refusal("mustered", f"{rival.name} has raised an army for battle {number}. Finish that battle first.")
    rules = act.campaign.rules
    rival.domain = domain
    rival.save(update_fields=["domain"])
    allegiance = Allegiance(motivation=rules.motivation(rival.motivation).name, domain=rules.domain(domain).name)
    act.record(
        WarlordChanged(
            warlord=warlord_ref(rival), old_name=None, new_name=None, allegiance=allegiance, entered_by=act.actor
        )
    )
