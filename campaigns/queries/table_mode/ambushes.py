"""What a viewer may know of each ambush after the reveal. Pages get ambushes only from here."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from campaigns.access import Role, Viewer
from campaigns.models import Ambush, Participant
from campaigns.queries.battles.fights import Fight, ambush_rows
from campaigns.rules.orders import seal
from campaigns.rules.orders.army import Hidden


@dataclass(frozen=True)
class SeenAmbush:
    """An ambush after the reveal. The fields with defaults are filled in only if the viewer may know them."""

    # The index of the participant who laid it.
    owner: int
    number: int
    fingerprint: str
    place_fingerprint: str
    sprung_at: datetime | None
    is_public: bool
    troop: str = ""
    troop_name: str = ""
    stands: int = 0
    salt: str = ""
    cover: str = ""
    place: str = ""
    place_salt: str = ""
    # The viewer commands it, but an earlier holder of the seat sealed it.
    is_inherited: bool = False
    # A place that the viewer sent too late to be sealed.
    refused_cover: str = ""
    refused_place: str = ""

    @property
    def wants_place(self) -> bool:
        return not (self.place_fingerprint or self.is_public)

    @property
    def place_press(self) -> str:
        return f"place {self.owner} {self.number}"

    @property
    def spring_press(self) -> str:
        return f"spring {self.owner} {self.number}"

    @property
    def hidden(self) -> Hidden:
        return Hidden(self.troop, self.stands)

    @property
    def troops_text(self) -> str:
        """The text behind `fingerprint`. Empty if the viewer may not know it."""
        return seal.ambush_text(self.salt, self.hidden) if self.troop else ""

    @property
    def place_text(self) -> str:
        """Likewise for `place_fingerprint`."""
        return seal.place_text(self.place_salt, self.cover, self.place) if self.cover else ""

    @property
    def cover_name(self) -> str:
        return Ambush.Cover(self.cover).label if self.cover else ""

    @property
    def in_words(self) -> str:
        """For example "2 Spearmen, heavy cover: the wood by the ford"."""
        where = ": ".join(filter(None, [self.cover_name.lower(), self.place]))
        return ", ".join(filter(None, [f"{self.stands} {self.troop_name}", where]))


def ambushes_seen(viewer: Viewer, fight: Fight) -> list[SeenAmbush]:
    """Every participant's ambushes. Pass `Viewer(campaign)` for what anyone may know."""
    if not fight.battle.is_revealed:
        return []
    rows = ambush_rows(fight.battle.pk)
    return [
        seen_ambush(viewer, fight, participant, row)
        for participant in fight.participants
        for row in rows
        if row.participant_id == participant.pk
    ]


def laid_by(participant: Participant, ambushes: Iterable[SeenAmbush]) -> list[SeenAmbush]:
    return [ambush for ambush in ambushes if ambush.owner == participant.index]


def commanding_tenure(viewer: Viewer, fight: Fight, participant: Participant) -> int | None:
    """The tenure whose secrets the viewer may read, if he commands this participant at all."""
    role = fight.role(viewer, participant)
    if not role:
        return None
    return viewer.member().tenure if role == Role.STEWARD else participant.seat.tenure


def seen_ambush(viewer: Viewer, fight: Fight, participant: Participant, row: Ambush) -> SeenAmbush:
    is_public = row.sprung_at is not None or fight.battle.has_counted
    tenure = commanding_tenure(viewer, fight, participant)
    seen = SeenAmbush(participant.index, row.number, row.fingerprint, row.place_fingerprint, row.sprung_at, is_public)
    if row.troop and (is_public or row.tenure == tenure):
        name = fight.rules.domain(participant.domain).by_key[row.troop].name
        seen = replace(seen, troop=row.troop, troop_name=name, stands=row.stands, salt=row.salt)
    elif row.troop and tenure:
        seen = replace(seen, is_inherited=True)
    if (is_public and row.troop) or row.place_tenure == tenure:
        seen = replace(seen, cover=row.cover, place=row.place, place_salt=row.place_salt)
    if (refused := row.refused_place) and refused["tenure"] == tenure:
        seen = replace(seen, refused_cover=Ambush.Cover(refused["cover"]).label, refused_place=refused["place"])
    return seen
