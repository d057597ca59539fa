"""How a module offers its filters and functions to the templates."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

Function = TypeVar("Function", bound=Callable[..., Any])
Gatherer = TypeVar("Gatherer", bound=Callable[..., Mapping[str, Any]])


class Library:
    def __init__(self) -> None:
        self.filters: dict[str, Callable[..., Any]] = {}
        self.functions: dict[str, Callable[..., Any]] = {}

    def filter(self, function: Function, name: str = "") -> Function:
        self.filters[name or function.__name__] = function
        return function

    def function(self, function: Function, name: str = "") -> Function:
        self.functions[name or function.__name__] = function
        return function

    def part(self, template: str) -> Callable[[Gatherer], Gatherer]:
        """For a function that returns what `template` needs. A page that calls it gets that template, drawn."""

        def add(gather: Gatherer) -> Gatherer:
            @pass_context
            def draw(page: Context, *args: Any, **kwargs: Any) -> Markup:
                return draw_part(page, template, gather(*args, **kwargs))

            self.function(draw, gather.__name__)
            return gather

        return add


def draw_part(page: Context, template: str, values: Mapping[str, Any]) -> Markup:
    """The part sees `values`, and of the page only its CSRF field."""
    html = page.environment.get_template(template).render(values, csrf_input=page.resolve("csrf_input"))
    return Markup(html)
