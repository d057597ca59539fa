"""Writing and removing biographies, battle reports and news."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.actions.history import posts
from campaigns.forms.base import Form
from campaigns.forms.history import BiographyForm, EditPostForm, PostForm, RemovalForm, WithdrawalForm
from campaigns.models import Post
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.history import chronicle
from campaigns.views.loaders import fight_or_404, member_or_404, organizer_or_404, viewer_or_404, warlord_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import get_or_post, page, posted, refusals_shown_on


def _compose(
    request: HttpRequest, viewer: Viewer, form: Form, act: Callable[..., None], **context: Any
) -> HttpResponse:
    """Preview the form's text, or hand it to the action and go `back`."""
    if form.is_valid() and "preview" in request.POST:
        context["shown"] = form.cleaned_data.get("text")
    elif form.is_valid():
        with refusals_shown_on(form):
            act(by=viewer, **form.cleaned_data)
            return redirect(context["back"])
        # He has now been told of any newer text, so sending again replaces it.
        form.data = QueryDict(mutable=True)
        form.data.update(request.POST.dict() | {"version": form.initial.get("version", "")})
    return page(request, viewer, "history/write.html", form=form, **context)


def _post_or_404(viewer: Viewer, number: int) -> Post:
    return get_object_or_404(Post.objects.select_related("battle"), campaign=viewer.campaign, number=number)


def _reports_path(slug: str, battle_number: int) -> str:
    return f"{path_to('battle', slug, battle_number)}#reports"


def _page_showing(slug: str, post: Post) -> str:
    return _reports_path(slug, post.battle.number) if post.battle else path_to("news", slug)


def _initial(post: Post) -> dict[str, str]:
    return {"title": post.title, "text": post.text, "version": posts.version_of(post.text, post.title)}


@require_safe
def news(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    found = Paginator(chronicle.news(viewer.campaign.pk), 10).get_page(request.GET.get("page"))
    return page(request, viewer, "history/news.html", title="News", posts=found)


@get_or_post
def post_news(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    if answer := turned_away(request, obstacles.to_write(viewer.campaign), viewer.campaign):
        return answer
    words = {"title": "Post news", "intro": "The latest news heads the campaign’s page.", "button": "Post it"}
    back = viewer.campaign.get_absolute_url()
    return _compose(request, viewer, PostForm(posted(request)), posts.post_news, back=back, **words)


@get_or_post
def write_report(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    if not fight.speaks_for(viewer):
        raise PermissionDenied("Only its players can write a report of a battle.")
    if answer := turned_away(request, obstacles.to_write_story(fight.battle), fight.battle):
        return answer
    if request.method != "POST" and (written := fight.battle.posts.filter(author=viewer.member()).first()):
        messages.info(request, "You have written a report of this battle. You can edit it here.")
        return redirect("edit_post", slug, written.number)
    words = {"title": "Tell the battle", "intro": f"{fight.title}, as you saw it.", "button": "Publish my report"}
    act = partial(posts.write_report, battle=fight.battle)
    back = _reports_path(slug, number)
    return _compose(request, viewer, PostForm(posted(request)), act, back=back, **words)


@get_or_post
def edit_post(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    post = _post_or_404(viewer, number)
    back = _page_showing(slug, post)
    if not posts.may_edit(viewer, post):
        raise PermissionDenied("Only its author can change that.")
    if answer := turned_away(request, obstacles.to_write(viewer.campaign), back):
        return answer
    form = EditPostForm(posted(request), initial=_initial(post))
    title = "Edit your report" if post.battle else "Edit the news"
    return _compose(request, viewer, form, partial(posts.edit_post, post=post), back=back, title=title, button="Save")


@get_or_post
def remove_post(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    post = _post_or_404(viewer, number)
    back = _page_showing(slug, post)
    if not (own := viewer.holds(post.author_id)):
        viewer.organizer()
    form_class = WithdrawalForm if own else RemovalForm
    form = form_class(posted(request), initial=_initial(post))
    act = partial(posts.remove_post, post=post, reason="")
    return _compose(request, viewer, form, act, back=back, **_removal("report" if post.battle else "news", post.text))


def _removal(what: str, text: str) -> dict[str, str]:
    intro = "It cannot be brought back. The chronicle will say that it was removed."
    return {"title": f"Remove this {what}?", "intro": intro, "button": "Remove it", "shown": text}


@get_or_post
def biography(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    warlord = warlord_or_404(viewer, number)
    if not viewer.may_manage(warlord.seat):
        raise PermissionDenied("That is another player’s warlord.")
    if answer := turned_away(request, obstacles.to_write(viewer.campaign), warlord):
        return answer
    initial = {"text": warlord.biography, "version": posts.version_of(warlord.biography)}
    form = BiographyForm(posted(request), initial=initial)
    act = partial(posts.write_biography, warlord=warlord)
    words = {
        "title": f"The life of {warlord.name}",
        "intro": "Tell where this warlord came from, and what drives them.",
        "button": "Save",
    }
    return _compose(request, viewer, form, act, back=warlord.get_absolute_url(), **words)


@get_or_post
def remove_biography(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    warlord = warlord_or_404(viewer, number)
    form = RemovalForm(posted(request), initial={"version": posts.version_of(warlord.biography)})
    act = partial(posts.remove_biography, warlord=warlord)
    words = _removal("biography", warlord.biography)
    return _compose(request, viewer, form, act, back=warlord.get_absolute_url(), **words)
