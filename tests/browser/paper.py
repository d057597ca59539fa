"""Pages as Chromium prints them."""

from io import BytesIO

from pypdf import PdfReader

PAPERS = ("A4", "Letter")


def printed_on(page, paper):
    """The text of each sheet."""
    return [sheet.extract_text() for sheet in PdfReader(BytesIO(page.pdf(format=paper))).pages]


def printed(page):
    """For each paper, the text of each of its sheets."""
    return [printed_on(page, paper) for paper in PAPERS]
