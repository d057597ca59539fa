"""The steps that every change of rules takes: a form, a preview, then a new version."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Viewer
from campaigns.actions.rulebooks import check_revision, require_current, revise_rules
from campaigns.forms.rulebooks.editor import NoteForm, RulesRevisionForm
from campaigns.queries.rulebooks import RulesReference, changes, existing_warlords, unsettled_battles
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.views.responses import page, refusals_shown_on
from campaigns.views.uploads import count_upload

_SECTIONS_THAT_SET_THE_PACE = {"ranks", "levy", "stances", "motivations", "deeds"}


def revise_in_steps(
    request: HttpRequest, viewer: Viewer, form: RulesRevisionForm, template: str, **context: Any
) -> HttpResponse:
    """The button named `do` says which step: `save`, `preview` (the default), or anything else for the form again."""
    step = request.POST.get("do", "preview")
    if step in ("preview", "save") and form.is_valid():
        with refusals_shown_on(form):
            if request.FILES:
                count_upload(request)
            version = form.cleaned_data["version"]
            rules = form.proposed()
            form.move_to_current_version()
            require_current(viewer.campaign, version)
            note = NoteForm(request.POST)
            if step == "save" and note.is_valid():
                saved = revise_rules(by=viewer, rules=rules, version=version, note=note.cleaned_data["note"])
                messages.success(request, f"Saved as version {saved.number} of the rules.")
                return redirect("rules_editor", viewer.campaign.slug)
            return _preview(request, viewer, form, rules, note)
    return page(request, viewer, template, tab="rules", form=form, **context)


def _preview(
    request: HttpRequest, viewer: Viewer, form: RulesRevisionForm, rules: Ruleset, note: NoteForm
) -> HttpResponse:
    campaign = viewer.campaign
    warlords = existing_warlords(campaign)
    found = check_revision(campaign, rules, warlords)
    touched = {difference.part.key for difference in found}
    changes_the_pace = bool(touched & _SECTIONS_THAT_SET_THE_PACE) and not rules.event
    context = {
        "changes": changes(found, rules, warlords),
        "battles": unsettled_battles(campaign),
        "book": RulesReference(rules) if changes_the_pace else None,
        "note": note,
        "unit": rules.unit,
    }
    return page(
        request, viewer, "rulebooks/preview.html", title="Preview the change", tab="rules", form=form, **context
    )
