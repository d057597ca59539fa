"""The Jinja environment, with every filter and function that a template may use."""

import re
from collections.abc import MutableMapping
from typing import Any

from django.contrib.messages import get_messages
from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpRequest
from django.template.backends.utils import csrf_input
from django.utils.functional import SimpleLazyObject
from jinja2 import BaseLoader, ChainableUndefined, Environment, select_autoescape
from jinja2.ext import Extension

from campaigns.queries import obstacles
from campaigns.templating import (
    caching,
    common,
    dba,
    discord,
    factions,
    history,
    orders,
    photos,
    printing,
    realm_map,
    rulebooks,
    scenarios,
    seasons,
    share,
    solo,
    spoils,
    standings,
    table_mode,
    words,
)

TOPICS = (
    caching,
    common,
    dba,
    discord,
    factions,
    history,
    orders,
    photos,
    printing,
    realm_map,
    rulebooks,
    scenarios,
    seasons,
    share,
    solo,
    spoils,
    standings,
    table_mode,
    words,
)


class Unindent(Extension):
    """Indentation is a tenth of a page, and of no use to a browser."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


class PageEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every `include` copies these, and a dict is copied several times faster than Jinja's ChainMap."""
        return {**self.globals, **(d or {})}

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Jinja would take a property that fails with an AttributeError for a missing one, and leave its part out."""
        try:
            return getattr(obj, attribute)
        except AttributeError as error:
            if hasattr(type(obj), attribute) and not isinstance(error, ObjectDoesNotExist):
                raise
        return self.getitem(obj, attribute)


def environment(*, loader: BaseLoader, auto_reload: bool, **_: Any) -> Environment:
    jinja = PageEnvironment(
        loader=loader,
        auto_reload=auto_reload,
        # Everything is escaped but plain text, which is mail.
        autoescape=select_autoescape(disabled_extensions=["txt"], default=True),
        # A value that a view leaves out is false and prints nothing, as do its attributes.
        undefined=ChainableUndefined,
        extensions=[Unindent],
        # Each template is compiled once.
        cache_size=-1,
    )
    jinja.globals["obstacles"] = obstacles
    for topic in TOPICS:
        jinja.filters.update(topic.register.filters)
        jinja.globals.update(topic.register.functions)
    return jinja


def request_values(request: HttpRequest) -> dict[str, Any]:
    """What every page has besides `request`. Django's own `csrf_input` would mask the token anew for each form."""
    return {"messages": get_messages(request), "csrf_input": SimpleLazyObject(lambda: csrf_input(request))}
