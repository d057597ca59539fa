import re
from html import unescape
from urllib.parse import urldefrag, urljoin

import pytest

from campaigns.text.guides import to_guide
from tests.servers import ROOT

pytestmark = pytest.mark.django_db
DOCS = sorted((ROOT / "docs").glob("*.md"))


def test_every_link_leads_to_its_page_and_heading_and_every_page_is_linked(client):
    pages = {}
    links = [("/", "/guide/")]
    for source, link in links:
        path, anchor = urldefrag(urljoin(source, link))
        if path not in pages:
            response = client.get(path)
            assert response.status_code == 200, f"{source} links to {link}"
            pages[path] = response.text
            found = re.findall(r'(?:href|src)="(?!https?:)([^"]*)"', response.text.split("<main")[1].split("</main")[0])
            links += [(path, unescape(each)) for each in found]
        assert not anchor or f'id="{anchor}"' in pages[path], f"{source} links to {link}"
    assert set(pages) == {"/guide/"} | {f"/guide/{file.stem}/" for file in DOCS if file.stem != "README"}


def test_every_file_that_a_page_links_to_exists():
    """On the site such a link is left as its words, so following the links would not find it."""
    for file in DOCS:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", file.read_text("utf-8")):
            assert (file.parent / target).exists(), f"{file.name} links to {target}"


@pytest.mark.parametrize("page", ["nothing", "README", "contributing", "..%2FREADME", "contributing/tests"])
def test_only_the_guides_are_served(client, page):
    assert client.get(f"/guide/{page}/").status_code == 404


def test_links_point_into_the_site_and_one_to_source_code_is_left_as_words():
    source = "# T\n\n[a](a.md#b) [here](#c) [code](../x.py) [web](https://example.org/a.md) <b>"
    assert to_guide(source, {"a.md": "/guide/a/"}).html == (
        '<p><a href="/guide/a/#b">a</a> <a href="#c">here</a> code '
        '<a href="https://example.org/a.md">web</a> &lt;b&gt;</p>\n'
    )


def test_headings_get_the_anchors_that_they_have_beside_the_source():
    guide = to_guide("# T\n## 1. We're `playing` now\n### Odds\n## Odds", {})
    assert [section.anchor for section in guide.sections] == ["1-were-playing-now", "odds-1"]


def test_a_cell_names_its_column_and_has_no_inline_style():
    html = to_guide("# T\n| Step | Who |\n|---|--:|\n| Roll | You |\n| Seal | Both |", {}).html
    assert '<td data-column="Who">Both</td>' in html
    assert "style=" not in html
