"""The organizer's rules editor."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.forms.rulebooks.editor import DocumentForm, DomainForm, FixedChangeForm, SectionForm
from campaigns.forms.rulebooks.uploads import AdoptForm, DomainImportForm
from campaigns.importers.army_lists.reading import Proposal
from campaigns.queries import obstacles
from campaigns.queries.rulebooks import RulesReference, others_run_by
from campaigns.rules.rulebooks import revising as revised
from campaigns.rules.rulebooks.parts import section_parts
from campaigns.views.loaders import organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import get_or_post, page, posted, refusals_shown_on
from campaigns.views.rulebooks.reference import domain_or_404
from campaigns.views.rulebooks.revising import count_upload, revising


def _closed(request: HttpRequest, viewer: Viewer) -> HttpResponse | None:
    rules_page = reverse("campaign_rules", args=[viewer.campaign.slug])
    return turned_away(request, obstacles.to_play(viewer.campaign), rules_page)


@require_safe
def editor(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    book = RulesReference(viewer.campaign.rules, viewer.campaign.rulebook_id)
    context = {"title": "Change the rules", "tab": "rules", "book": book}
    return _closed(request, viewer) or page(request, viewer, "rulebooks/editor.html", **context)


def _edit(request: HttpRequest, viewer: Viewer, form: DocumentForm, title: str) -> HttpResponse:
    if request.POST.get("do") == "more":
        form.add_spare_rows()
    return _closed(request, viewer) or revising(request, viewer, form, "rulebooks/edit.html", title=title)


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
    start = revised.blank_domain(rules)
    if request.method == "GET" and (key := request.GET.get("copy")):
        original = domain_or_404(rules, key)
        start = original.model_dump(mode="json") | {"name": f"{original.name[:73]} (copy)", "retired": False}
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
    obstacle = obstacles.to_remove_domain(viewer.campaign, key) if verb == "remove" else None
    if answer := _closed(request, viewer) or turned_away(request, obstacle, reverse("rules_editor", args=[slug])):
        return answer
    form = FixedChangeForm(
        viewer.campaign,
        posted(request),
        lambda rules: (
            revised.without_domain(rules, key)
            if verb == "remove"
            else revised.with_retired(rules, key, retired=verb == "retire")
        ),
    )
    return revising(request, viewer, form, "rulebooks/form.html", title=f"{verb.title()} {domain.name}")


@get_or_post
def import_domain(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    form = DomainImportForm(viewer.campaign.rules, posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_shown_on(form):
            count_upload(request)
            return _imported(request, viewer, form.read(), form.cleaned_data["replaces"])
    context = {"title": "Import a domain", "tab": "rules", "form": form}
    return _closed(request, viewer) or page(request, viewer, "rulebooks/import.html", **context)


def _imported(request: HttpRequest, viewer: Viewer, proposal: Proposal, key: str) -> HttpResponse:
    """The preview of an import is the domain's own form, filled in, so that he can mend it before he confirms."""
    campaign = viewer.campaign
    if key:
        start = revised.as_replacement(proposal.domain, campaign.rules.domain(key))
        action = reverse("edit_domain", args=[campaign.slug, key])
    else:
        start, action = proposal.domain.model_dump(mode="json"), reverse("new_domain", args=[campaign.slug])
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
    title = "Upload or copy rules"
    return _closed(request, viewer) or revising(request, viewer, form, "rulebooks/adopt.html", title=title)
