"""A battle as one viewer may see it."""

from dataclasses import dataclass

from campaigns.access import Role, Viewer
from campaigns.models import Participant
from campaigns.models.battles import Status
from campaigns.pictures.levy_odds import odds_chart
from campaigns.queries.battles.fights import Fight
from campaigns.queries.orders import envelopes
from campaigns.queries.orders.builder import FieldedTroop, StanceAdvice, fielded_troops, stance_advice
from campaigns.queries.orders.envelopes import BeforeTheRoll, OwnEnvelope
from campaigns.queries.table_mode.ambushes import SeenAmbush, ambushes_seen, laid_by
from campaigns.rules.orders import army, levy, typed_faces
from campaigns.rules.orders.domain import Domain
from campaigns.rules.refusal import Problem
from campaigns.rules.results.report import SIDES
from campaigns.rules.rulebooks.ruleset import LevyRules, Stance, name_of
from campaigns.rules.words import counted


@dataclass(frozen=True)
class Banner:
    """One participant, at the head of the page. It is the same for every viewer."""

    participant: Participant
    # His motivation and rank, as `Heroic Baron`.
    style: str
    domain: str
    # Who plays him.
    player: str
    # The picture of his seal: `open`, `sealed`, `broken`, or empty for none.
    seal: str
    seal_label: str
    seed_fingerprint: str

    @property
    def answer(self) -> str:
        """Where he stands on an open challenge that needs several answers."""
        battle = self.participant.battle
        if battle.status != Status.CHALLENGE or len(self.participant.others) == 1:
            return ""
        if self.participant.index == 0:
            return "Challenger"
        return "Accepted" if self.participant.has_accepted else "Yet to answer"

    @property
    def victory(self) -> str:
        """The badge of a winner."""
        if not self.participant.has_won:
            return ""
        return "Won by forfeit" if self.participant.battle.status == Status.FORFEIT else "Victor"


def banners(fight: Fight) -> list[Banner]:
    """Those of the first side come first."""
    site_rolls_levy = not (fight.rules.event or fight.rules.levy.typed_in)
    shows_seeds = site_rolls_levy and fight.battle.status == Status.ORDERS
    seeds = envelopes.seed_fingerprints(fight) if shows_seeds else {}
    return [_banner(fight, participant, seeds) for side in SIDES for participant in fight.on_side(side)]


def _banner(fight: Fight, participant: Participant, seeds: dict[int, str]) -> Banner:
    rules = fight.rules
    # Until he musters, he may have a motivation or a domain that only the campaign's newer rules know.
    newest = fight.battle.campaign.rules
    profile = participant.profile
    style = name_of([*rules.motivations, *newest.motivations], profile.motivation)
    if not rules.event:
        style += f" {participant.warlord.pronouns.title(rules.rank(profile.estate.rank).name)}"
    return Banner(
        participant=participant,
        style=style,
        domain=name_of([*rules.domains, *newest.domains], profile.domain),
        player=_player(participant),
        seal=_seal(participant),
        seal_label=_seal_label(participant),
        seed_fingerprint=seeds.get(participant.warlord_id, ""),
    )


def _player(participant: Participant) -> str:
    if participant.seat.is_rival:
        return f"A rival, of the {participant.seat.name}"
    if participant.steward:
        return f"House warlord. {participant.steward.name} moves the figures."
    return participant.seat.name


def _seal(participant: Participant) -> str:
    if participant.battle.has_armies:
        return "broken"
    if participant.is_sealed:
        return "sealed"
    return "open" if participant.battle.status == Status.ORDERS else ""


def _seal_label(participant: Participant) -> str:
    if participant.battle.is_revealed:
        return name_of(participant.battle.rules.stances, participant.stance)
    return "Sealed" if participant.is_sealed else "Not sealed"


@dataclass(frozen=True)
class OrdersPanel:
    """A participant whose orders the viewer gives. `envelope` is None until he has rolled."""

    participant: Participant
    # The viewer is a proxy, or the phone is lent.
    for_another: bool
    envelope: OwnEnvelope | None
    # The dice or cards that he keeps from a battle called off.
    carried: tuple[str, ...]
    obstacle: Problem | None
    levy_rules: LevyRules
    # How many dice or cards his rank gives him.
    dice: int
    household: int
    vassals: int
    # Empty unless he can choose a stance.
    advice: list[StanceAdvice]
    odds_chart: str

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
        numbered = f"{dice} numbered 1 to {self.levy_rules.sides}"
        return f"the total of {numbered}" if self.to_throw > 1 else numbered

    @property
    def certain_points(self) -> int:
        return self.household + levy.vassals(self.levy_rules, self.carried)

    @property
    def button(self) -> str:
        if not self.to_throw:
            return "Use this levy"
        if self.levy_rules.typed_in:
            verb = "Enter"
        elif self.levy_rules.uses_cards:
            verb = "Draw"
        else:
            verb = "Roll"
        return f"{verb} the rest" if self.carried else f"{verb} the levy"

    @property
    def typed_label(self) -> str:
        """The label of the field for real dice or cards."""
        if self.levy_rules.uses_cards:
            return f"Draw {self.to_throw} from a deck with both jokers, with your opponent watching"
        return f"Roll {self.to_throw}, with your opponent watching"

    @property
    def how_to_roll(self) -> str:
        return "" if self.levy_rules.uses_cards else typed_faces.how_to_roll(self.levy_rules.sides)

    @property
    def example(self) -> str:
        return typed_faces.example(self.levy_rules, self.to_throw)

    @property
    def sealed_army(self) -> list[FieldedTroop]:
        assert self.envelope
        assert self.envelope.sealed
        return fielded_troops(self.envelope.muster.domain, self.envelope.sealed)

    @property
    def sealed_summary(self) -> str:
        assert self.envelope
        assert self.envelope.sealed
        orders = self.envelope.sealed
        muster = self.envelope.muster
        cost = muster.rules.amount(army.cost(muster.domain, orders.stands))
        summary = f"{muster.rules.stance(orders.stance).name}, {cost}."
        hidden = [f"{unit.stands} {muster.domain.by_key[unit.troop].name}" for unit in orders.ambushes]
        if hidden:
            summary += f" In ambush: {', '.join(hidden)}."
        return summary


