"""The forms of the rules editor. Each proposes a whole new ruleset."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, TypeVar

from django import forms
from django.http import QueryDict
from pydantic import BaseModel, ValidationError

from campaigns.forms.base import Form, LineField
from campaigns.forms.rulebooks.fields import RuleSettingsForm, field_name, initial_of, origin_of, setting_field
from campaigns.forms.rulebooks.rows import RowForm
from campaigns.models import Campaign
from campaigns.rules.orders.domain import MOST_TROOP_TYPES, Domain
from campaigns.rules.refusal import refusal
from campaigns.rules.rulebooks.keys import give_keys
from campaigns.rules.rulebooks.parts import RulesPart, Values, domain_part
from campaigns.rules.rulebooks.revising import bring_into_step, free_domain_key, with_domains
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.section_types import Document, Section
from campaigns.rules.rulebooks.sections import domain_section
from campaigns.rules.rulebooks.validation import Path, faults
from campaigns.text.limits import MOST_REASON_CHARACTERS

_Model = TypeVar("_Model", bound=BaseModel)
_SPARE_ROWS = 4
_MOST_ROWS = MOST_TROOP_TYPES + 2 * _SPARE_ROWS
_FAULTY = "Nothing was saved. Correct what is marked in red."


class NoteForm(Form):
    note = LineField(
        label="Reason (optional)", max_length=MOST_REASON_CHARACTERS, required=False, help_text="Everyone will see it."
    )


class RulesRevisionForm(Form):
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, campaign: Campaign, data: QueryDict | None, **kwargs: Any) -> None:
        super().__init__(None if data is None else data.copy(), **kwargs)
        self.rules = campaign.rules
        # What the preview should say about how the change was arrived at.
        self.remarks: list[str] = []
        self.initial["version"] = campaign.rules_number

    def proposed(self) -> Ruleset:
        """The new rules, from a valid form. It may raise a Refusal."""
        raise NotImplementedError

    def carried(self) -> dict[str, str]:
        """What the preview must post back for nothing to be lost."""
        return {name: self.data[name] for name in self.data if name not in ("do", "note", "csrfmiddlewaretoken")}

    def move_to_current_version(self) -> None:
        """If the rules changed while the form was open, he is told so once, and can then send it again."""
        self.data["version"] = self.initial["version"]  # type: ignore[index]


class FixedChangeForm(RulesRevisionForm):
    """A change with nothing to fill in."""

    def __init__(self, campaign: Campaign, data: QueryDict | None, change: Callable[[Ruleset], Ruleset]) -> None:
        super().__init__(campaign, QueryDict(f"version={campaign.rules_number}") if data is None else data)
        self.change = change

    def proposed(self) -> Ruleset:
        return self.change(self.rules)


class DocumentForm(RulesRevisionForm, RuleSettingsForm):
    """One section of a document: its settings, and its rows as a formset. `saved` gives the origins."""

    def __init__(
        self, campaign: Campaign, data: QueryDict | None, section: Section, document: Document, saved: RulesPart | None
    ) -> None:
        super().__init__(campaign, data, initial=initial_of(section.settings, document))
        self.section = section
        self.document = document
        self.saved_rows = saved.rows if saved else {}
        self.settings = section.settings
        self._add_fields(saved.values if saved else {})
        self.rows = self._formset() if section.rows else None

    def _add_fields(self, saved: Values) -> None:
        shown = self.data if self.is_bound else self.initial
        for setting in self.settings:
            name = field_name(setting.path)
            origin = origin_of(shown.get(name), saved.get(setting.path))
            self.fields[name] = setting_field(setting)
            self.fields[name].help_text = ". ".join(filter(None, [origin, setting.help]))

    @property
    def setting_fields(self) -> list[forms.BoundField]:
        return [self[field_name(setting.path)] for setting in self.settings]

    def _formset(self) -> "forms.BaseFormSet[RowForm]":
        limits: Any = {"max_num": _MOST_ROWS, "absolute_max": _MOST_ROWS, "validate_max": True}
        spare = _SPARE_ROWS if self.section.rows == "troops" else 1
        formset = forms.formset_factory(RowForm, extra=spare, can_delete=True, can_delete_extra=False, **limits)
        columns = self.section.columns
        fields = {field_name(column.path): setting_field(column) for column in columns}
        return formset(
            self.data if self.is_bound else None,
            initial=None if self.is_bound else self._initial_rows(),
            prefix="row",
            form_kwargs={"columns": columns, "fields": fields, "saved": self.saved_rows},
        )

    def _initial_rows(self) -> list[dict[str, object]]:
        rows = self.section.rows_of(self.document)
        return [initial_of(self.section.columns, row) | {"key": key} for key, row in rows.items()]

    @property
    def headed_rows(self) -> list[tuple[str, RowForm]]:
        return [(self._heading(number, row), row) for number, row in enumerate(self.rows or (), 1)]

    def _heading(self, number: int, row: RowForm) -> str:
        if row.is_spare:
            return f"New {self.section.noun}"
        name = row["name"].value() or "Unnamed"
        return f"SR {number}: {name}" if self.section.key == "ranks" else name

    def add_spare_rows(self) -> None:
        if self.rows is not None and self.rows.management_form.is_valid():
            total = min(self.rows.total_form_count() + _SPARE_ROWS, _MOST_ROWS)
            self.data["row-TOTAL_FORMS"] = total  # type: ignore[index]
            self.rows = self._formset()

    def clean(self) -> None:
        if self.errors or (self.rows is not None and not self.rows.is_valid()):
            raise forms.ValidationError(_FAULTY)

    def _kept_rows(self) -> list[RowForm]:
        return [row for row in self.rows or () if not row.is_spare and not row.cleaned_data.get("DELETE")]

    def edited(self) -> Document:
        document = self.write_to(deepcopy(self.document))
        if self.section.rows:
            rows = [row.write_to({"key": row.cleaned_data["key"]}) for row in self._kept_rows()]
            give_keys(rows, self.saved_rows)
            document[self.section.rows] = rows
        return document

    def validated(self, model: type[_Model], document: Document) -> _Model:
        """The rules' own checks, each shown at the field that it concerns."""
        try:
            return model.model_validate(document)
        except ValidationError as error:
            kept = self._kept_rows()
            for path, fault in faults(error):
                self._show_fault(kept, path, fault)
            raise refusal("invalid", _FAULTY) from error

    def _show_fault(self, kept: list[RowForm], path: Path, fault: str) -> None:
        form: RuleSettingsForm = self
        if len(path) > 1 and path[0] == self.section.rows:
            _, row_index, *within_row = path
            form = kept[int(row_index)]
            path = tuple(within_row)
        name = field_name(".".join(map(str, path)))
        if name in form.fields and name != "key":
            form.add_error(name, fault)
        else:
            form.add_error(None, f"{str(path[0]).capitalize()}: {fault}" if path else fault)


