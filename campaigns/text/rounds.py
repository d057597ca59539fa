"""How a round is headed."""


def round_title(number: int, name: str = "", planned: int | None = None) -> str:
    """`Round 2`, or with all that can be said, `Round 2 of 6: The Long Winter`."""
    title = f"Round {number} of {planned}" if planned else f"Round {number}"
    return f"{title}: {name}" if name else title
