"""Playing over HTTP, as the pages' forms do."""

from campaigns.forms.orders import army_fields
from campaigns.rules.rulebooks.shipped import shipped_rules
from tests.cast import RAIDS
from tests.pages import sealed_anyway


def roll(browser, battle, index):
    return browser.post(f"{battle.get_absolute_url()}s/{index}/roll/")


def seal(browser, battle, index, domain="feudal-french", version=0, orders=None):
    fields = army_fields(shipped_rules().domain(domain), orders or RAIDS[domain])
    form = fields | {"do": "seal", "stance": "raid", "version": version}
    url = f"{battle.get_absolute_url()}s/{index}/orders/"
    return sealed_anyway(lambda to, data: browser.post(to, data=data), url, form)
