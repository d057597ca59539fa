"""Reading a table that is either pasted or uploaded."""

from collections.abc import Iterable

from django import forms
from django.core.files.uploadedfile import UploadedFile

from campaigns.importers import files
from campaigns.importers.tables.grids import Grid, text_grids
from campaigns.importers.tables.uploads import file_grids
from campaigns.rules.refusal import refusal


def spreadsheet_field(label: str = "Or choose a file") -> forms.FileField:
    return forms.FileField(label=label, required=False, help_text="A spreadsheet (XLSX, CSV or TSV), up to 1 MB.")


def require_one_source(pasted: str, upload: UploadedFile | None, advice: str) -> None:
    if bool(pasted.strip()) == bool(upload):
        raise refusal("one-source", advice)


def contents_of(upload: UploadedFile) -> bytes:
    files.refuse_large(upload.size or 0)
    return bytes(upload.read())


def grids_of(pasted: str, upload: UploadedFile | None) -> Iterable[Grid]:
    return file_grids(contents_of(upload)) if upload else text_grids(pasted)
