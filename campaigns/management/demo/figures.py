"""Painted figures and scenery, as SVG. Each stands on the origin, and a figure faces right."""

from campaigns.pictures.arms import PAINTS
from campaigns.pictures.cards.pieces import shield
from campaigns.rules.warlords.heraldry import NO_CHARGE, parse

_STEEL = "#b9c0c7"
_MAIL = "#7d858d"
_WOOD = "#8a5a2b"
_STONE = "#cfc6b2"
_OUTLINE = 'stroke="#2a2018" stroke-width="1.3" stroke-linejoin="round"'


def livery(arms: str) -> tuple[str, str]:
    """The two chief colours of a coat of arms."""
    coat = parse(arms)
    return PAINTS[coat.field], PAINTS[coat.division_tincture if coat.charge == NO_CHARGE else coat.charge_tincture]


def _painted(*parts: tuple[str, str]) -> str:
    """Each part is an outline and its paint, from the back to the front."""
    paths = "".join(f'<path d="{outline}" fill="{paint}"/>' for outline, paint in parts)
    return f"<g {_OUTLINE}>{paths}</g>"


def knight(arms: str, horse: str) -> str:
    cloth, trim = livery(arms)
    mount = _painted(
        ("M-52-80C-76-84-74-52-88-40-66-40-60-56-52-66z", "#2f241c"),
        ("M-42-40-52-22-58 0h10l5-19 15-19zM-26-40l-3 20 7 20h10l-7-21 7-19z", horse),
        ("M16-40l4 20-1 20h11l-2-21 2-19zM32-46l24 10-3 19 9 2 4-27-24-15z", horse),
        ("M52-124l2-13 8 11 20 27-3 8-10-1-19-12z", horse),
        ("M-56-74Q-52-90-30-88L12-86Q26-120 54-126L62-104Q50-90 50-72L52-30Q0-20-60-30z", cloth),
        ("M-60-30Q0-20 52-30v-8Q0-28-59-38z", trim),
        ("M-22-86l-3-16h6l4 10h22l4-9h5l-2 16z", _WOOD),
    )
    rider = _painted(
        ("M-8-94l18 4 8 18 2 24 10 6H12L6-70-10-80z", _MAIL),
        ("M-14-132h22l3 26 3 20-30 4 2-24z", trim),
        ("M-13-130v-22q11-7 23 0l2 22z", _STEEL),
        ("M-2-146h13v3H-2z", "#2a2018"),
        ("M8-84 52-232l2 1L12-83z", _WOOD),
        ("M51-231l7-17-2 19z", _STEEL),
        ("M51-228 8-234l14 12-20 6 43 8z", cloth),
    )
    eye = '<circle cx="65" cy="-114" r="1.8" fill="#120d09"/>'
    return mount + eye + shield(arms, -34, -60, 34) + rider + shield(arms, 4, -110, 42)


def spearman(arms: str) -> str:
    cloth, trim = livery(arms)
    body = _painted(
        ("M-10-38-16-4l-2 4h13l5-26 6 22-1 4h15l-5-5-5-33z", "#5b4632"),
        ("M-12-84h22l3 26 4 26h-35l5-26z", cloth),
        ("M-13-60h26v4h-26z", trim),
        ("M-11-82v-18h20v18z", _MAIL),
        ("M0-98h9l2 6-2 7H0z", "#e2b08a"),
        ("M-18-97l7-4q10-20 21 0l7 4z", _STEEL),
        ("M17-2 30-160h2.5L20-2z", _WOOD),
        ("M28-158l5-20 2 20z", _STEEL),
    )
    return body + shield(arms, 12, -58, 46)


def banner(arms: str) -> str:
    _cloth, trim = livery(arms)
    flag = _painted(
        ("M-2 0v-300h4V0zM-40-286h80v4h-80z", _WOOD),
        ("M-36-282h72v104l-18-14-18 14-18-14-18 14z", trim),
        ("M0-318l6 12-6 8-6-8z", PAINTS["or"]),
    )
    return flag + shield(arms, 0, -240, 68)


def base(width: int) -> str:
    """What a stand of figures is glued to."""
    half = width / 2
    shadow = f'<ellipse cy="14" rx="{half + 22}" ry="13" opacity=".22"/>'
    return shadow + _painted(
        (f"M{-half - 8} 10h{width + 16}v7h{-width - 16}z", "#5a3d22"),
        (f"M{-half} -20h{width}l8 30h{-width - 16}z", "#86994a"),
    )


def tree(leaves: str) -> str:
    boughs = ((-26, -66, 30), (26, -64, 28), (0, -98, 34), (0, -62, 30))
    crown = "".join(f'<circle cx="{x}" cy="{y}" r="{radius}"/>' for x, y, radius in boughs)
    light = '<circle cx="-10" cy="-104" r="17" fill="#fff" opacity=".13"/>'
    return f'<path d="M-7 0l2-50H5L8 0z" fill="#57402a"/><g fill="{leaves}">{crown}</g>{light}'


def castle(arms: str) -> str:
    cloth, _trim = livery(arms)
    tower = "v-132h-5v-22h12v9h9v-9h12v9h9v-9h12v22h-5V0z"
    return _painted(
        ("M-34-80v-110h68v110z", "#bdb39d"),
        ("M-42-190 0-246l42 56z", "#a5523a"),
        ("M0-246v-34l34 9-34 9", cloth),
        ("M-90 0v-92" + "h12v10h12v-10" * 7 + "h12V0z", _STONE),
        (f"M-130 0{tower}M86 0{tower}", "#dad2c0"),
        ("M-18 0v-36q18-26 36 0V0zM-110-110h4v22h-4zM106-110h4v22h-4zM-3-170h6v24h-6z", "#3a2d22"),
    )
