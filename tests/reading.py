"""Reading a history page as its visitor does."""

import re
from html import unescape

from django.test import Client

from tests.cast import signed_in


def html_of(viewer, url):
    response = (signed_in(viewer) if viewer else Client()).get(url)
    assert response.status_code == 200
    return response.content.decode()


def words(html):
    return " ".join(unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", " ", html, flags=re.S)).split())


def section(html, title):
    """The HTML from a heading to the end of its section."""
    return re.search(rf">{title}</h2>(.*?)</section>", html, flags=re.S)[1]


def rows(html):
    return [words(row) for row in re.findall(r"<tr.*?</tr>", html.partition("<tbody>")[2], flags=re.S)]
