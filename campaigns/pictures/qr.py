"""QR codes."""

from django.utils.safestring import SafeString, mark_safe

# A reader takes any of the eight masks. Trying them all for the best is most of the time that a code takes.
_MASK = 2


def qr_svg(url: str, label: str) -> SafeString:
    """Black on white in either theme, which is what cameras expect."""
    import segno  # noqa: PLC0415

    code = segno.make(url, error="m", micro=False, mask=_MASK)
    svg = code.svg_inline(omitsize=True, light="#fff", border=4, svgclass="qr", lineclass=None, title=label)
    return mark_safe(svg.replace("<svg ", '<svg role="img" ', 1))
