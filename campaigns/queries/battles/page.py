"""A battle as one viewer may see it."""

from dataclasses import dataclass

from campaigns.access import Role, Viewer
from campaigns.models import Participant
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


def _style(fight: Fight, participant: Participant) -> tuple[str, str]:
    """`Heroic Baron`, and his domain. A side that has not mustered may name things that only newer rules have."""
    books = (fight.rules, fight.battle.campaign.rules)
    motivation = next((m.name for rules in books for m in rules.motivations if m.key == participant.motivation), "")
    domain = next((d.name for rules in books for d in rules.domains if d.key == participant.domain), "")
    return f"{motivation}{'' if fight.rules.event else ' ' + fight.rules.rank(participant.estate.rank).name}", domain


@dataclass(frozen=True)
class Banner:
    participant: Participant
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

    def seal(participant: Participant) -> str:
        return (
            "broken" if fight.battle.is_revealed else "sealed" if participant.is_sealed else "open" if awaited else ""
        )

    return [
        Banner(
            participant,
            *_style(fight, participant),
            seal(participant),
            stances.get(participant.stance, ""),
            seeds.get(participant.warlord_id, ""),
        )
        for participant in fight.participants
    ]


@dataclass(frozen=True)
class OrdersPanel:
    """A side whose orders the viewer gives. `envelope` is None until he has rolled."""

    participant: Participant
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
    participants = [participant for participant in fight.participants if envelopes.may_open(viewer, fight, participant)]
    return [
        _command(viewer, fight, participant)
        for participant in sorted(participants, key=lambda participant: participant.is_sealed)
    ]


def _command(viewer: Viewer, fight: Fight, participant: Participant) -> OrdersPanel:
    envelope, rules = envelopes.own_envelope(viewer, fight, participant), fight.rules
    vassals = levy.vassals(rules.levy, envelope.faces) if envelope else 0
    estate = envelope.profile.estate if envelope else participant.estate
    dice = rules.rank(estate.rank).dice
    ahead = BeforeTheRoll() if envelope else envelopes.before_the_roll(viewer, fight, participant)
    to_roll = not envelope and not ahead.obstacle and len(ahead.carried) < dice
    return OrdersPanel(
        participant=participant,
        for_another=fight.role(viewer, participant) != Role.OWN,
        envelope=envelope,
        carried=ahead.carried,
        obstacle=ahead.obstacle,
        levy_rules=rules.levy,
        odds=odds_chart(rules, participant.domain, estate.rank, estate.esteem, ahead.carried) if to_roll else "",
        dice=dice,
        household=rules.household(estate.rank, estate.esteem),
        vassals=vassals,
        advice=advice(envelope.muster) if envelope and not participant.final else [],
    )


def known_rules_version(fight: Fight, own: list[OrdersPanel]) -> int | None:
    """The version of the rules that the battle keeps, if the viewer may know. It tells that someone has mustered."""
    battle = fight.battle
    newest = battle.campaign.rules
    is_public = any(participant.is_sealed or participant.levy for participant in fight.participants)
    has_mustered = any(command.envelope and command.envelope.is_mustered for command in own)
    if fight.rules.event:
        shows_older_numbers = bool(own) and fight.rules != newest
    else:
        shows_older_numbers = bool(own) and (fight.rules.levy, fight.rules.ranks) != (newest.levy, newest.ranks)
    return battle.rules_number if is_public or has_mustered or shows_older_numbers else None


@dataclass(frozen=True)
class RevealedArmy:
    """A revealed army."""

    participant: Participant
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
    for participant in fight.participants:
        terms = envelopes.muster_of(fight, participant).terms(participant.stance)
        cost, troops = army.cost(terms.domain, participant.orders.stands), contingents(terms.domain, participant.orders)
        own_ambushes = [ambush for ambush in ambushes if ambush.owner == participant.index]
        found.append(RevealedArmy(participant, terms.domain, terms.stance, cost, terms.sent_home, troops, own_ambushes))
    return found
