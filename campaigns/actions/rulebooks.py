"""Giving a campaign a new version of its rules."""

from campaigns.access import Viewer
from campaigns.actions.accounts import quota
from campaigns.actions.transaction import require_running, writing
from campaigns.models import Campaign, Rulebook, RulesVersion
from campaigns.queries.rulebooks import existing_warlords
from campaigns.rules.refusal import refusal, refuse_any
from campaigns.rules.rulebooks import playability
from campaigns.rules.rulebooks.differences import RuleDifference, differences
from campaigns.rules.rulebooks.origins import credited
from campaigns.rules.rulebooks.playability import ExistingWarlord
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.text.events.rulebooks import RulesRevised

_TOLD_IN_CHRONICLE = 5
_LONGEST_TOLD = 200


def require_current(campaign: Campaign, version: int) -> None:
    if version != campaign.rules_number:
        message = (
            f"The rules became version {campaign.rules_number} after you opened this page, so this was not saved. "
            "What you entered is still here: preview it to see how it differs from them now."
        )
        raise refusal("stale-rules", message, version=campaign.rules_number)


def check_revision(campaign: Campaign, rules: Ruleset, warlords: list[ExistingWarlord]) -> list[RuleDifference]:
    """What would change, if the campaign can take these rules. The preview asks this too."""
    require_running(campaign)
    refuse_any(playability.problems(rules, campaign.rules, warlords))
    if not (found := differences(campaign.rules, rules)):
        raise refusal("no-change", "Nothing here differs from the present rules.")
    return found


def revise_rules(*, by: Viewer, rules: Ruleset, version: int, note: str = "") -> RulesVersion:
    """`version` is the number of the rules that were edited. A battle with a muster keeps its own rulebook."""
    with writing(by, organizer=True) as act:
        campaign = act.campaign
        require_current(campaign, version)
        found = check_revision(campaign, rules, existing_warlords(campaign))
        campaign.rulebook = Rulebook.holding(credited(rules))
        campaign.rules_number = version + 1
        quota.charge_text(act.by, campaign.rulebook.text)
        told = [str(difference)[:_LONGEST_TOLD] for difference in found[:_TOLD_IN_CHRONICLE]]
        act.record(
            RulesRevised(by=act.actor, version=version + 1, changes=told, more=len(found) - len(told), reason=note)
        )
        return RulesVersion.objects.create(
            campaign=campaign, number=version + 1, rulebook=campaign.rulebook, note=note, at=act.now
        )
