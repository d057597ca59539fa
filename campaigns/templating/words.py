"""Django's filters for text, which Jinja lacks."""

from django.template import defaultfilters
from django.utils.html import json_script
from markupsafe import Markup, escape

from campaigns.templating.library import Library

register = Library()
register.filter(defaultfilters.capfirst)
register.filter(defaultfilters.date)
register.filter(defaultfilters.pluralize)
register.filter(defaultfilters.slugify)
register.filter(defaultfilters.truncatechars)
register.filter(json_script)


@register.filter
def linebreaks(text: str) -> Markup:
    """A blank line begins a paragraph, and any other new line is kept."""
    return Markup(defaultfilters.linebreaks_filter(escape(text), autoescape=False))
