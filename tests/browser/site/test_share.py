"""Share and Copy, on a club's plain-HTTP network and on a phone with a share sheet."""

import pytest
from django.template import engines
from django.templatetags.static import static
from playwright.sync_api import expect

from tests.browser.steps import look, press, tap
from tests.cast import Club

# A sheet that notes what it is given, then fails as `window.failure` says.
SHARE_SHEET = """
window.shared = [];
navigator.canShare = () => true;
navigator.share = async ({ files, ...words }) => {
  if (window.failure) throw new DOMException("", window.failure);
  shared.push(files ? files.map((file) => [file.name, file.type, file.size > 0]) : words);
};
"""


def pasted(page):
    page.evaluate("document.querySelector('main').insertAdjacentHTML('beforeend', '<textarea id=chat></textarea>')")
    page.locator("#chat").press("ControlOrMeta+V")
    return page.locator("#chat").input_value()


@pytest.mark.sqlite
def test_copy_works_over_plain_http_and_the_link_can_be_selected_without_script(device, server):
    club = Club(public=True)
    phone = device()

    # Browsers trust 127.0.0.1 as they do HTTPS, so the page is given another name.
    def from_the_server(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace("http://club.test", server.url)))

    phone.route("http://club.test/**", from_the_server)
    phone.goto(f"http://club.test{club.url}")
    assert phone.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    phone.locator("summary", has_text="Share this campaign").click()
    expect(phone.get_by_role("button", name="Share")).to_be_hidden()
    tap(phone, "Copy")
    expect(phone.get_by_text("Copied.")).to_be_visible()
    assert pasted(phone) == server.url + club.url

    plain = device(java_script_enabled=False)
    plain.goto(club.url)
    plain.locator("summary", has_text="Share this campaign").click()
    expect(plain.get_by_label("Share this campaign")).to_have_value(server.url + club.url)
    expect(plain.get_by_role("button", name="Copy")).to_be_hidden()


@pytest.mark.sqlite
def test_share_opens_the_sheet_with_a_text_a_link_or_a_picture(device):
    club = Club()
    club.arrange(club.ann, club.bob)
    phone = device(club.olive.user)
    phone.add_init_script(SHARE_SHEET)
    phone.goto(f"{club.url}desk/")
    tap(phone, "Share")
    reminder = phone.get_by_label("A reminder for the club chat").input_value()
    assert "please seal orders" in reminder
    assert phone.evaluate("shared") == [{"text": reminder}]

    # This page is drawn in place of the last, with no new load.
    phone.goto(f"{club.url}players/")
    press(phone, "Show a join link")
    link = phone.get_by_label("Join link").input_value()
    tap(phone, "Share")
    assert phone.evaluate("shared") == [{"url": link}]
    look(phone, "share")

    phone.evaluate("failure = 'AbortError'")
    tap(phone, "Share")
    expect(phone.locator(".share [role=status]")).to_be_empty()
    phone.evaluate("failure = 'NotAllowedError'")
    tap(phone, "Share")
    expect(phone.get_by_text("Copied.")).to_be_visible()
    assert pasted(phone) == link

    box = engines["jinja2"].from_string('{{ share(label="Ours", picture=picture, filename="round-1.png") }}')
    phone.locator(".share").evaluate(
        "(old, html) => (old.outerHTML = html)", box.render({"picture": static("preview.png")})
    )
    phone.route("**/preview*.png", lambda route: route.abort(), times=1)
    tap(phone, "Share the picture")
    expect(phone.get_by_text("The picture did not arrive.")).to_be_visible()
    tap(phone, "Share the picture")
    expect(phone.get_by_text("The picture is ready.")).to_be_visible()
    phone.evaluate("failure = null")
    tap(phone, "Share the picture")
    expect(phone.locator(".share [role=status]")).to_be_empty()
    assert phone.evaluate("shared.at(-1)") == [["round-1.png", "image/png", True]]