class SectionForm(DocumentForm):
    def __init__(self, campaign: Campaign, data: QueryDict | None, part: RulesPart) -> None:
        super().__init__(campaign, data, part.section, campaign.rules.model_dump(mode="json"), part)

    def proposed(self) -> Ruleset:
        document = self.edited()
        if self.section.key == "ranks":
            self._require_unbroken_ladder([rank.pop("key") for rank in document["ranks"]])
        bring_into_step(self.rules, document)
        return self.validated(Ruleset, document)

    def _require_unbroken_ladder(self, keys: list[str]) -> None:
        kept = [key for key in keys if key in self.saved_rows]
        if kept != list(self.saved_rows)[: len(kept)]:
            message = "Ranks can be removed only from the top, since a warlord's rank is its number. Rename the others."
            raise refusal("broken-ladder", message)


class DomainForm(DocumentForm):
    """`start` fills the form. With `key` it replaces that domain; without, it adds one."""

    def __init__(self, campaign: Campaign, data: QueryDict | None, start: Document, key: str = "") -> None:
        rules = campaign.rules
        self.key = key
        saved = domain_part(rules, rules.domain(key)) if key else None
        super().__init__(campaign, data, domain_section(rules.unit), start, saved)

    def proposed(self) -> Ruleset:
        key = self.key or free_domain_key(self.rules, self.cleaned_data["name"])
        return with_domains(self.rules, [self.validated(Domain, self.edited() | {"key": key})])
