"""A change of land in words."""

from campaigns.rules.realm.holdings import Change, Reason


def change_sentence(change: Change, *, fief: str, by: str, holder: str, former: str) -> str:
    """`by`, `holder` and `former` name the change's three warlords, and are empty where it has none."""
    taken = f" from {former}" if former and former != holder else ""
    if change.reason == Reason.GRANT:
        return _grant_sentence(change, fief, holder, former, taken)
    ceded = f", ceded by {former}" if former else ""
    return {
        Reason.CASTLE: f"{holder} built a castle at {fief}{ceded}.",
        Reason.PURCHASE: f"{holder} rose in standing, and gained {fief}.",
        Reason.TAKEN: f"{holder} took {fief}{taken}.",
        Reason.BURNED: f"{by} burned {fief}, held by {holder}.",
        Reason.REBUILT: f"{holder} held in battle, and rebuilt {fief}.",
        Reason.RETURNED: f"{by} chose other spoils in place of {fief}.",
    }[change.reason]


def _grant_sentence(change: Change, fief: str, holder: str, former: str, taken: str) -> str:
    if not holder:
        return f"By an organizer’s decision, {former or 'its holder'} gave up {fief}."
    if change.is_castle:
        taking = f", taking it{taken}" if taken else ""
        return f"By an organizer’s decision, {holder} moved castle to {fief}{taking}."
    return f"By an organizer’s decision, {holder} received {fief}{taken}."
