"""Drawing a realm from a seed. That is slow, so it is done before the campaign's lock is taken."""

from django.db import transaction

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.realm.founding import found_realm
from campaigns.actions.transaction import Act, writing, writing_unseated
from campaigns.models import Campaign
from campaigns.queries.realm import drawing
from campaigns.queries.realm.events import realm_of
from campaigns.rules.realm.geography import Geography
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.text.events.realm import RealmDrawn


def draw_realm(*, by: Viewer, seed: int | None = None, version: str | None = None) -> None:
    """Draw the campaign's realm, or another in its place. It has room for all who play.

    With `version`, refuse if the realm has changed since the form was drawn.
    """
    by.organizer()
    seed = any_seed() if seed is None else seed
    geography = generated(seed, drawing.players_to_settle(by.campaign))
    with writing(by, organizer=True, when_ended=True) as act:
        old = drawing.stored_realm(act.campaign)
        if version not in (None, drawing.realm_version(old)):
            raise refusal("stale", "The map has changed since you opened the page, so nothing more was drawn.")
        refuse_if(drawing.to_draw(act.campaign, old))
        found_realm(act, geography, seed=seed)
        act.record(RealmDrawn(by=act.actor, seed=seed, fiefs=len(geography.fiefs), again=bool(old)))


def draw_after_commit(act: Act) -> None:
    """Call it when a battle is set up. If drawing fails the battle stands, and the next one tries again."""
    if act.campaign.has_map and not realm_of(act.campaign):
        transaction.on_commit(lambda: draw_if_missing(act.campaign.pk), robust=True)


def draw_if_missing(campaign_id: int) -> None:
    """Draw the realm of a campaign that wants a map and has none. If it cannot have one, its map is turned off."""
    waiting = Campaign.objects.filter(pk=campaign_id, has_map=True, realm=None)
    campaign = waiting.first()
    if not campaign:
        return
    seed = any_seed()
    geography = None if drawing.to_have_map(campaign) else generated(seed, drawing.players_to_settle(campaign))
    with writing_unseated(campaign_id) as act:
        if not waiting.exists():
            act.is_public = False
        elif geography:
            found_realm(act, geography, seed=seed)
            act.record(RealmDrawn(by=None, seed=seed, fiefs=len(geography.fiefs), again=False))
        else:
            act.campaign.has_map = False


def any_seed() -> int:
    return ambient.chance().randint(1, drawing.LARGEST_SEED)


def generated(seed: int, players: int) -> Geography:
    # It imports Shapely, which a server that draws no realm need not load.
    from campaigns.rules.realm.generating import generate  # noqa: PLC0415

    return generate(seed, players)
