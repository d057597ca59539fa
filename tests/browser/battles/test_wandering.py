"""A player wanders through a battle with Back, reload, double taps and dropped requests.

Whatever he meets on the way, what he was last shown is what is stored, and it is stored once.
"""

from random import Random

import pytest
from playwright.sync_api import expect

from campaigns.forms.results import report_fields
from campaigns.management.demo.play import reloaded
from campaigns.queries.ledger.audit import audit
from campaigns.rules import points
from campaigns.rules.orders import army
from tests.browser.network import stop_polling
from tests.browser.steps import answered, follow, heading, press, stands
from tests.cast import told

MOVES = 10


class Wanderer:
    def __init__(self, page, seed):
        self.page = page
        self.chance = Random(seed)
        # What becomes of the next POST: it arrives, is dropped on the way there, or its answer is.
        self.fate = "arrives"
        page.route("**/c/**", self._carry)
        # A poll could tell of a press whose answer was dropped, and take its button away just as he presses again.
        stop_polling(page)

    def _carry(self, route):
        if route.request.method != "POST" or self.fate == "arrives":
            route.fallback()
            return
        fate = self.fate
        self.fate = "arrives"
        if fate == "answer dropped":
            route.fetch(max_redirects=0)
        route.abort()

    def spoil_next_request(self):
        self.fate = self.chance.choice(["dropped", "answer dropped"])

    def go_away_and_back(self):
        follow(self.page, "Army calculator")
        heading(self.page, "Army calculator")
        self.page.go_back()

    def press_badly(self, name):
        button = self.page.get_by_role("button", name=name).first
        self.chance.choice([button.click, button.dblclick])()
        answered(self.page)

    def insist(self, name, done):
        """Press over a bad link until the page says that it is `done`."""
        self.spoil_next_request()
        while not done.count():
            self.press_badly(name)
        self.fate = "arrives"

    def wander(self, edits, check):
        for _ in range(MOVES):
            self.chance.choice(edits)()
            shown = self.fields()
            self.chance.choice([self.page.reload, self.go_away_and_back, self.spoil_next_request, check])()
            expect(self.page.locator("form[data-live]")).to_be_visible()
            self.page.wait_for_load_state()
            assert self.fields() == shown
        check()

    def fields(self):
        script = "() => Object.fromEntries(new FormData(document.querySelector('form[data-live]')))"
        return {name: value for name, value in self.page.evaluate(script).items() if name != "csrfmiddlewaretoken"}


def order_an_army(ann, club, battle):
    page = ann.page
    domain = battle.rules.domain("feudal-french")

    def shown_army():
        return army.present({key: int(ann.fields().get(key, 1)) for key in domain.by_key})

    def total_matches_the_fields():
        cost = points.show(army.cost(domain, shown_army()))
        expect(page.locator(".total")).to_contain_text(f"{cost} of ")

    def step():
        direction = ann.chance.choice(["More", "Fewer"])
        ann.press_badly(f"{direction}: {ann.chance.choice(['Knights', 'Spearmen', 'Archers'])}")

    def type_a_count():
        stands(page, "Crossbowmen").fill(str(ann.chance.randrange(4)))

    def fill():
        ann.press_badly("Fill for me")
        if page.get_by_text("Not sent.").is_visible():
            ann.press_badly("Fill for me")

    ann.insist("Roll the levy", page.get_by_role("heading", name="You have"))
    ann.insist("Choose raid", page.locator("#builder"))
    ann.wander([step, step, type_a_count, fill], total_matches_the_fields)
    ann.fate = "arrives"
    press(page, "Fill for me")
    total_matches_the_fields()
    shown = shown_army()
    ann.insist("Seal orders", page.get_by_role("heading", name="The seals are broken"))
    assert reloaded(battle).participants[0].orders.stands == shown
    assert told(club).count("Amaury sealed") == 1


def report_the_result(ann, battle):
    page = ann.page
    names = {"0": "Amaury won", "1": "Bleddyn won", "draw": "A draw"}

    def choose_winner():
        page.locator(f"[name=winner][value='{ann.chance.choice(list(names))}']").check()

    def preview_matches_the_fields():
        fields = ann.fields()
        heading(page, f"{names[fields['winner']]}, in {fields['turns']} turns")

    follow(page, "Report the result")
    choose_winner()
    page.get_by_role("spinbutton", name="Turns played").fill("4")
    ann.wander([choose_winner, lambda: ann.press_badly("More: Turns played")], preview_matches_the_fields)
    shown = ann.fields()
    ann.insist("Send the report", page.get_by_role("heading", name="Waiting for confirmation"))
    stored = report_fields(battle.results.get().report)
    assert (stored["winner"], stored["turns"]) == (shown["winner"], shown["turns"])


@pytest.mark.parametrize("seed", range(3))
def test_what_was_last_shown_is_what_is_stored(device, club, battle, seed):
    club.seal(battle, 1)
    ann, bob = (Wanderer(device(player.user), seed) for player in (club.ann, club.bob))
    ann.page.goto(battle.get_absolute_url())
    order_an_army(ann, club, battle)
    report_the_result(ann, battle)

    bob.page.goto(battle.get_absolute_url())
    honor = [int(cell.inner_text()) for cell in bob.page.locator("form.next td.num").all()]
    bob.insist("Confirm the result", bob.page.get_by_role("heading", name="· Fought"))
    assert [club.honor(player)[0] for player in (club.ann, club.bob)] == honor
    for page in (ann.page, bob.page):
        expect(page.locator(".notice.error:visible")).to_have_count(0)
    assert not audit(club.campaign)
