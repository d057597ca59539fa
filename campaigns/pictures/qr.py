"""QR codes."""

from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe

# A reader takes any of the eight masks. Trying each, to pick the most even, makes a code five times slower to draw.
_MASK = 2


def qr_svg(url: str, label: str) -> SafeString:
    """Black on white in either theme, which is what cameras expect."""
    import segno  # noqa: PLC0415

    code = segno.make(url, error="m", micro=False, mask=_MASK)
    svg = code.svg_inline(omitsize=True, light="#fff", border=4, svgclass="qr", lineclass=None, title=label)
    return mark_safe(svg.replace("<svg ", '<svg role="img" ', 1))


@lru_cache(maxsize=128)
def public_qr_svg(url: str, label: str) -> SafeString:
    """It is remembered, so the address must hold no token."""
    return qr_svg(url, label)
