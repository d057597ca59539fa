"""Founding a campaign, and deleting it."""

import secrets
from dataclasses import asdict

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.accounts import quota
from campaigns.actions.campaign import hidden
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.actions.transaction import Act, lock_account, writing
from campaigns.models import Campaign, Rulebook, RulesVersion, Seat, User
from campaigns.queries.accounts import organized_by
from campaigns.rules.refusal import refusal
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.rules.words import folded
from campaigns.text.events.campaign import CampaignFounded

DEMO_SLUG = "demo"
_LONGEST_SLUG = 60
# Leaves room for a random ending.
_LONGEST_STEM = 52
# Enough for a club's season. The clock deletes the rest of a larger campaign.
_BATCHES_DELETED_AT_ONCE = 10


def found_campaign(
    *, user: User | None, settings: CampaignSettings, founder: str, plays: bool = True, rules: Ruleset | None = None
) -> Viewer:
    """Found a campaign and seat its organizer. Only the demo has no `user`."""
    with transaction.atomic():
        if user:
            refuse_twin(user, settings.name)
        now = ambient.now()
        rulebook = Rulebook.holding(rules or shipped_rules())
        campaign = Campaign(**asdict(settings), rulebook=rulebook, founded_at=now)
        save_with_free_slug(campaign, slugify(settings.name) if user else DEMO_SLUG, reserved=bool(user))
        quota.charge(user, campaign, max(quota.FOUNDING_BYTES, len(rulebook.text)))
        RulesVersion.objects.create(campaign=campaign, number=1, rulebook=rulebook, at=now)
        seat = Seat.objects.create(campaign=campaign, number=1, name=founder, user=user, is_organizer=True, plays=plays)
        viewer = Viewer(campaign, user, seat)
        act = Act(viewer)
        act.record(CampaignFounded(by=act.actor, name=campaign.name))
    return viewer


def refuse_twin(user: User, name: str) -> None:
    lock_account(user)
    running = organized_by(user).filter(state=Campaign.State.RUNNING)
    if folded(name) in map(folded, running.values_list("name", flat=True)):
        raise refusal("twin-campaign", f"You already run a campaign called “{name}”. It is on your home page.")


def save_with_free_slug(campaign: Campaign, wanted: str, *, reserved: bool = True) -> None:
    """Save a campaign under this slug or, if it is taken, one like it. `reserved` keeps the demo's free."""
    if 0 < len(wanted) <= _LONGEST_SLUG and not (reserved and wanted == DEMO_SLUG):
        try:
            with transaction.atomic():
                campaign.slug = wanted
                return campaign.save()
        except IntegrityError:
            pass
    stem = wanted[:_LONGEST_STEM].strip("-_") or "campaign"
    campaign.slug = f"{stem}-{secrets.token_hex(3)}"
    return campaign.save()


def delete_campaign(*, by: Viewer, typed_name: str) -> None:
    with writing(by, organizer=True, when_ended=True) as act:
        if folded(typed_name) != folded(act.campaign.name):
            raise refusal("wrong-name", f"Type the campaign’s name, “{act.campaign.name}”, to delete it.")
        act.is_public = False
        hidden.discard(act.campaign.pk)
    hidden.clear(by.campaign.pk, most_batches=_BATCHES_DELETED_AT_ONCE)
