"""The export format, which docs/records.md describes. It is a promise: later releases read every earlier version.

A field is named as its model's is, and a reference is the `number` of the row that it points to. Any change here, or
in `Ruleset`, that an earlier release would refuse needs a new `VERSION`. A field that is added has a default,
so that earlier files are still read.

Beside a sentence (`text`, `marks`, `note`) is the event that gave it. An import keeps the event, or the sentence where
the event is null.
"""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from campaigns.models import Ambush, Campaign, LandEvent, Participant, Seat
from campaigns.models.battles import Status
from campaigns.models.campaigns import NUMBERED
from campaigns.models.photos import MOST_PHOTOS
from campaigns.queries.transfer import fields as f
from campaigns.queries.transfer.fields import Rows
from campaigns.rules.ledger import Cause
from campaigns.rules.orders.levy_methods import LevyMethod
from campaigns.rules.realm.geography import Geography
from campaigns.rules.results.report import Fate, Outcome
from campaigns.rules.rulebooks.field_types import Frozen, Key, Points
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.scenarios import Scenario
from campaigns.rules.warlords.pronouns import Pronoun
from campaigns.text.events.base import EntryKind
from campaigns.text.events.values import Several

FORMAT = "dob-campaign"
VERSION = 3
# Each is replayed twice in an import, and again at every correction.
_MOST_LAND_EVENTS = 20_000


class CampaignRow(Frozen):
    slug: f.Slug
    name: f.CampaignName
    public: f.Flag
    solo: f.Flag
    state: Campaign.State
    time_zone: f.Zone
    planned_rounds: f.Small | None
    challenges: f.Small
    pickup_games: f.Flag = False
    has_map: f.Flag = False
    players_choose_faction: f.Flag = False
    introduction: f.Prose = ""
    moments: f.Tally
    founded_at: f.Time
    last_numbers: dict[Literal["seats", "warlords", "battles", "posts", "rulings"], f.Tally] = {}


class RulesRow(Frozen):
    number: f.Number
    note: f.Reason
    at: f.Time
    rules: Ruleset


class SeatRow(Frozen):
    number: f.Number
    name: f.Name
    is_organizer: f.Flag
    plays: f.Flag
    is_house: f.Flag
    is_rival: f.Flag = False
    status: Seat.Status
    faction: f.Number | None = None


class ProfileRow(Frozen):
    motivation: Key
    domain: Key
    rank: f.Rank
    esteem: f.Level
    combat: f.Level
    initiative: f.Level
    personal_combat: f.Level


class UndoneHeirRow(Frozen):
    number: f.Number
    name: f.Name
    pronoun: Pronoun = "he"


class WarlordRow(ProfileRow):
    number: f.Number
    seat: f.Number
    generation: Annotated[f.Small, Field(ge=1)]
    name: f.Name
    pronoun: Pronoun = "he"
    arms: f.Arms
    biography: f.Text
    biography_at: f.Time | None = None
    first_rank: f.Rank
    fell_in: f.Number | None
    undone_heirs: Rows[UndoneHeirRow] = []


class RoundRow(Frozen):
    number: f.Number
    opened_at: f.Time
    orders_due: f.Time | None
    play_due: f.Time | None
    confirm_days: f.Small | None
    moment: f.Number | None
    byes: Rows[f.Number]
    is_paired: f.Flag = True
    name: f.GivenName = ""
    scenario: Scenario | None = None


class AmbushRow(Frozen):
    """One that is still secret has only its fingerprints."""

    fingerprint: f.Fingerprint
    place_fingerprint: f.Fingerprint | None
    sprung_at: f.Time | None
    troop: Key | None
    stands: f.Small | None
    salt: f.Salt | None
    cover: Ambush.Cover | None
    place: f.Place | None
    place_salt: f.Salt | None


class ArmyRow(Frozen):
    stands: f.Counts
    dismounted: f.Counts


