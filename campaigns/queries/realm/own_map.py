"""A map of one's own: its draft, and what may be done with it."""

from campaigns.models import Campaign, MapDraft, Picture, Realm
from campaigns.queries import obstacles
from campaigns.queries.realm import drawing
from campaigns.queries.solo.contest import Contest
from campaigns.rules.realm import placing
from campaigns.rules.realm.geography import FIEFS_PER_PLAYER, MOST_FIEFS
from campaigns.rules.refusal import Problem
from campaigns.rules.solo import rivals
from campaigns.rules.words import counted

NO_DRAFT = Problem("no-draft", "No map is being prepared. It may have been put to use, or thrown away.")


def draft_of(campaign: Campaign) -> MapDraft | None:
    drafts = MapDraft.objects.select_related("picture").defer("picture__large", "picture__small")
    return drafts.filter(campaign=campaign).first()


def picture_of(realm: Realm) -> Picture:
    """Without its copies."""
    return Picture.objects.defer("large", "small").get(pk=realm.picture_id or 0)


def fiefs_wanted(players: int) -> int:
    return min(max(players, 1) * FIEFS_PER_PLAYER, MOST_FIEFS)


def is_late(campaign: Campaign) -> bool:
    """Whether a new map would replace one that has been fought over."""
    realm = drawing.stored_realm(campaign)
    return bool(realm and drawing.is_fought_over(realm))


def to_prepare(campaign: Campaign, draft: MapDraft | None) -> Problem | None:
    """A draft can be begun only while the realm can be replaced. Once begun it can be finished, whatever is fought."""
    if draft:
        return obstacles.to_write(campaign)
    return drawing.to_draw(campaign, drawing.stored_realm(campaign))


def to_edit_draft(campaign: Campaign, draft: MapDraft | None) -> Problem | None:
    return obstacles.to_write(campaign) if draft else NO_DRAFT


def to_use_draft(campaign: Campaign, draft: MapDraft | None) -> Problem | None:
    if not draft:
        return NO_DRAFT
    players = drawing.players_to_settle(campaign)
    fiefs = len(draft.placed)
    return (
        obstacles.to_write(campaign)
        or drawing.to_have_map(campaign)
        or _to_hold_contest(Contest(campaign), fiefs)
        or placing.shortage(fiefs, players)
    )


def _to_hold_contest(contest: Contest, fiefs: int) -> Problem | None:
    needed = rivals.fewest_fiefs(len(contest.lords))
    if not contest.rivals or fiefs >= needed:
        return None
    more = counted(needed - fiefs, "more fief")
    return Problem("too-few-fiefs", f"You and your rivals need {needed} fiefs to fight over, so place {more}.")


def to_add_fief(campaign: Campaign, realm: Realm | None) -> Problem | None:
    if not realm or not realm.picture_id:
        return Problem("not-own-map", "Fiefs can be added only to a map that was made from your own picture.")
    return obstacles.to_write(campaign) or placing.room_problem(len(realm.geography.fiefs))


def to_rework(campaign: Campaign, realm: Realm | None) -> Problem | None:
    """To begin a draft as a copy of the map that is in use."""
    if not realm or not realm.picture_id:
        return Problem("not-own-map", "The present map was not made from your own picture.")
    return drawing.to_draw(campaign, realm)
