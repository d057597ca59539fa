"""The public army calculator. Its whole state is in the URL."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.forms.orders import ArmyForm, CalculatorForm, army_fields
from campaigns.paths import path_to
from campaigns.queries.orders.builder import Builder, builder, stance_advice
from campaigns.rules import points
from campaigns.rules.orders import fill
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.views.responses import wants_parts

# An unknown parameter's name is cut to this length before it is shown.
_LONGEST_NAME = 60


@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    if domain := request.GET.get("switch"):
        return redirect(_start_url(request, domain))
    setup = CalculatorForm(request.GET, shipped_rules())
    terms = setup.muster().terms(setup.stance)
    form = ArmyForm(request.GET, terms.domain)
    errors = _errors(request, setup, form)
    orders = form.orders(setup.stance)
    button = request.GET.get("do")
    if button == "start" or not request.GET:
        orders = fill.start(terms, {})
    elif button == "fill" and not terms.closed and not errors:
        orders = fill.fill(terms, orders)
    typed = request.GET.dict() if errors else army_fields(terms.domain, orders)
    built = builder(terms, orders, typed)
    if setup.cleaned_data.get("format") == "json":
        return JsonResponse({"errors": errors}, status=400) if errors else JsonResponse(_as_json(built))
    if button and not errors and not wants_parts(request):
        return redirect(_url(built))
    return _page(request, built, errors)


def _page(request: HttpRequest, built: Builder, errors: dict[str, str]) -> HttpResponse:
    muster = built.terms.muster
    link = _url(built)
    context = {
        "link": link,
        "builder": built,
        "muster": muster,
        "chosen": built.orders.stance,
        "advice": stance_advice(muster),
        "errors": [f"{name}: {message}" for name, message in errors.items()],
        "typed_points": request.GET["points"] if "points" in errors else points.show(muster.points),
    }
    is_live = wants_parts(request)
    status = 400 if errors and not is_live else 200
    response = render(request, "orders/calculator.html", context, status=status)
    if is_live and not errors:
        response["HX-Replace-Url"] = link
    return response


def _errors(request: HttpRequest, setup: CalculatorForm, form: ArmyForm) -> dict[str, str]:
    """The first error of each parameter, by its name."""
    errors = {name: str(messages[0]) for name, messages in (setup.errors | form.errors).items()}
    if "domain" not in errors:
        unknown = request.GET.keys() - form.fields.keys() - setup.fields.keys()
        for name in unknown:
            if _looks_like_troops(name, request.GET.get(name, ""), setup.rules):
                known = ", ".join(form.domain.by_key)
                errors[name[:_LONGEST_NAME]] = f"{form.domain.name} has no such troops. It has: {known}."
    return dict(sorted(errors.items()))


def _looks_like_troops(name: str, value: str, rules: Ruleset) -> bool:
    """Any other unknown parameter is ignored, since trackers add their own to a shared link."""
    is_count = value.lstrip("-").isdecimal() and not name.startswith(("ambush.", "utm_"))
    return is_count or any(name in domain.by_key for domain in rules.domains)


def _start_url(request: HttpRequest, domain: str) -> str:
    """A fresh list of another domain, for the points, rank and stance that the fields hold."""
    kept = {name: request.GET.get(name, "") for name in ("points", "rank", "stance")}
    query = {"domain": domain, **kept, "do": "start"}
    return f"{path_to('calculator')}?{urlencode(query)}"


def _url(built: Builder) -> str:
    muster = built.terms.muster
    query = {
        "domain": muster.domain.key,
        "points": points.number(muster.points),
        "rank": muster.rank,
        "stance": built.orders.stance,
        **army_fields(muster.domain, built.orders),
    }
    return f"{path_to('calculator')}?{urlencode(query)}"


def _as_json(built: Builder) -> dict[str, object]:
    terms = built.terms
    return {
        "legal": not built.problems,
        "budget": points.number(terms.budget),
        "sent_home": points.number(terms.sent_home),
        "cost": points.number(built.cost),
        "unspent": points.number(built.unspent),
        "hold": terms.stance.hold,
        "ambushes": terms.ambush_limit if terms.ambush_troops else 0,
        "stands": built.orders.stands,
        "minimums": terms.minimums,
        "problems": [
            {"code": problem.code, "message": problem.message, **problem.figures} for problem in built.problems
        ],
    }
