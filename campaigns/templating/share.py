"""Share and Copy, for a link, a text or a picture. `static/scripts/share.js` works the buttons."""

from textwrap import wrap

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from campaigns.paths import absolute
from campaigns.templating.library import Library, draw_part

register = Library()

MOST_ROWS = 10
# What one row of the box holds on a small phone, in wide letters.
ROW_LENGTH = 26


@register.function
@pass_context
def share(
    context: Context,
    *,
    label: str,
    text: str = "",
    url: str = "",
    picture: str = "",
    filename: str = "picture.png",
    folded: bool = False,
    copy_only: bool = False,
    id: str = "",
) -> Markup:
    """A box that holds `text` and then `url`, with Share (where the device has a share sheet) and Copy.

        {{ share(label="Anna’s invitation", url=card.url) }}
        {{ share(label="A reminder for the club chat", text=reminder) }}
        {{ share(label="This army as text", text=army_text, folded=True) }}
        {{ share(label="The dispatch", text=summary, url=page_path, picture=picture_path, filename="round-3.png") }}

    `label` names the box. Either of `text` and `url` may be left out, and both if there is a picture.
    `url` may be a path, which is made a whole address: that needs `request` in the context.
    `picture` is the path of a picture on this site. It adds "Share the picture" and "Save the picture", as `filename`.
    `folded` puts it all behind its label, for a page on which sharing is a side matter.
    `copy_only` leaves out Share, for a secret that is to be kept and not sent.
    `id` is given to the box.
    """
    if url.startswith("/"):
        url = absolute(context["request"], url)
    content = "\n".join(part for part in (text.strip(), url) if part)
    values = {
        "label": label,
        "content": content,
        "is_link": not text,
        "rows": _rows_for(content),
        "picture": picture,
        "filename": filename,
        "folded": folded,
        "copy_only": copy_only,
        "id": id,
    }
    return draw_part(context, "parts/share.html", values)


def _rows_for(content: str) -> int:
    rows = 0
    for line in content.splitlines():
        rows += len(wrap(line, ROW_LENGTH)) if len(line) > ROW_LENGTH else 1
        if rows >= MOST_ROWS:
            return MOST_ROWS
    return rows
