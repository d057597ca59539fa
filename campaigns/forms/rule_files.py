"""Bringing in rules and domains from a file, a paste or another campaign."""

from typing import Any

from django import forms
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from campaigns.forms.base import Form
from campaigns.forms.rulebooks import RevisionForm
from campaigns.models import Campaign
from campaigns.rules import files, points
from campaigns.rules.book import toml_files
from campaigns.rules.book.origins import baseline
from campaigns.rules.book.revising import taken_from
from campaigns.rules.domain import Domain
from campaigns.rules.events import points_per_ap
from campaigns.rules.refusal import refusal
from campaigns.rules.ruleset import Ruleset
from campaigns.rules.tables.reading import Proposal, read_file, read_text

_SIGNER = signing.Signer(salt="rules-in-preview")
_SHIPPED = "*"


def _contents(upload: UploadedFile) -> bytes:
    files.refuse_large(upload.size or 0)
    return bytes(upload.read())


class ImportForm(Form):
    table = forms.CharField(
        label="Paste a table",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "wrap": "off", "spellcheck": "false", "class": "pasted"}),
    )
    file = forms.FileField(label="Or choose a file", required=False, help_text="CSV, TSV or XLSX, up to 1 MB.")
    replaces = forms.ChoiceField(label="Import it as", required=False)

    def __init__(self, rules: Ruleset, *args: Any) -> None:
        super().__init__(*args)
        self.in_army_points = points_per_ap(rules) == points.ONE
        troops_of = [(domain.key, f"The new troops of {domain.name}") for domain in rules.domains]
        self.fields["replaces"].choices = [("", "A new domain"), *troops_of]  # type: ignore[attr-defined]

    def read(self) -> Proposal:
        table, upload = self.cleaned_data["table"], self.cleaned_data["file"]
        if bool(table.strip()) == bool(upload):
            raise refusal("one-source", "Either paste a table or choose a file.")
        if upload:
            return read_file(_contents(upload), upload.name, in_army_points=self.in_army_points)
        return read_text(table, in_army_points=self.in_army_points)


class AdoptForm(RevisionForm):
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
        self.others = {other.slug: other for other in others}
        choices = [("", ""), *((other.slug, other.name) for other in others), (_SHIPPED, "The rules as shipped")]
        self.fields["source"].choices = choices  # type: ignore[attr-defined]

    def proposed(self) -> Ruleset:
        source = self._source()
        held = {"is_domain": isinstance(source, Domain), "document": source.model_dump(mode="json")}
        self.data["held"] = _SIGNER.sign_object(held, compress=True)  # type: ignore[index]
        return taken_from(self.rules, source, self.cleaned_data["taking"])

    def carried(self) -> dict[str, str]:
        return {name: self.data[name] for name in ("version", "taking", "held")}

    def _source(self) -> Ruleset | Domain:
        upload, slug = self.cleaned_data["file"], self.cleaned_data["source"]
        if upload and not slug:
            return toml_files.read(_contents(upload))
        if slug and not upload:
            return baseline(self.rules) if slug == _SHIPPED else self.others[slug].rules
        try:
            held = _SIGNER.unsign_object("" if upload else self.cleaned_data["held"])
        except signing.BadSignature as error:
            raise refusal("one-source", "Choose either a file or something to copy from.") from error
        return (Domain if held["is_domain"] else Ruleset).model_validate(held["document"])
