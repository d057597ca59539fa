"""Reading the forms out of a page, as a browser with no script would send them."""

import re
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from urllib.parse import urlencode, urljoin

# The parser is slow, so it is spared the rest of the page.
_FORM = re.compile(r"<form\b.*?</form>", re.DOTALL)
_PLAUSIBLE = {
    "number": "1",
    "email": "someone@example.org",
    "password": "4821 is a long password",
    "datetime-local": "",
}


@dataclass
class Submission:
    """One button of one form. `typed` maps the fields that a person fills in to their kind."""

    method: str
    url: str
    label: str
    data: dict = field(default_factory=dict)
    typed: dict = field(default_factory=dict)
    takes_files: bool = False

    def encoded(self, data):
        """A dict is sent as a query or in parts, which is slow to read. Any other form is sent as one string."""
        return data if self.method == "GET" or self.takes_files else urlencode(data)


class _Reader(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.url, self.found, self.form, self.buttons, self.open = url, [], None, [], None

    def handle_starttag(self, tag, attributes):
        at = dict(attributes)
        if tag == "form":
            self.form = Submission(at.get("method", "get").upper(), urljoin(self.url, at.get("action", "")), "")
            self.form.takes_files = "enctype" in at
            self.buttons = []
        elif not self.form or "disabled" in at:
            return
        elif tag == "button" and at.get("type", "submit") == "submit":
            self.buttons.append(at)
        elif tag == "option" and self.open:
            first_needed = self.open[1] and not self.form.data.get(self.open[0])
            if "selected" in at or first_needed or self.open[0] not in self.form.data:
                self.form.data[self.open[0]] = at.get("value", "")
        elif tag in ("select", "textarea") and at.get("name"):
            self.open = at["name"], "required" in at
            self.form.typed[at["name"]] = tag
        elif tag == "input" and at.get("name"):
            self._input(at["name"], at.get("type", "text"), at)

    def _input(self, name, kind, at):
        if kind == "file":
            return
        if kind in ("radio", "checkbox"):
            if "checked" in at or (kind == "radio" and name not in self.form.data):
                self.form.data[name] = at.get("value", "on")
        else:
            needed = kind != "hidden" and ("required" in at or name in ("turns", "reason"))
            self.form.data[name] = at.get("value") or (_PLAUSIBLE.get(kind, "Something new") if needed else "")
        if kind != "hidden":
            self.form.typed[name] = kind

    def handle_data(self, text):
        if self.open and self.form.typed[self.open[0]] == "textarea":
            self.form.data[self.open[0]] = text.strip() or ("Something new" if self.open[1] else "")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None
        elif tag == "form" and self.form:
            for at in self.buttons:
                pressed = {at["name"]: at.get("value", "")} if "name" in at else {}
                url, method = urljoin(self.form.url, at.get("formaction", "")), at.get("formmethod", self.form.method)
                label = "".join(pressed.values())[:30]
                data = self.form.data | pressed
                self.found.append(replace(self.form, method=method.upper(), url=url, label=label, data=data))
            self.form = None


def submissions(html, url):
    reader = _Reader(url)
    reader.feed("".join(_FORM.findall(html)))
    return reader.found


def sealed_anyway(post, url, data):
    """Press Seal and then, for as long as it has something to ask, Seal anyway."""
    answer = post(url, data)
    while asking := [form for form in submissions(answer.text, url) if "anyway" in form.data]:
        answer = post(url, asking[0].data)
    return answer
