"""The organizer's rules editor."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.forms.rulebooks.editor import DocumentForm, DomainForm, FixedChangeForm, SectionForm
from campaigns.forms.rulebooks.uploads import AdoptForm, DomainImportForm
from campaigns.importers.army_lists.reading import Proposal
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.accounts import others_run_by
from campaigns.queries.rulebooks import RulesReference
from campaigns.rules.rulebooks.field_types import LONGEST_LABEL
from campaigns.rules.rulebooks.newer_values import left_alone, nothing_newer, with_newer_values
from campaigns.rules.rulebooks.parts import section_parts
from campaigns.rules.rulebooks.revising import as_replacement, blank_domain, with_retired, without_domain
from campaigns.views.loaders import organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import get_or_post, page, posted, refusals_shown_on
from campaigns.views.rulebooks.reference import domain_or_404
from campaigns.views.rulebooks.revising import revise_in_steps
from campaigns.views.uploads import count_upload


def _turned_away_if_ended(request: HttpRequest, viewer: Viewer) -> HttpResponse | None:
    rules_page = path_to("campaign_rules", viewer.campaign.slug)
    return turned_away(request, obstacles.to_play(viewer.campaign), rules_page)


@require_safe
def editor(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    book = RulesReference(viewer.campaign.rules, viewer.campaign.rulebook_id)
    context = {"title": "Change the rules", "tab": "rules", "book": book}
    return _turned_away_if_ended(request, viewer) or page(request, viewer, "rulebooks/editor.html", **context)


def _edit(request: HttpRequest, viewer: Viewer, form: DocumentForm, title: str) -> HttpResponse:
    if request.POST.get("do") == "more":
        form.add_spare_rows()
    if answer := _turned_away_if_ended(request, viewer):
        return answer
    return revise_in_steps(request, viewer, form, "rulebooks/edit.html", title=title)


@get_or_post
def edit_section(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    for part in section_parts(viewer.campaign.rules):
        if part.key == key:
            return _edit(request, viewer, SectionForm(viewer.campaign, posted(request), part), part.title)
    raise Http404


@get_or_post
def new_domain(request: HttpRequest, slug: str) -> HttpResponse:
    """With `?copy=KEY` it starts as a copy of that domain."""
    viewer = organizer_or_404(request, slug)
    rules = viewer.campaign.rules
    start = blank_domain(rules)
    if request.method == "GET" and (key := request.GET.get("copy")):
        original = domain_or_404(rules, key)
        suffix = " (copy)"
        name = original.name[: LONGEST_LABEL - len(suffix)] + suffix
        start = original.model_dump(mode="json") | {"name": name, "retired": False}
    return _edit(request, viewer, DomainForm(viewer.campaign, posted(request), start), "A new domain")


@get_or_post
def edit_domain(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    domain = domain_or_404(viewer.campaign.rules, key)
    form = DomainForm(viewer.campaign, posted(request), domain.model_dump(mode="json"), key)
    return _edit(request, viewer, form, domain.name)


@get_or_post
def shelve_domain(request: HttpRequest, slug: str, key: str, verb: str) -> HttpResponse:
    """Retire, restore or remove it. There is nothing to fill in, so a GET shows the preview."""
    viewer = organizer_or_404(request, slug)
    domain = domain_or_404(viewer.campaign.rules, key)
    if answer := _turned_away_if_ended(request, viewer):
        return answer
    if verb == "remove":
        obstacle = obstacles.to_remove_domain(viewer.campaign, key)
        if answer := turned_away(request, obstacle, path_to("rules_editor", slug)):
            return answer
        change = partial(without_domain, key=key)
    else:
        change = partial(with_retired, key=key, retired=verb == "retire")
    form = FixedChangeForm(viewer.campaign, posted(request), change)
    return revise_in_steps(request, viewer, form, "rulebooks/form.html", title=f"{verb.title()} {domain.name}")


@get_or_post
def import_domain(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    form = DomainImportForm(viewer.campaign.rules, posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_shown_on(form):
            count_upload(request)
            return _import_preview(request, viewer, form.read(), form.cleaned_data["replaces"])
    context = {"title": "Import a domain", "tab": "rules", "form": form}
    return _turned_away_if_ended(request, viewer) or page(request, viewer, "rulebooks/import.html", **context)


def _import_preview(request: HttpRequest, viewer: Viewer, proposal: Proposal, key: str) -> HttpResponse:
    """The preview of an import is the domain's own form, filled in, so that he can mend it before he confirms."""
    campaign = viewer.campaign
    if key:
        start = as_replacement(proposal.domain, campaign.rules.domain(key))
        action = path_to("edit_domain", campaign.slug, key)
    else:
        start = proposal.domain.model_dump(mode="json")
        action = path_to("new_domain", campaign.slug)
    context = {
        "proposal": proposal,
        "action": action,
        "stances": RulesReference(campaign.rules).stances_of(proposal.domain),
    }
    form = DomainForm(campaign, None, start, key)
    return page(request, viewer, "rulebooks/edit.html", title="Check the import", tab="rules", form=form, **context)


@get_or_post
def adopt_rules(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    others = others_run_by(viewer.user, viewer.campaign)
    form = AdoptForm(viewer.campaign, posted(request), others, files=request.FILES or None)
    if answer := _turned_away_if_ended(request, viewer):
        return answer
    return revise_in_steps(request, viewer, form, "rulebooks/adopt.html", title="Upload or copy rules")


@get_or_post
def adopt_newer_values(request: HttpRequest, slug: str) -> HttpResponse:
    """There is nothing to fill in, so a GET shows the preview."""
    viewer = organizer_or_404(request, slug)
    rules = viewer.campaign.rules
    if answer := _turned_away_if_ended(request, viewer):
        return answer
    if answer := turned_away(request, nothing_newer(rules), path_to("rules_editor", slug)):
        return answer
    form = FixedChangeForm(viewer.campaign, posted(request), with_newer_values)
    form.remarks = left_alone(rules)
    return revise_in_steps(request, viewer, form, "rulebooks/form.html", title="Take the newer values")
