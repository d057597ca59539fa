"""What a spreadsheet may have made of a cell: a date, an error or a figure."""

import re

DASH = r"[-‐‑‒–—―−﹘﹣－~]"
_MONTH = r"(?:jan|ene|f[eé][bv]|m[aä]?r|a[pvb]r|ma[iy]|ju[nli]|a[uog]|se[pt]|o[cktu]t|nov|d[eéi][czs])"
_DATE = re.compile(
    rf"""\d{{1,4}}([-/.])\ ?\d{{1,2}}\1\ ?\d{{1,4}}([ T].*)?  # 2027-06-18, 18/06/2027
    | \d{{1,2}}[-/. ]+{_MONTH}.* | {_MONTH}[^\W\d]*\.?[-/. ]+\d.*  # 18-Jun, Jun-18
    | 0[1-9][-/]\d\d | \d\d?/\d{{2,4}} | \d+:\d\d.*  # 05-06, 6/18, 6:18
    | 0[1-9][.,](0[1-9]|[12]\d|3[01]) | \d\d?\.\d\d?\.  # 01.02, 1.2.
    | [2-6]\d{{4}}(\.0+)?  # a date's serial number""",
    re.VERBOSE | re.IGNORECASE,
)
# What a workbook's cell reads as if it has a formula whose result was never saved.
UNSAVED = "#UNSAVED!"
# A spreadsheet's error values, in any language: #N/A, #NV, #REF!, #¿NOMBRE?, Err:502, and #### for a narrow column.
_ERROR = re.compile(r"#(N/?[ABDV]|[¡¿]?[^\W\d][\w/ ]{1,15}[!?])|#{3,}|Err: ?\d{3}", re.IGNORECASE)


def bare(text: str) -> str:
    """Without the marks that keep a spreadsheet from making a date of it: `'6-18`, `="6-18"`."""
    return re.sub(r"""^(?:'|=")(.*?)"?$""", r"\1", text)


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def is_figure(text: str) -> bool:
    """Whether a cell is meant as a number or a range, however faulty."""
    return bool(re.fullmatch(r"(up to |[.,])?[\d½¼¾]\S*( ?(\W|to) ?\d+)?", bare(text))) or is_date(text)


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text))
