"""What follows a combat: the loser's fate (case 7) and the winner's follow-up (case 6)."""

from campaigns.rules.dba.verdict import Verdict

TROOPS = (
    "Artillery",
    "Auxilia",
    "Blades",
    "Bows",
    "Camelry",
    "Cavalry",
    "Elephants",
    "Knights",
    "Light Horse",
    "Pikes",
    "Psiloi",
    "Scythed Chariots",
    "Spears",
    "War Wagons",
    "Warbands",
)
FOLLOW_UP = ("Knights", "Scythed Chariots", "Warbands")
DESTROYED_BY_WARBANDS = ("Pikes", "Blades", "Spears")
RECOIL_FROM_WARBANDS = ("Auxilia", "Psiloi", "Warbands", "Bows")


def losers_fate(winner: str, loser: str, *, doubled: bool) -> Verdict:
    if winner != "Warbands":
        return _not_covered(f"Case 7 is about losing to Warbands, not to {winner}.")
    if doubled:
        return _not_covered("Case 7 is about a loser who is beaten but not doubled.")
    reason = f"That is the fate of {loser} beaten by Warbands without being doubled."
    if loser in DESTROYED_BY_WARBANDS:
        return Verdict(7, "destroyed", "no", "The loser is destroyed", reason)
    if loser in RECOIL_FROM_WARBANDS:
        return Verdict(7, "recoils", "yes", "The loser recoils", reason)
    return _not_covered(f"Case 7 does not name {loser}.")


def _not_covered(why: str) -> Verdict:
    headline = "The rulings do not cover the loser’s fate"
    return Verdict(7, "not_covered", "open", headline, f"{why} Look it up in your DBA rule book.")


def follow_up(winner: str, *, overlapping: bool, in_contact: bool) -> Verdict:
    if winner not in FOLLOW_UP:
        return Verdict(6, "never", "no", "The winner does not follow up", f"{winner} never do.")
    if overlapping or in_contact:
        excuse = "giving an overlap" if overlapping else "in contact"
        return Verdict(6, "excused", "no", "The winner need not follow up", f"{winner} are excused while {excuse}.")
    return Verdict(6, "must", "yes", "The winner must follow up", f"{winner} have no choice.")
