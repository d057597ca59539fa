"""Battles and who fights in them. Everything here is public to the campaign; secrets are in `orders`."""

from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import Q

from campaigns.models.campaigns import Campaign, Rulebook, new_stamp
from campaigns.models.json_types import ArmyJson, Json
from campaigns.models.names import names_in
from campaigns.models.rounds import Round
from campaigns.models.scenarios import battle_rules
from campaigns.models.seats import Seat
from campaigns.models.warlords import Warlord
from campaigns.paths import path_to
from campaigns.rules.orders.army import Orders
from campaigns.rules.orders.levy import LevyJson
from campaigns.rules.orders.levy_methods import is_typed_in
from campaigns.rules.orders.muster_profile import Profile, ProfileJson
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.results.report import Outcome, other_side
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.scenarios import Scenario
from campaigns.rules.warlords.advancement import Estate
from campaigns.text.events.base import HistoryEvent, StoredEvent, load
from campaigns.text.events.battles import RuledInOwnBattle
from campaigns.text.events.references import Names


class Status(models.TextChoices):
    CHALLENGE = "challenge", "Challenge made"
    ORDERS = "orders", "Awaiting orders"
    REVEALED = "revealed", "Revealed"
    REPORTED = "reported", "Awaiting confirmation"
    DISPUTED = "disputed", "Disputed"
    CONFIRMED = "confirmed", "Fought"
    FORFEIT = "forfeit", "Forfeited"
    CALLED_OFF = "called-off", "Called off"
    VOID = "void", "Result cancelled"


UNREVEALED = (Status.CHALLENGE, Status.ORDERS)
AT_TABLE = (Status.REVEALED, Status.REPORTED, Status.DISPUTED)
UNSETTLED = (*UNREVEALED, *AT_TABLE)
DECIDED = (Status.CONFIRMED, Status.FORFEIT)
NO_MEETING = (Status.CHALLENGE, Status.CALLED_OFF, Status.VOID)
DEADLINE_NAMES = {"orders_due": "Orders due", "play_due": "Game due", "confirm_due": "Confirmation due"}
_UNMET_DEADLINES: dict[str, tuple[str, ...]] = {
    Status.CHALLENGE: ("orders_due", "play_due"),
    Status.ORDERS: ("orders_due", "play_due"),
    Status.REVEALED: ("play_due",),
    Status.REPORTED: ("confirm_due",),
}


