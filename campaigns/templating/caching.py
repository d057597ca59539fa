"""Keeping the public parts of pages."""

from collections.abc import Callable

from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from markupsafe import Markup

from campaigns.templating.library import Library

register = Library()


@register.function
def cached(name: str, *depends_on: object, caller: Callable[[], str]) -> Markup:
    """`{% call cached("standings", campaign.stamp) %}` draws its body once for each value of `depends_on`.

    Every viewer is given that drawing, so it must hold nothing that is not public.
    """
    key = make_template_fragment_key(name, depends_on)
    return Markup(caches["template_fragments"].get_or_set(key, lambda: str(caller()), timeout=None))
