"""A column's heading, in the form in which it is compared with known ones."""

import re

LONGEST_HEADING = 60


def heading_words(heading: str) -> str:
    """In lower case, with no punctuation."""
    return " ".join(re.findall(r"[^\W_]+", heading[:LONGEST_HEADING].casefold()))


def words_before_brackets(heading: str) -> str:
    """`cost`, for `Cost (AP)`."""
    before, _, _ = heading.partition("(")
    return heading_words(before)