class LevyRow(Frozen):
    method: LevyMethod
    faces: Annotated[Rows[Annotated[f.Line, StringConstraints(max_length=5)]], Field(max_length=20)]
    seed: f.Salt
    sides: Annotated[Rows[Annotated[f.Level, Field(ge=2)]], Field(max_length=20)] = []


class RevealedRow(Frozen):
    """All that came out of a participant's envelope. Before the reveal there is none."""

    profile: ProfileRow
    fingerprint: f.Fingerprint
    sealed_by: Participant.Sealer
    by_proxy: f.Flag
    final: f.Flag
    stance: Key
    points: Points
    army: ArmyRow
    levy: LevyRow | None
    opened: f.Text
    mended: f.Flag
    ambushes: Annotated[Rows[AmbushRow], Field(max_length=20)]


class RecordedArmyRow(Frozen):
    stance: Key
    points: Points | None


class RecordedRow(RecordedArmyRow):
    """What a recorded game has in place of a `RevealedRow`."""

    profile: ProfileRow


class ParticipantRow(Frozen):
    warlord: f.Number
    steward: f.Number | None
    outcome: Outcome | None
    fate: Fate | None
    held: f.Flag | None
    honor: f.Honor | None
    underdog: f.Flag
    revealed: RevealedRow | None
    recorded: RecordedRow | None = None
    replaces_bye: f.Flag = False
    faction: f.Number | None = None
    # Read these two through `BattleRow.lineup`, which supplies them where a file lacks them.
    side: f.Side | None = None
    has_accepted: f.Flag | None = None


class AccountRow(Frozen):
    fate: Fate
    turns: f.Small
    deeds: f.Counts
    captor: f.Index | None = None
    army: RecordedArmyRow | None = None


class ReportRow(Frozen):
    winner: f.Side | None
    turns: f.Small
    sides: Annotated[Rows[AccountRow], Field(min_length=2, max_length=f.MOST_IN_A_BATTLE)]


class ResultRow(Frozen):
    """`side` is the reporter's place in the battle's `sides`."""

    revision: f.Number
    data: ReportRow
    side: f.Index | None
    author: f.Number
    reason: f.Reason
    current: f.Flag
    at: f.Time


class BattleRow(Frozen):
    """`sides` has a row for each warlord."""

    number: f.Number
    round: f.Number
    status: Status
    is_challenge: f.Flag
    challenger_dropped: f.Flag = False
    is_pickup: f.Flag = False
    given_name: f.GivenName = ""
    scenario: Scenario | None = None
    attacker: f.Side = 0
    rules_number: f.Number | None
    orders_due: f.Time | None
    play_due: f.Time | None
    confirm_days: f.Small | None
    confirm_due: f.Time | None
    fate_pays_once: f.Flag = False
    revealed_at: f.Time | None
    played_on: f.Day | None = None
    settled_at: f.Time | None
    moment: f.Number | None
    marks: Rows[f.Text]
    mark_events: Rows[f.MarkEvent | None] = []
    sides: Annotated[Rows[ParticipantRow], Field(min_length=2, max_length=f.MOST_IN_A_BATTLE)]
    results: Rows[ResultRow]

    @property
    def lineup(self) -> list[ParticipantRow]:
        """Unless the file says otherwise, a warlord's side is his place, and a challenge awaits side 1."""
        lineup = []
        for index, row in enumerate(self.sides):
            side = index if row.side is None else row.side
            is_awaited = self.status == Status.CHALLENGE and side == 1
            has_accepted = not is_awaited if row.has_accepted is None else row.has_accepted
            lineup.append(row.model_copy(update={"side": side, "has_accepted": has_accepted}))
        return lineup


class LedgerRow(Frozen):
    """`result` is a revision of the result of `battle`."""

    number: f.Number
    seat: f.Number
    moment: f.Number
    round: f.Tally
    cause: Cause
    earned: f.Honor
    spend: f.Honor
    battle: f.Number | None
    result: f.Number | None
    item: Literal["rank", "esteem", "combat", "initiative", "personal_combat"] | None
    level: f.Level
    note: f.Reason
    note_event: f.NoteEvent | None = None
    correction: f.Reason
    reverses: f.Number | None
    at: f.Time