class Battle(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="battles")
    round = models.ForeignKey(Round, models.CASCADE, related_name="battles")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.ORDERS)
    # The name that someone has given it, and the one that it has otherwise, which follows the map.
    given_name = models.CharField(max_length=80, default="")
    name_from_spoils = models.CharField(max_length=80, default="")
    # Its own copy of a `Scenario`, and the side that attacks in it.
    scenario: Json[dict[str, Any] | None] = models.JSONField(null=True)
    attacker = models.PositiveSmallIntegerField(default=0)
    # No organizer arranged it: it is a challenge or a pickup game, which participant 0 began, or a recorded game.
    is_outside_draw = models.BooleanField(default=False, db_column="is_challenge")
    # The one who made the challenge has dropped out, so it counts against no one's limit.
    challenger_dropped = models.BooleanField(default=False)
    # Fixed when the first participant musters. Until then the battle follows the campaign's rules.
    rulebook = models.ForeignKey(Rulebook, models.PROTECT, null=True, related_name="+")
    rules_number = models.PositiveIntegerField(null=True)
    orders_due = models.DateTimeField(null=True)
    play_due = models.DateTimeField(null=True)
    confirm_days = models.PositiveSmallIntegerField(null=True)
    confirm_due = models.DateTimeField(null=True)
    # When the clock must next look at it, and whether a deadline has sent it to the organizer.
    wake_at = models.DateTimeField(null=True, db_index=True)
    overdue = models.BooleanField(default=False)
    # A player has left its dispute to the organizer.
    referred = models.BooleanField(default=False)
    # Set by the reveal. In one revealed by release 0.1.0, an enemy warlord's fate pays every deed of its kind.
    fate_pays_once = models.BooleanField(default=False)
    revealed_at = models.DateTimeField(null=True)
    # Only a recorded game has one. It counts as revealed from when it was recorded, but has no levy, seal or list.
    played_on = models.DateField(null=True)
    settled_at = models.DateTimeField(null=True)
    # Its place in the ledger's order, from its first confirmation on.
    moment = models.PositiveIntegerField(null=True)
    # Notices for all to see, such as a ruling by an organizer who fought in it.
    mark_events: Json[list[StoredEvent]] = models.JSONField(default=list)
    # Changes with every public change to the battle. Pages poll it, and organizers' forms name it.
    stamp = models.CharField(max_length=32, default=new_stamp, unique=True)

    # Its participants by index. `queries.battles.fights` loads them with the battle.
    lineup: "tuple[Participant, ...]"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="battle_number")]
        indexes = [models.Index(fields=["campaign"], condition=Q(overdue=True), name="overdue_battles")]

    def get_absolute_url(self) -> str:
        return path_to("battle", self.campaign.slug, self.number)

    @property
    def name(self) -> str:
        """Empty for one that is known only by its number."""
        return self.given_name or self.name_from_spoils

    @property
    def rules(self) -> Ruleset:
        """With its scenario's objectives among the deeds."""
        return battle_rules(self.rulebook_id or self.campaign.rulebook_id, self.scenario, self.attacker)

    @property
    def played_scenario(self) -> Scenario | None:
        return Scenario.from_json(self.scenario)

    @property
    def scenario_version(self) -> str:
        """Names its scenario and who attacks, for a form that must not outlast them."""
        scenario = self.played_scenario
        return fingerprint(f"{self.attacker} {scenario.version}") if scenario else "none"

    @property
    def marks(self) -> list[str]:
        """Its marks as sentences. If it has any this takes a query, so for many battles use `marks_with`."""
        return self.marks_with(names_in(self.campaign_id)) if self.mark_events else []

    def marks_with(self, names: Names) -> list[str]:
        """A ruling that is marked as made in the organizer's own battle is told once, in that mark."""
        marks = [load(mark, names) for mark in self.mark_events]
        retold = [mark.ruling for mark in marks if isinstance(mark, RuledInOwnBattle)]
        return [mark.sentence() for mark in marks if mark not in retold]

    def has_mark(self, event: HistoryEvent) -> bool:
        return event.stored() in self.mark_events

    def add_mark(self, event: HistoryEvent) -> None:
        self.mark_events.append(event.stored())

    @property
    def is_revealed(self) -> bool:
        return self.revealed_at is not None

    @property
    def has_counted(self) -> bool:
        """A result of it has been confirmed, even if that was later cancelled. From then on it has no secrets."""
        return self.moment is not None

    @property
    def is_pickup(self) -> bool:
        """This can take a query."""
        return self.is_outside_draw and hasattr(self, "pickup")

    @property
    def is_recorded(self) -> bool:
        return self.played_on is not None

    @property
    def has_armies(self) -> bool:
        return self.is_revealed and not self.is_recorded

    @property
    def is_at_table(self) -> bool:
        return self.status in AT_TABLE

    @property
    def is_settled(self) -> bool:
        return self.status not in UNSETTLED

    @property
    def unmet_deadlines(self) -> dict[str, datetime]:
        """The deadlines that it has still to meet, by field, in the order in which they fall."""
        return {field: due for field in _UNMET_DEADLINES.get(self.status, ()) if (due := getattr(self, field))}

    @property
    def deadline(self) -> datetime | None:
        """The next deadline that it has to meet."""
        return next(iter(self.unmet_deadlines.values()), None)