def orders_panels(viewer: Viewer, fight: Fight) -> list[OrdersPanel]:
    """Those who have not sealed come first, since theirs are the orders that he has still to give."""
    unsealed_first = sorted(fight.participants, key=lambda participant: participant.is_sealed)
    return [
        _orders_panel(viewer, fight, participant)
        for participant in unsealed_first
        if envelopes.may_open(viewer, fight, participant)
    ]


def _orders_panel(viewer: Viewer, fight: Fight, participant: Participant) -> OrdersPanel:
    rules = fight.rules
    envelope = envelopes.own_envelope(viewer, fight, participant)
    estate = envelope.profile.estate if envelope else participant.estate
    dice = rules.rank(estate.rank).dice
    before = BeforeTheRoll() if envelope else envelopes.before_the_roll(viewer, fight, participant)
    must_roll = not envelope and not before.obstacle and len(before.carried) < dice
    change = participant.points_change
    chart = (
        odds_chart(rules, participant.domain, estate.rank, estate.esteem, before.carried, change) if must_roll else ""
    )
    return OrdersPanel(
        participant=participant,
        for_another=fight.role(viewer, participant) != Role.OWN,
        envelope=envelope,
        carried=before.carried,
        obstacle=before.obstacle,
        levy_rules=rules.levy,
        dice=dice,
        household=rules.household(estate.rank, estate.esteem),
        vassals=levy.vassals(rules.levy, envelope.faces) if envelope else 0,
        advice=stance_advice(envelope.muster) if envelope and not participant.final else [],
        odds_chart=chart,
    )


def known_rules_version(fight: Fight, panels: list[OrdersPanel]) -> int | None:
    """The version of the rules that the battle keeps, if the viewer may know it.

    The first muster fixes the version, so showing it would tell him that someone has rolled.
    """
    muster_is_public = any(participant.is_sealed or participant.levy for participant in fight.participants)
    has_mustered = any(panel.envelope and panel.envelope.is_mustered for panel in panels)
    if muster_is_public or fight.battle.is_recorded or has_mustered or (panels and _panels_show_older_rules(fight)):
        return fight.battle.rules_number
    return None


def _panels_show_older_rules(fight: Fight) -> bool:
    """The figures that he musters with differ from those of the campaign's newest rules."""
    rules = fight.rules
    newest = fight.battle.campaign.rules
    if rules.event:
        return rules != newest
    return rules.levy != newest.levy or rules.ranks != newest.ranks


def unattended(viewer: Viewer, fight: Fight) -> list[Participant]:
    """Those with unclaimed seats for whom the viewer, as an organizer, could begin to act."""
    if not viewer.is_organizer:
        return []
    unclaimed = [participant for participant in fight.participants if participant.seat.is_unclaimed]
    return [participant for participant in unclaimed if not fight.role(viewer, participant)]


@dataclass(frozen=True)
class RevealedArmy:
    participant: Participant
    domain: Domain
    stance: Stance
    cost: int
    sent_home: int
    ambushes: list[SeenAmbush]

    @property
    def troops(self) -> list[FieldedTroop]:
        return fielded_troops(self.domain, self.participant.orders)

    @property
    def skills(self) -> str:
        """As he mustered: `Combat +1, Initiative +2`. Empty in a tournament."""
        if self.participant.battle.rules.event:
            return ""
        bought = [f"{skill} +{level}" for skill, level in self.participant.estate.skills if level]
        return ", ".join(bought) or "none"


@dataclass(frozen=True)
class RevealedSide:
    names: str
    armies: list[RevealedArmy]

    @property
    def cost(self) -> int:
        return sum(each.cost for each in self.armies)


def revealed_sides(viewer: Viewer, fight: Fight) -> list[RevealedSide]:
    if not fight.battle.has_armies:
        return []
    ambushes = ambushes_seen(viewer, fight)
    return [
        RevealedSide(fight.names_on(side), [_revealed_army(fight, each, ambushes) for each in fight.on_side(side)])
        for side in SIDES
    ]


def _revealed_army(fight: Fight, participant: Participant, ambushes: list[SeenAmbush]) -> RevealedArmy:
    terms = envelopes.muster_of(fight, participant).terms(participant.stance)
    return RevealedArmy(
        participant=participant,
        domain=terms.domain,
        stance=terms.stance,
        cost=army.cost(terms.domain, participant.orders.stands),
        sent_home=terms.sent_home,
        ambushes=laid_by(participant, ambushes),
    )
