"""Reading and downloading rules: the shipped ones, and every version of a campaign's."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaigns.importers import toml_files
from campaigns.models import Campaign, RulesVersion
from campaigns.models.campaigns import ruleset
from campaigns.queries.rulebooks import SHIPPED_DIGEST, RulesReference, changes, versions
from campaigns.rules.orders.domain import Domain
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebooks.differences import differences
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.views.loaders import viewer_or_404
from campaigns.views.responses import page


def domain_or_404(rules: Ruleset, key: str) -> Domain:
    try:
        return rules.domain(key)
    except Refusal as refused:
        raise Http404 from refused


def _version_or_404(request: HttpRequest, campaign: Campaign, all_versions: list[RulesVersion]) -> RulesVersion:
    wanted = request.GET.get("version") or str(campaign.rules_number)
    for version in all_versions:
        if str(version.number) == wanted:
            return version
    raise Http404


def _download(request: HttpRequest, rules: Ruleset, title: str, stem: str) -> HttpResponse:
    """The whole ruleset, or with `?domain=KEY` one domain."""
    if key := request.GET.get("domain"):
        text = toml_files.write_domain(rules, domain_or_404(rules, key))
        stem = key
    else:
        text = toml_files.write_rules(rules, title)
    headers = {"Content-Disposition": content_disposition_header(True, f"{stem}.toml")}
    return HttpResponse(text, content_type="application/toml; charset=utf-8", headers=headers)


@require_safe
def shipped(request: HttpRequest) -> HttpResponse:
    book = RulesReference(shipped_rules(), SHIPPED_DIGEST)
    return render(request, "rulebooks/shipped.html", {"title": "The rules", "book": book})


@require_safe
def shipped_file(request: HttpRequest) -> HttpResponse:
    return _download(request, shipped_rules(), "The rules that dob ships with", "rules")


@require_safe
def campaign_rules(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    all_versions = versions(viewer.campaign)
    version = _version_or_404(request, viewer.campaign, all_versions)
    book = RulesReference(ruleset(version.rulebook_id), version.rulebook_id)
    earlier_digest = next((other.rulebook_id for other in all_versions if other.number < version.number), "")
    return page(
        request,
        viewer,
        "rulebooks/campaign.html",
        title="The rules",
        tab="rules",
        version=version,
        versions=all_versions,
        book=book,
        earlier_digest=earlier_digest,
        # The template calls this only if it has not cached the result.
        changes=lambda: changes(differences(ruleset(earlier_digest), book.rules), book.rules, []),
    )


@require_safe
def campaign_file(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = viewer_or_404(request, slug).campaign
    version = _version_or_404(request, campaign, versions(campaign))
    title = f"The rules of {campaign.name}, version {version.number}"
    return _download(request, ruleset(version.rulebook_id), title, f"{slug}-rules-{version.number}")
