"""An army as plain text."""

from campaigns.rules.orders import army
from campaigns.rules.orders.army import Orders
from campaigns.rules.orders.domain import Domain, Troop
from campaigns.rules.results.report import Fielded
from campaigns.rules.rulebooks.ruleset import Ruleset


def army_text(rules: Ruleset, domain: Domain, orders: Orders, warlord: str = "") -> str:
    """To paste into a chat. It never names the ambushes, which stay secret for longer than the army does."""
    cost = rules.amount(army.cost(domain, orders.stands))
    heading = f"{domain.name}, {rules.stance(orders.stance).name}, {cost}"
    title = [f"The army of {warlord}"] if warlord else []
    troops = [_troop_line(troop, orders) for troop in domain.troops if orders.stands.get(troop.key)]
    return "\n".join([*title, heading, *troops])


def _troop_line(troop: Troop, orders: Orders) -> str:
    line = f"{orders.stands[troop.key]} × {troop.name}"
    on_foot = orders.dismounted.get(troop.key)
    return f"{line} ({on_foot} dismounted)" if on_foot else line


def troop_counts(army: Fielded) -> list[str]:
    """A revealed army, as `4 Knights` and so on, in the order of its domain."""
    return [f"{army.stands[troop.key]} {troop.name}" for troop in army.domain.troops if army.stands.get(troop.key)]
