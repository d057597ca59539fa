"""Finding words that take someone to be a man."""

import re

_PRONOUN = re.compile(r"(?<![\w-])(?:[Hh]e|[Hh]im|[Hh]is|[Hh]imself)\b")
# The word itself, as where the choice of pronouns is explained.
_MENTION = re.compile(r"""[“"`*]\w+[”"`*]|\b[Hh]e(?=, she\b| or she\b| and she\b|/him\b)|(?<=\b[Hh]e/)him""")


def masculine_phrases(text):
    """Each masculine pronoun in the text, with a few words on either side."""
    text = " ".join(text.split())
    mentions = [range(*found.span()) for found in _MENTION.finditer(text)]
    return [
        text[max(found.start() - 40, 0) : found.end() + 30]
        for found in _PRONOUN.finditer(text)
        if not any(found.start() in mention for mention in mentions)
    ]
