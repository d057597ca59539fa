"""Bringing in rules and domains from a file, a paste or another campaign."""

from dataclasses import replace
from functools import partial
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict

from campaigns.forms.base import Form
from campaigns.forms.rulebooks.editor import RulesRevisionForm
from campaigns.forms.tables import contents_of, require_one_source, spreadsheet_field
from campaigns.importers import toml_files
from campaigns.importers.army_lists.reading import Proposal, read_file, read_text
from campaigns.models import Campaign
from campaigns.rules import points
from campaigns.rules.orders.domain import Domain
from campaigns.rules.refusal import refusal
from campaigns.rules.rulebooks.origins import as_shipped
from campaigns.rules.rulebooks.pricing import Priced, conversion_remarks, likely_scale
from campaigns.rules.rulebooks.revising import taken_from
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.tournament import points_per_ap, repriced

_SIGNER = signing.Signer(salt="rules-in-preview")
_SHIPPED = "*"


def _offer_scales(form: Form, rules: Ruleset) -> None:
    """Add a field that asks what a list is priced in. Only rules that count in another game's points need it."""
    own = points_per_ap(rules)
    if own != points.ONE:
        choices = {
            "": "Tell from the list",
            str(own): rules.unit,
            str(points.ONE): f"Day of Battle’s points, to be multiplied by {points.show(own)}",
        }
        form.fields["scale"] = forms.TypedChoiceField(
            label="The list is priced in", choices=choices, coerce=int, empty_value=None, required=False
        )


class DomainImportForm(Form):
    table = forms.CharField(
        label="Paste a table",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "wrap": "off", "spellcheck": "false", "class": "pasted"}),
    )
    file = spreadsheet_field()
    replaces = forms.ChoiceField(label="Import it as", required=False)

    def __init__(self, rules: Ruleset, *args: Any) -> None:
        super().__init__(*args)
        self.rules = rules
        _offer_scales(self, rules)
        troops_of = [(domain.key, f"The new troops of {domain.name}") for domain in rules.domains]
        self.fields["replaces"].choices = [("", "A new domain"), *troops_of]  # type: ignore[attr-defined]

    def read(self) -> Proposal:
        """The list in these rules' points, laid over the domain that it replaces."""
        table = self.cleaned_data["table"]
        upload = self.cleaned_data["file"]
        require_one_source(table, upload, "Either paste a table or choose a file.")
        read = partial(read_file, contents_of(upload), upload.name) if upload else partial(read_text, table)
        stated = self.cleaned_data.get("scale")
        scale = stated or points_per_ap(self.rules)
        proposal = read(in_army_points=scale == points.ONE)
        # Kinds are guessed from costs, so a list that turns out to be in AP is read again.
        if not stated and likely_scale(self.rules, proposal.domain) != scale:
            scale = points.ONE
            proposal = read(in_army_points=True)
        remarks = conversion_remarks(self.rules, Priced(proposal.domain, stated))
        if key := self.cleaned_data["replaces"]:
            # Its warlord may be kept, so the old list is put into the table's points first.
            proposal = proposal.over(repriced(self.rules.domain(key), points_per_ap(self.rules), scale))
        domain = repriced(proposal.domain, scale, points_per_ap(self.rules))
        return replace(proposal, domain=domain, remarks=[*remarks, *proposal.remarks])


class AdoptForm(RulesRevisionForm):
    """A browser cannot send a file twice, so what was read travels through the preview in `held`."""

    file = forms.FileField(label="A TOML file", required=False, help_text="Rules or one domain, up to 1 MB.")
    source = forms.ChoiceField(label="Or copy from", required=False)
    taking = forms.ChoiceField(
        label="Take",
        initial="all",
        widget=forms.RadioSelect,
        choices={
            "all": "The rules and their domains, in place of these",
            "rules": "The rules, keeping this campaign’s domains",
            "domains": "Only the domains, adding them to these",
        },
    )
    held = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, campaign: Campaign, data: QueryDict | None, others: list[Campaign], **kwargs: Any) -> None:
        super().__init__(campaign, data, **kwargs)
        _offer_scales(self, self.rules)
        self.others = {other.slug: other for other in others}
        choices = [("", ""), *((other.slug, other.name) for other in others), (_SHIPPED, "The rules as shipped")]
        self.fields["source"].choices = choices  # type: ignore[attr-defined]

    def proposed(self) -> Ruleset:
        source = self._source()
        self.data["held"] = _SIGNER.sign_object(_as_held(source), compress=True)  # type: ignore[index]
        if isinstance(source, Priced):
            source = Priced(source.domain, self.cleaned_data.get("scale") or source.per_ap)
        rules, self.remarks = taken_from(self.rules, source, self.cleaned_data["taking"])
        return rules

    def carried(self) -> dict[str, str]:
        return {name: self.data[name] for name in ("version", "taking", "scale", "held") if name in self.data}

    def _source(self) -> Ruleset | Priced:
        upload = self.cleaned_data["file"]
        slug = self.cleaned_data["source"]
        if upload and not slug:
            return toml_files.read(contents_of(upload))
        if slug and not upload:
            return as_shipped(self.rules) if slug == _SHIPPED else self.others[slug].rules
        try:
            # Here he chose both sources or neither. Both is refused, and so is neither if nothing is held.
            held = _SIGNER.unsign_object("" if upload else self.cleaned_data["held"])
        except signing.BadSignature as error:
            raise refusal("one-source", "Choose either a file or something to copy from.") from error
        if held["is_domain"]:
            return Priced(Domain.model_validate(held["document"]), held.get("per_ap"))
        return Ruleset.model_validate(held["document"])


def _as_held(source: Ruleset | Priced) -> dict[str, Any]:
    if isinstance(source, Priced):
        return {"is_domain": True, "document": source.domain.model_dump(mode="json"), "per_ap": source.per_ap}
    return {"is_domain": False, "document": source.model_dump(mode="json")}
