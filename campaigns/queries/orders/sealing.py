"""What a player must know before he seals."""

from dataclasses import dataclass

from campaigns.models import Participant
from campaigns.rules.orders import army, fill, legality
from campaigns.rules.orders.army import Orders
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.orders.stance import Terms


@dataclass(frozen=True)
class Doubts:
    text: str

    @property
    def token(self) -> str:
        return fingerprint(self.text)


def why_final(participant: Participant, *, shared: bool) -> str:
    """Why his seal could not be replaced. Empty if it could."""
    if all(other.is_sealed or other.seat.is_house for other in participant.others):
        return f"{participant.opponent.warlord.name} has sealed, so yours reveals both armies."
    return "This phone is being shared." if shared else ""


def doubts_about(terms: Terms, orders: Orders, finality: str, *, promised_replaceable: bool) -> Doubts | None:
    """What to ask before sealing legal orders: much is left unspent, or the seal is final and he was not told."""
    if legality.problems(terms, orders):
        return None
    doubts = []
    cost = army.cost(terms.domain, orders.stands)
    unspent = terms.budget - cost
    if unspent * 4 > terms.budget and army.cost(terms.domain, fill.fill(terms, orders).stands) > cost:
        amount = terms.rules.amount
        doubts.append(f"This army leaves {amount(unspent)} of your {amount(terms.budget)} unspent.")
    if finality and (doubts or promised_replaceable):
        doubts.append(f"This seal will be final. {finality}")
    return Doubts(" ".join(doubts)) if doubts else None
