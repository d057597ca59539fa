"""The tale of a battle that has been fought."""

from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.rules.results.honor import awards
from campaigns.rules.results.report import Report
from campaigns.rules.words import listed
from campaigns.text.tales import Figure, tell_whole


def figures(fight: Fight) -> list[Figure]:
    """By index, each with the rank held in this battle."""
    return [Figure.of(fight.rules, each.warlord.pronouns, each.estate.rank) for each in fight.participants]


def tale(fight: Fight, report: Report) -> list[str]:
    """Its paragraphs."""
    armies = fight.fielded()
    return tell_whole(fight.rules, armies, report, figures(fight), awards(fight.rules, armies, report))


def in_brief(fight: Fight) -> str:
    """For a chat: `The Battle of Ely: Guy against Odo. Guy won.`"""
    battle = fight.battle
    title = f"{battle.name}: {fight.title}." if battle.name else f"{fight.title}."
    if battle.status != Status.CONFIRMED:
        return title
    winners = [participant.warlord.name for participant in fight.participants if participant.has_won]
    return f"{title} {listed(winners)} won." if winners else f"{title} It was a draw."
