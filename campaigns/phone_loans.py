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
    """Kept in the phone's session."""

    # The campaign's slug, and the battle's number.
    slug: str
    battle: int
    # The players' names.
    host: str
    guest: str
    # The page where the guest does what he borrowed the phone for, and the page that the host returns to.
    errand_url: str
    return_url: str
    nonce: str = ""
    code_digest: str = ""
    began: float = 0
    # The primary key of the guest's participant, once he has shown who he is.
    guest_participant: int | None = None

    @classmethod
    def of(cls, session: SessionBase) -> Self | None:
        """The loan in force, if any."""
        if _KEY not in session:
            return None
        loan = cls(**session[_KEY])
        return loan if ambient.now() < loan.lapses_at else None

    @property
    def lapses_at(self) -> datetime:
        return datetime.fromtimestamp(self.began, UTC) + LONGEST_LOAN

    @property
    def hands(self) -> str:
        """A token that changes whenever the phone changes hands, so that tabs left open can tell."""
        return f"{self.nonce}-{self.guest_participant}"

    def begin(self, session: SessionBase, code: str) -> None:
        nonce = secrets.token_hex(8)
        begun = replace(self, nonce=nonce, code_digest=_digest(nonce, code), began=ambient.now().timestamp())
        session[_KEY] = asdict(begun)

    def admit(self, session: SessionBase, guest_participant: int | None) -> None:
        """Let the guest act for his participant or, with None, end his turn."""
        session[_KEY] = asdict(replace(self, guest_participant=guest_participant))

    def opens_to(self, code: str) -> bool:
        return constant_time_compare(self.code_digest, _digest(self.nonce, code))

    def end(self, session: SessionBase) -> None:
        del session[_KEY]


def _digest(nonce: str, code: str) -> str:
    return salted_hmac("dob.loan", f"{nonce} {code}", algorithm="sha256").hexdigest()