class ChronicleRow(Frozen):
    """`seat` and `other` are the first two of `seats`."""

    kind: EntryKind
    text: f.Text
    event: f.EntryEvent | None = None
    round: f.Tally
    battle: f.Number | None
    actor: f.Number | None
    seat: f.Number | None
    other: f.Number | None
    seats: Several[f.Number] = []
    interested: f.Flag
    at: f.Time

    @property
    def seat_numbers(self) -> list[int]:
        return list(dict.fromkeys(number for number in (self.seat, self.other, *self.seats) if number))


class RulingRow(Frozen):
    number: f.Number
    title: f.Title
    text: f.RulingText
    at: f.Time


class PostRow(RulingRow):
    text: f.Prose
    author: f.Number
    battle: f.Number | None
    edited_at: f.Time | None = None


class FactionRow(Frozen):
    number: f.Number
    name: f.FactionName
    colour: f.Colour
    is_disbanded: f.Flag = False


class EnlistmentRow(Frozen):
    seat: f.Number
    faction: f.Number | None
    round: f.Tally


class ScenarioRow(Frozen):
    number: f.Number
    scenario: Scenario


class PictureRow(Frozen):
    """Its two copies are files of the zip. `size` is their bytes together."""

    key: f.Salt
    size: f.Number


class PhotoRow(Frozen):
    """`picture` is a picture's key."""

    picture: f.Salt
    author: f.Number | None
    battle: f.Number | None
    warlord: f.Number | None
    is_banner: f.Flag
    caption: f.Caption
    at: f.Time


class RealmRow(Frozen):
    """`picture` is a picture's key. Who holds what is not in the file, since an import works it out."""

    seed: f.Seed | None
    picture: f.Salt | None
    drawn_at_moment: f.Tally
    geography: Geography


class LandEventRow(Frozen):
    kind: LandEvent.Kind
    moment: f.Tally
    round: f.Tally
    seat: f.Number | None
    fief: f.Number | None
    battle: f.Number | None
    returned: f.Number | None


class Export(Frozen):
    format: Literal["dob-campaign"]
    version: Literal[1, 2, 3]
    campaign: CampaignRow
    rules_versions: Annotated[Rows[RulesRow], Field(min_length=1)]
    seats: Annotated[Rows[SeatRow], Field(min_length=1, max_length=301)]
    warlords: Rows[WarlordRow]
    rounds: Rows[RoundRow]
    battles: Rows[BattleRow]
    ledger: Rows[LedgerRow]
    chronicle: Rows[ChronicleRow]
    posts: Rows[PostRow]
    rulings: Rows[RulingRow]
    factions: Rows[FactionRow] = []
    enlistments: Rows[EnlistmentRow] = []
    scenarios: Rows[ScenarioRow] = []
    pictures: Rows[PictureRow] = []
    photos: Annotated[Rows[PhotoRow], Field(max_length=MOST_PHOTOS)] = []
    realm: RealmRow | None = None
    land_events: Annotated[Rows[LandEventRow], Field(max_length=_MOST_LAND_EVENTS)] = []

    def last_numbers(self) -> dict[str, int]:
        """Those that the file states, raised to those of its rows. A file of version 1 states none."""
        stated = self.campaign.model_dump()["last_numbers"]
        return {rows: max([stated.get(rows, 0), *(row.number for row in getattr(self, rows))]) for rows in NUMBERED}


# Fields that a model keeps as "" or 0 when there is nothing to say, and the file as null.
BLANKS: dict[type[Frozen], dict[str, str | int]] = {
    ParticipantRow: {"outcome": "", "fate": ""},
    LedgerRow: {"item": ""},
    AmbushRow: dict.fromkeys(("place_fingerprint", "troop", "salt", "cover", "place", "place_salt"), "")
    | {"stands": 0},
}