class Participant(models.Model):
    """One warlord in one battle. Nothing here tells whether he has rolled: that is in `Mustering`."""

    class Sealer(models.TextChoices):
        PLAYER = "player", ""
        PROXY = "proxy", "sealed by an organizer on the player’s behalf"
        SHARED = "shared", "sealed on a shared device"
        DRAFT = "draft", "saved draft, sealed at the deadline"
        DEFAULT = "default", "default orders, sealed at the deadline"
        HOUSE = "house", "chosen by the house"

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="participants")
    # His number in addresses and reports, from 0. From the reveal on it is also his place in the battle's lineup.
    # Before that, one who drops out leaves a gap.
    index = models.PositiveSmallIntegerField()
    # 0 or 1. Those on the same side are allies.
    side = models.PositiveSmallIntegerField()
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="participants")
    warlord = models.ForeignKey(Warlord, models.RESTRICT, related_name="participants")
    # The faction that he fought for, which a later change of sides leaves alone.
    faction = models.ForeignKey("campaigns.Faction", models.SET_NULL, null=True, related_name="+")
    # Who moves a house warlord's figures and answers for his result.
    steward = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    # False only while a challenge awaits his answer. One who makes a challenge has accepted it.
    has_accepted = models.BooleanField(default=True)
    # He fights in place of a bye, which comes back if the battle is called off.
    replaces_bye = models.BooleanField(default=False)
    # An organizer has gone on record as acting for this unclaimed seat.
    by_proxy = models.BooleanField(default=False)
    # His opponent has asked him to give his orders on one shared device, and he has consented from his own.
    asked_to_share = models.BooleanField(default=False)
    agreed_to_share = models.BooleanField(default=False)
    # Its player has been able to see an enemy's secrets, so nothing of his own may change again.
    saw_enemy = models.BooleanField(default=False)

    fingerprint = models.CharField(max_length=64, default="")
    sealed_at = models.DateTimeField(null=True)
    sealed_by = models.CharField(max_length=10, choices=Sealer, default="")
    final = models.BooleanField(default=False)

    # Copied out of the envelope at the reveal. In a tournament there is no levy. A recorded game has only the
    # profile, and from its latest result the stance and, as `points`, what the army cost.
    fought_as: Json[ProfileJson | None] = models.JSONField(null=True)
    stance = models.CharField(max_length=60, default="")
    points = models.PositiveIntegerField(null=True)
    army: Json[ArmyJson | None] = models.JSONField(null=True)
    levy: Json[LevyJson | None] = models.JSONField(null=True)
    opened = models.TextField(default="")
    mended = models.BooleanField(default=False)

    # Summed up from the current result, or from a forfeit.
    outcome = models.CharField(
        max_length=4, choices=[(outcome.value, outcome.value) for outcome in Outcome], default=""
    )
    fate = models.CharField(max_length=10, default="")
    # The index of the enemy who is credited with his capture or death.
    captor = models.PositiveSmallIntegerField(null=True)
    held = models.BooleanField(null=True)
    honor = models.IntegerField(null=True)
    underdog = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["battle", "index"], name="participant_index"),
            models.UniqueConstraint(fields=["battle", "seat"], name="no_battle_with_oneself"),
            models.CheckConstraint(condition=Q(side__lte=1), name="side_is_0_or_1"),
        ]

    @property
    def is_sealed(self) -> bool:
        return bool(self.fingerprint)

    @property
    def how_sealed(self) -> str:
        """Empty unless there was something unusual about it."""
        return self.Sealer(self.sealed_by).label if self.sealed_by else ""

    @property
    def others(self) -> "list[Participant]":
        return [other for other in self.battle.lineup if other.index != self.index]

    @property
    def allies(self) -> "list[Participant]":
        return [other for other in self.others if other.side == self.side]

    @property
    def enemies(self) -> "list[Participant]":
        return [other for other in self.battle.lineup if other.side != self.side]

    @property
    def may_drop_out(self) -> bool:
        """Whether the battle could go on without him. An open challenge cannot without the one who made it."""
        is_challenger = self.battle.status == Status.CHALLENGE and self.index == 0
        return self.battle.status in UNREVEALED and bool(self.allies) and not is_challenger

    @property
    def attacks(self) -> bool:
        """It matters only under a scenario."""
        return self.side == self.battle.attacker

    @property
    def points_change(self) -> int:
        """What the scenario adds to the levy, or takes from it."""
        scenario = self.battle.played_scenario
        return scenario.points_change(self.battle.rules, attacks=self.attacks) if scenario else 0

    @property
    def enemy_side(self) -> int:
        return other_side(self.side)

    @property
    def opponent(self) -> "Participant":
        """For what only a duel has, such as a shared phone. In a larger battle this raises ValueError."""
        [opponent] = self.others
        return opponent

    @property
    def has_typed_levy(self) -> bool:
        return self.levy is not None and is_typed_in(self.levy["method"])

    @property
    def has_won(self) -> bool:
        return self.outcome == Outcome.WIN

    @property
    def profile(self) -> Profile:
        """As he fought or, until the reveal, as he is now. His envelope has him as he mustered."""
        return Profile.from_json(self.fought_as) if self.fought_as else self.warlord.profile

    @property
    def estate(self) -> Estate:
        return self.profile.estate

    @property
    def domain(self) -> str:
        return self.profile.domain

    @property
    def motivation(self) -> str:
        return self.profile.motivation

    @property
    def orders(self) -> Orders:
        """The revealed orders, which leave out the ambushes."""
        assert self.army is not None
        return Orders(self.stance, self.army["stands"], self.army["dismounted"])
