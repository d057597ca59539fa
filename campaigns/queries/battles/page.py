"""A battle as one viewer may see it."""

from dataclasses import dataclass

from django.db.models import F

from campaigns.access import Role, Viewer
from campaigns.models import Side
from campaigns.models.battles import Status
from campaigns.pictures.levy_odds import odds_chart
from campaigns.queries.battles.fights import Fight
from campaigns.queries.orders import envelopes
from campaigns.queries.orders.builder import Advice, Contingent, advice, contingents
from campaigns.queries.orders.envelopes import BeforeTheRoll, OwnEnvelope
from campaigns.queries.table_mode.ambushes import SeenAmbush, ambushes_seen
from campaigns.rules.orders import army, levy, typed_faces
from campaigns.rules.orders.domain import Domain
from campaigns.rules.refusal import Problem
from campaigns.rules.rulebooks.ruleset import LevyRules, Stance
from campaigns.rules.words import counted


def _style(fight: Fight, side: Side) -> tuple[str, str]:
    """`Heroic Baron`, and his domain. A side that has not mustered may name things that only newer rules have."""
    books = (fight.rules, fight.battle.campaign.rules)
    motivation = next((m.name for rules in books for m in rules.motivations if m.key == side.motivation), "")
    domain = next((d.name for rules in books for d in rules.domains if d.key == side.domain), "")
    estate = side.estate if fight.battle.is_revealed else side.warlord.estate
    return f"{motivation}{'' if fight.rules.event else ' ' + fight.rules.rank(estate.rank).name}", domain


@dataclass(frozen=True)
class Banner:
    side: Side
    style: str
    domain: str
    seal: str
    stance: str
    seed_fingerprint: str


def banners(fight: Fight) -> list[Banner]:
    awaited = fight.battle.status == Status.ORDERS
    seeds = (
        envelopes.seed_fingerprints(fight) if awaited and not (fight.rules.event or fight.rules.levy.typed_in) else {}
    )

    stances = {stance.key: stance.name for stance in fight.rules.stances}

    def seal(side: Side) -> str:
        return "broken" if fight.battle.is_revealed else "sealed" if side.is_sealed else "open" if awaited else ""

    return [
        Banner(side, *_style(fight, side), seal(side), stances.get(side.stance, ""), seeds.get(side.warlord_id, ""))
        for side in fight.sides
    ]


@dataclass(frozen=True)
class OrdersPanel:
    """A side whose orders the viewer gives. `envelope` is None until he has rolled."""

    side: Side
    for_another: bool
    envelope: OwnEnvelope | None
    carried: tuple[str, ...]
    obstacle: Problem | None
    levy_rules: LevyRules
    dice: int
    household: int
    vassals: int
    advice: list[Advice]
    odds: str

    @property
    def to_throw(self) -> int:
        return self.dice - len(self.carried)

    @property
    def to_add(self) -> str:
        """`the total of 3 dice numbered 1 to 5`."""
        more = "more " if self.carried else ""
        if self.levy_rules.uses_cards:
            return f"the worth of {counted(self.to_throw, f'{more}card')}"
        dice = counted(self.to_throw, f"{more}die", f"{more}dice")
        return f"{'the total of ' if self.to_throw > 1 else ''}{dice} numbered 1 to {self.levy_rules.sides}"

    @property
    def certain_points(self) -> int:
        return self.household + levy.vassals(self.levy_rules, self.carried)

    @property
    def button(self) -> str:
        if not self.to_throw:
            return "Muster with this levy"
        verb = "Enter" if self.levy_rules.typed_in else "Draw" if self.levy_rules.uses_cards else "Roll"
        return f"{verb} the rest" if self.carried else f"{verb} the levy"

    @property
    def how_to_roll(self) -> str:
        return "" if self.levy_rules.uses_cards else typed_faces.how_to_roll(self.levy_rules.sides)

    @property
    def example(self) -> str:
        return typed_faces.example(self.levy_rules, self.to_throw)

    @property
    def sealed_army(self) -> list[Contingent]:
        assert self.envelope
        assert self.envelope.sealed
        return contingents(self.envelope.muster.domain, self.envelope.sealed)

    @property
    def sealed_summary(self) -> str:
        assert self.envelope
        assert self.envelope.sealed
        orders, muster = self.envelope.sealed, self.envelope.muster
        cost = muster.rules.amount(army.cost(muster.domain, orders.stands))
        hidden = ", ".join(f"{unit.stands} {muster.domain.by_key[unit.troop].name}" for unit in orders.ambushes)
        return f"{muster.rules.stance(orders.stance).name}, {cost}.{f' In ambush: {hidden}.' if hidden else ''}"


