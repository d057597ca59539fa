"""An uploaded file as grids, whatever its table is about."""

from campaigns.importers import files
from campaigns.importers.tables.grids import Grid, text_grids
from campaigns.importers.tables.workbook import WAY_OUT, workbook_grids
from campaigns.rules.refusal import refusal

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Office file (XLS or DOC), or a workbook with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "a word processor's file",
    b"<": "a web page or an XML file",
}


def file_grids(data: bytes) -> list[Grid]:
    """A workbook's sheets, or a text divided in each way that it might be. Anything else is refused."""
    files.refuse_large(len(data))
    if data.startswith(b"PK\x03\x04"):
        return workbook_grids(data)
    other = next((name for start, name in _OTHER_FORMATS.items() if data.startswith(start)), None)
    if other or (text := files.decoded(data)) is None:
        raise refusal("format", f"This is {other or 'not a table that can be read'}. {WAY_OUT}")
    return list(text_grids(text))
