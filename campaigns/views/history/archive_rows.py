"""The parts of the one-file chronicle that come by the thousand. Templates would take most of its time to draw them.

Whatever is not a number passes through `escape` or `with_links` here.
"""

from collections.abc import Iterable
from html import escape

from django.utils.safestring import SafeString

from campaigns.models import Campaign
from campaigns.pictures.names import name_with_arms
from campaigns.queries.history.chronicle import ChronicleLine
from campaigns.queries.history.html_archive import ArchivedBattle, ArchivedEntry, ArchivedLine, ArchivedParticipant
from campaigns.rules.results.honor import Award, DeedLine
from campaigns.rules.warlords.pronouns import Pronouns
from campaigns.text.markdown import with_links
from campaigns.text.numbers import day_in, full_date, signed

_INTERESTED = ' <strong class="badge gold">Organizer’s own case</strong>'


def _battle_link(number: int) -> str:
    return f'<a href="#b/{number}/">battle {number}</a>'


def days(campaign: Campaign, entries: Iterable[ChronicleLine]) -> str:
    items = "".join(_entry(campaign, entry) for entry in entries)
    return f'<ol class="chronicle">{items}</ol>\n'


def _entry(campaign: Campaign, entry: ChronicleLine) -> str:
    when = day_in(entry.at, campaign.zone)
    if entry.round:
        when += f" · round {entry.round}"
    if entry.battle:
        when += f" · {_battle_link(entry.battle)}"
    badge = _INTERESTED if entry.interested else ""
    return f'<li class="of-{escape(entry.kind)}">{with_links(entry.text)}{badge} <small>{when}</small></li>\n'


def ledger_rows(line: ArchivedLine) -> SafeString:
    pronouns = line.row.warlord.pronouns
    return SafeString("".join(_ledger_row(archived, pronouns) for archived in line.ledger))


def _ledger_row(archived: ArchivedEntry, pronouns: Pronouns) -> str:
    entry = archived.entry
    label = escape(entry.label_for(pronouns))
    if archived.battle:
        label += f" · {_battle_link(archived.battle)}"
    elif entry.round:
        label += f" · round {entry.round}"
    if entry.correction:
        label += f" <small>A correction: {with_links(entry.correction)}</small>"
    amounts = f'<td class="num">{signed(entry.earned)}</td> <td class="num">{signed(entry.spend)}</td>'
    return f'<tr><th scope="row">{label}</th> {amounts}</tr>\n'


def chapter(campaign: Campaign, archived: ArchivedBattle, scenario: str, reports: str) -> str:
    """A battle. `scenario` and `reports` are HTML."""
    battle = archived.fight.battle
    title = f"{battle.name}: {archived.fight.title}" if battle.name else archived.fight.title
    tale = "".join(f'<p class="tale">{escape(paragraph)}</p>\n' for paragraph in archived.tale)
    remarks = "".join(f'<p class="help">{with_links(remark)}</p>\n' for remark in archived.remarks)
    return (
        f'<article id="b/{battle.number}/" class="card chapter">\n'
        f'<header><p class="kicker">{_kicker(campaign, archived)}</p>\n'
        f"<h3>{escape(title)}</h3>\n"
        f'<p class="blazon">{escape(archived.summary)}</p>{scenario}</header>\n'
        f"{tale}{reports}{_hosts(archived)}{remarks}</article>\n"
    )


def _kicker(campaign: Campaign, archived: ArchivedBattle) -> str:
    battle = archived.fight.battle
    parts = [f"Battle {battle.number}"]
    if battle.settled_at:
        parts.append(day_in(battle.settled_at, campaign.zone))
    if battle.played_on:
        parts.append(f"Recorded afterwards; played on {full_date(battle.played_on)}")
    return " · ".join(parts)


def _hosts(archived: ArchivedBattle) -> str:
    if not archived.sides:
        return ""
    between = "" if archived.fight.is_duel else '<p class="kicker against">Against</p>\n'
    sides = between.join("".join(map(_fighter, side)) for side in archived.sides)
    return f'<div class="hosts">{sides}</div>\n'


def _fighter(fighter: ArchivedParticipant) -> str:
    participant = fighter.participant
    name = name_with_arms(participant.warlord.arms, participant.warlord.name)
    honor = ""
    deeds = ""
    if award := fighter.award:
        honor = f' <span class="num {escape(participant.outcome)}">{signed(award.honor)} <small>honor</small></span>'
        deeds = _deeds(award)
    army = " ".join([f"{fighter.army}.", *fighter.ambush_sentences])
    return f'<div><h4>{name}{honor}</h4>\n<p class="soft small">{escape(army)}</p>{deeds}</div>\n'


def _deeds(award: Award) -> str:
    hold = f'<li class="{"good" if award.held else "bad"}">{escape(award.verdict)}</li>'
    return f'\n<ul class="deeds">{"".join(map(_deed, award.lines))}{hold}</ul>'


def _deed(line: DeedLine) -> str:
    times = f" ×{line.count}" if line.count > 1 else ""
    return f"<li>{escape(line.deed)}{times} <b>{signed(line.honor)}</b></li>\n"
