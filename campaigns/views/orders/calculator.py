"""The public army calculator. Its whole state is in the URL."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.forms.orders import ArmyForm, CalculatorForm, army_fields
from campaigns.queries.orders.builder import Builder, advice, builder
from campaigns.rules import points
from campaigns.rules.orders import fill
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.views.responses import wants_parts


@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    if domain := request.GET.get("switch"):
        return redirect(_start_url(request, domain))
    setup = CalculatorForm(request.GET, shipped_rules())
    terms = setup.muster().terms(setup.stance)
    form = ArmyForm(request.GET, terms.domain)
    orders, errors = form.orders(setup.stance), _errors(request, setup, form)
    as_json, do = setup.cleaned_data.get("format") == "json", request.GET.get("do") if request.GET else "start"
    if do == "start" or (do == "fill" and not terms.closed and not errors):
        orders = fill.start(terms, {}) if do == "start" else fill.fill(terms, orders)
    built = builder(terms, orders, request.GET.dict() if errors else army_fields(terms.domain, orders))
    if as_json:
        return JsonResponse({"errors": errors}, status=400) if errors else JsonResponse(_as_json(built))
    live = wants_parts(request)
    if request.GET.get("do") and not errors and not live:
        return redirect(_url(built))
    context = {
        "builder": built,
        "advice": advice(terms.muster),
        "errors": [f"{name}: {message}" for name, message in errors.items()],
        "typed_points": request.GET["points"] if "points" in errors else points.show(terms.muster.points),
    }
    response = render(request, "orders/calculator.html", context, status=400 if errors and not live else 200)
    if live and not errors:
        response["HX-Replace-Url"] = _url(built)
    return response


def _errors(request: HttpRequest, setup: CalculatorForm, form: ArmyForm) -> dict[str, str]:
    """By field. A count of troops that the domain lacks is an error; other strays, such as trackers add, are not."""
    errors = {name: str(found[0]) for name, found in (setup.errors | form.errors).items()}
    for name in request.GET.keys() - form.fields.keys() - setup.fields.keys():
        is_count = request.GET.get(name, "").lstrip("-").isdecimal() and not name.startswith(("ambush.", "utm_"))
        if "domain" not in errors and (is_count or any(name in domain.by_key for domain in setup.rules.domains)):
            errors[name[:60]] = f"{form.domain.name} has no such troops. It has: {', '.join(form.domain.by_key)}."
    return dict(sorted(errors.items()))


def _start_url(request: HttpRequest, domain: str) -> str:
    """A fresh list of another domain, for the points, rank and stance that the fields hold."""
    kept = {name: request.GET.get(name, "") for name in ("points", "rank", "stance")}
    return f"/army/?{urlencode({'domain': domain} | kept | {'do': 'start'})}"


def _url(built: Builder) -> str:
    muster = built.terms.muster
    setup = {"domain": muster.domain.key, "points": points.number(muster.points), "rank": muster.rank}
    return f"/army/?{urlencode(setup | {'stance': built.orders.stance} | army_fields(muster.domain, built.orders))}"


def _as_json(built: Builder) -> dict[str, object]:
    terms = built.terms
    amounts = {"budget": terms.budget, "sent_home": terms.sent_home, "cost": built.cost, "unspent": built.unspent}
    return {
        "legal": not built.problems,
        **{name: points.number(amount) for name, amount in amounts.items()},
        "hold": terms.stance.hold,
        "ambushes": terms.ambush_limit if terms.ambush_troops else 0,
        "stands": built.orders.stands,
        "minimums": terms.minimums,
        "problems": [{"code": p.code, "message": p.message, **p.figures} for p in built.problems],
    }