def commands(viewer: Viewer, fight: Fight) -> list[OrdersPanel]:
    """Unsealed sides first, since those are what he must do."""
    sides = [side for side in fight.sides if envelopes.may_open(viewer, fight, side)]
    return [_command(viewer, fight, side) for side in sorted(sides, key=lambda side: side.is_sealed)]


def _command(viewer: Viewer, fight: Fight, side: Side) -> OrdersPanel:
    envelope, rules = envelopes.own_envelope(viewer, fight, side), fight.rules
    vassals = levy.vassals(rules.levy, envelope.faces) if envelope else 0
    estate = side.estate
    dice = rules.rank(estate.rank).dice
    ahead = BeforeTheRoll() if envelope else envelopes.before_the_roll(viewer, fight, side)
    to_roll = not envelope and not ahead.obstacle and len(ahead.carried) < dice
    return OrdersPanel(
        side=side,
        for_another=fight.role(viewer, side) != Role.OWN,
        envelope=envelope,
        carried=ahead.carried,
        obstacle=ahead.obstacle,
        levy_rules=rules.levy,
        odds=odds_chart(rules, side.domain, estate.rank, estate.esteem, ahead.carried) if to_roll else "",
        dice=dice,
        household=rules.household(side.estate.rank, side.estate.esteem),
        vassals=vassals,
        advice=advice(envelope.muster) if envelope and not side.final else [],
    )


def known_rules_version(fight: Fight, own: list[OrdersPanel]) -> int | None:
    """The version of the rules that the battle keeps, if the viewer may know. It tells that someone has mustered."""
    battle = fight.battle
    newest = battle.campaign.rules
    is_public = any(side.is_sealed or side.levy for side in fight.sides)
    has_mustered = any(command.side.mustered for command in own)
    if fight.rules.event:
        shows_older_numbers = bool(own) and fight.rules != newest
    else:
        shows_older_numbers = bool(own) and (fight.rules.levy, fight.rules.ranks) != (newest.levy, newest.ranks)
    return battle.rules_number if is_public or has_mustered or shows_older_numbers else None


@dataclass(frozen=True)
class RevealedArmy:
    """A revealed army."""

    side: Side
    domain: Domain
    stance: Stance
    cost: int
    sent_home: int
    troops: list[Contingent]
    ambushes: list[SeenAmbush]


def hosts(viewer: Viewer, fight: Fight) -> list[RevealedArmy]:
    if not fight.battle.is_revealed:
        return []
    found, ambushes = [], ambushes_seen(viewer, fight)
    for side in fight.sides:
        terms = envelopes.muster_of(fight, side, side.points or 0).terms(side.stance)
        cost, troops = army.cost(terms.domain, side.orders.stands), contingents(terms.domain, side.orders)
        own_ambushes = [ambush for ambush in ambushes if ambush.side == side.index]
        found.append(RevealedArmy(side, terms.domain, terms.stance, cost, terms.sent_home, troops, own_ambushes))
    return found


def last_word(fight: Fight) -> str:
    """How the chronicle tells of a battle's being called off or forfeited."""
    told = fight.battle.chronicle.filter(at=F("battle__settled_at")).order_by("pk")
    return told.values_list("text", flat=True).last() or f"{fight.battle.get_status_display()}."
