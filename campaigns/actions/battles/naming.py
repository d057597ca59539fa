"""Giving a battle a name."""

from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.actions.transaction import writing_story
from campaigns.models import Battle
from campaigns.queries.battles.names import may_name, name_version
from campaigns.rules.refusal import refusal
from campaigns.text.events.references import BattleRef
from campaigns.text.events.spoils import BattleNamed


def name_battle(*, by: Viewer, battle: Battle, name: str, version: str) -> None:
    """With an empty name, it is called after its fief again, or else known by its number."""
    with writing_story(by) as act:
        fight = act.fight(battle)
        if not may_name(act.by, fight):
            raise PermissionDenied("Only its players and the organizers can name a battle.")
        battle = fight.battle
        if name == battle.given_name:
            act.is_public = False
            return
        if version != name_version(battle):
            now = f"is now called “{battle.name}”" if battle.name else "has lost its name"
            raise refusal("stale", f"This battle {now}, so nothing was done. Press again to use your name for it.")
        battle.given_name = name
        act.record(BattleNamed(by=act.actor, battle=BattleRef(battle.number), name=name), fight=fight)
