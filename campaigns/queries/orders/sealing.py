"""What a player must know before he seals."""

from dataclasses import dataclass

from campaigns.models import Participant
from campaigns.rules.orders import army, fill, legality
from campaigns.rules.orders.army import Orders
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.orders.stance import Terms


@dataclass(frozen=True)
class SealWarning:
    """What he is told, and must confirm, before his orders are sealed."""

    text: str

    @property
    def token(self) -> str:
        """Sent back by "Seal anyway", which thus confirms this warning and no other."""
        return fingerprint(self.text)


def why_final(participant: Participant, *, shared: bool) -> str:
    """Why his seal could not be replaced. Empty if it could."""
    if all(other.is_sealed or other.seat.is_played_by_site for other in participant.others):
        if len(participant.others) > 1:
            return "Everyone else has sealed, so yours reveals all the armies."
        return f"{participant.opponent.warlord.name} has sealed, so yours reveals both armies."
    return "This phone is being shared." if shared else ""


def seal_warning(terms: Terms, orders: Orders, finality: str, *, promised_replaceable: bool) -> SealWarning | None:
    """What to ask before sealing legal orders: much is left unspent, or the seal is final and he was not told."""
    if legality.problems(terms, orders):
        return None
    sentences = []
    cost = army.cost(terms.domain, orders.stands)
    unspent = terms.budget - cost
    over_a_quarter_unspent = unspent * 4 > terms.budget
    if over_a_quarter_unspent and _filled_cost(terms, orders) > cost:
        amount = terms.rules.amount
        sentences.append(f"This army leaves {amount(unspent)} of your {amount(terms.budget)} unspent.")
    if finality and (sentences or promised_replaceable):
        sentences.append(f"Sealing will be final. {finality}")
    return SealWarning(" ".join(sentences)) if sentences else None


def _filled_cost(terms: Terms, orders: Orders) -> int:
    return army.cost(terms.domain, fill.fill(terms, orders).stands)
