"""A phone that its host has lent to his opponent. Until he gives his code, it is not his own."""

import secrets
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Self

from django.contrib.sessions.backends.base import SessionBase
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns import ambient

# A club night is over by then, so a host who has forgotten his code is not locked out for good.
LONGEST_LOAN = timedelta(hours=12)
_KEY = "loan"


@dataclass(frozen=True)
class Loan:
    slug: str
    battle: int
    host: str
    guest: str
    # The page of what the guest borrowed it for, and the one that the host returns to.
    errand_url: str
    return_url: str
    nonce: str = ""
    code_digest: str = ""
    began: float = 0
    # The side that the guest commands, once he has shown who he is.
    guest_side: int | None = None

    @classmethod
    def of(cls, session: SessionBase) -> Self | None:
        loan = cls(**session[_KEY]) if _KEY in session else None
        return loan if loan and ambient.now() < loan.lapses_at else None

    @property
    def lapses_at(self) -> datetime:
        return datetime.fromtimestamp(self.began, UTC) + LONGEST_LOAN

    @property
    def hands(self) -> str:
        """Changes whenever the phone does, so that tabs left open can tell."""
        return f"{self.nonce}-{self.guest_side}"

    def begin(self, session: SessionBase, code: str) -> None:
        nonce = secrets.token_hex(8)
        begun = replace(self, nonce=nonce, code_digest=_digest(nonce, code), began=ambient.now().timestamp())
        session[_KEY] = asdict(begun)

    def admit(self, session: SessionBase, guest_side: int | None) -> None:
        session[_KEY] = asdict(replace(self, guest_side=guest_side))

    def opens_to(self, code: str) -> bool:
        return constant_time_compare(self.code_digest, _digest(self.nonce, code))

    def end(self, session: SessionBase) -> None:
        del session[_KEY]


def _digest(nonce: str, code: str) -> str:
    return salted_hmac("dob.loan", f"{nonce} {code}", algorithm="sha256").hexdigest()
