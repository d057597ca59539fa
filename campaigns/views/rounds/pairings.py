"""Opening a round in two steps, who is playing and then the pairings, and withdrawing it."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.actions.rounds import publishing
from campaigns.forms.base import VersionForm
from campaigns.forms.deadlines import DeadlinesForm
from campaigns.forms.rounds import PAIRS, PLAYERS, Plan, PlanForm
from campaigns.forms.scenarios import PublishingStoryForm
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.rounds.pairings import latest_round, published_pairings, usual_deadlines
from campaigns.queries.rounds.roll_call import reasons_against_bye, roll_call
from campaigns.queries.scenarios.library import library_of
from campaigns.rules.pairing import METHODS
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import counted, listed
from campaigns.views.loaders import organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, page, posted


class RoundExtras(NamedTuple):
    """The forms for what a round may have besides its pairings."""

    dates: DeadlinesForm
    story: PublishingStoryForm


@get_or_post
def open_round(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    campaign = viewer.campaign
    if answer := turned_away(request, obstacles.to_open_round(campaign), path_to("desk", slug)):
        return answer
    roll = roll_call(campaign)
    form = PlanForm(posted(request), roll)
    dates = DeadlinesForm(posted(request), campaign.zone, usual_deadlines(campaign, roll.latest, ambient.now()))
    extras = RoundExtras(dates, PublishingStoryForm(posted(request), library_of(campaign), roll.begun))
    if not form.is_valid():
        errors = ["This form was damaged, so choose the players again."] if form.is_bound else []
        return _step_page(request, viewer, Plan(roll, roll.expected), extras, errors)
    if form.cleaned_data["number"] != roll.number:
        messages.warning(request, "Nothing more was done: the round had already been opened or withdrawn.")
        return redirect("desk", slug)
    return _handle_button(request, viewer, form, extras)


def _handle_button(request: HttpRequest, viewer: Viewer, form: PlanForm, extras: RoundExtras) -> HttpResponse:
    plan = form.plan(ambient.chance())
    plan.changes += extras.story.changes
    if plan.step == PAIRS and not plan.playing and not plan.roll.has_battle:
        plan.step = PLAYERS
        return _step_page(request, viewer, plan, extras, ["A round needs a battle. Tick those who are playing."])
    if form.cleaned_data["do"] != "publish":
        return _step_page(request, viewer, plan, extras, [])
    if plan.changes or not all(extra.is_valid() for extra in extras):
        return _step_page(request, viewer, plan, extras, ["Nothing was published. Look this over, then publish again."])
    try:
        _publish(viewer, plan, extras, form.cleaned_data["shown"])
    except Refusal as refused:
        return _step_page(request, viewer, plan, extras, [f"Nothing was published. {refused}"])
    messages.success(request, f"Round {plan.roll.number} is open.")
    return redirect("desk", viewer.campaign.slug)


def _publish(viewer: Viewer, plan: Plan, extras: RoundExtras, shown: str) -> None:
    roll = plan.roll
    draw = publishing.Draw(
        pairs=roll.seat_pairs(plan.unjoined),
        two_against_two=[[roll.seats[seat] for side in battle for seat in side] for battle in plan.allied_battles],
        left_over=roll.seats_left_over(plan.duellists),
        steward=plan.steward,
        two_against_one=[roll.seats[seat] for seat in plan.trio],
    )
    deadlines = Deadlines(**extras.dates.deadlines)
    story = extras.story.cleaned_data
    publishing.open_round(
        by=viewer, number=roll.number, draw=draw, deadlines=deadlines, shown=shown, roll=roll, **story
    )


def _step_page(
    request: HttpRequest, viewer: Viewer, plan: Plan, extras: RoundExtras, errors: list[str]
) -> HttpResponse:
    if plan.step == PAIRS:
        template = "rounds/pairs.html"
        context = _pairs_context(plan)
    else:
        template = "rounds/players.html"
        context = {"methods": METHODS.items()}
    context |= extras._asdict()
    return page(request, viewer, template, tab="desk", plan=plan, roll=plan.roll, errors=errors, **context)


def _pairs_context(plan: Plan) -> dict[str, Any]:
    roll = plan.roll
    left_over = plan.left_over
    return {
        "pairs": roll.pairs(plan.unjoined),
        "allied_battles": [
            [[roll.players[seat] for seat in side] for side in battle] for battle in plan.allied_battles
        ],
        "trio": roll.trio(plan.trio) if plan.has_trio else None,
        "summary": _summary(plan),
        "method": METHODS[plan.method],
        "picked": roll.players[plan.picked] if plan.picked else None,
        "shown": roll.version([*plan.allies, *plan.unjoined, *plan.trio]),
        "stewards": roll.stewards(left_over) if left_over else [],
        "reasons_against_bye": reasons_against_bye(left_over.entrant, roll.number) if left_over else [],
    }


def _summary(plan: Plan) -> str:
    pairs = len(plan.unjoined) // 2
    battles = [counted(len(plan.allied_battles), "allied battle")] if plan.allied_battles else []
    if pairs or not (battles or plan.has_trio):
        battles.append(counted(pairs, "pair"))
    if plan.has_trio:
        battles.append("a battle of two against one")
    return f"{len(plan.playing)} playing, in {listed(battles)}."


@get_or_post
def withdraw_round(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    latest = latest_round(viewer.campaign)
    obstacle = obstacles.to_withdraw_round(viewer.campaign, latest)
    if obstacle:
        messages.error(request, obstacle.message)
        return redirect("desk", slug)
    assert latest
    published = published_pairings(viewer.campaign, latest)
    form = VersionForm(posted(request), initial={"version": published.version})

    def withdraw() -> HttpResponse:
        publishing.withdraw_round(by=viewer, **form.cleaned_data)
        messages.success(request, f"Round {latest.number} is withdrawn. Open it again when you are ready.")
        return redirect("desk", slug)

    return form_page(
        request,
        viewer,
        form,
        withdraw,
        back=path_to("desk", slug),
        template="rounds/withdraw.html",
        tab="desk",
        title=f"Withdraw round {latest.number}",
        intro="Its pairings are taken back, and you can pair it again. It still counts as one round.",
        button="Withdraw it",
        published=published,
    )
