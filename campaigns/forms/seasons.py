"""Beginning the next season."""

from typing import Any

from django import forms
from django.utils.html import format_html

from campaigns.forms.base import Data, LineField, VersionForm
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.seasons import LONGEST_NAME
from campaigns.rules.warlords.pronouns import SHE
from campaigns.rules.words import counted


class NextSeasonForm(VersionForm):
    name = LineField(label="Name of the new season", max_length=LONGEST_NAME)

    def __init__(self, data: Data, rules: Ruleset, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["carry_over"] = forms.ChoiceField(
            label="What becomes of the warlords?",
            choices=_choices(rules),
            widget=forms.RadioSelect,
            initial="keep",
            help_text="Whichever you choose, every score starts at 0 and any debt is forgiven.",
        )


def _choices(rules: Ruleset) -> list[tuple[str, str]]:
    start = rules.rank(rules.start_rank).name.lower()
    if (hers := SHE.title(start)) != start:
        start = f"{start} or {hers}"
    lost = rules.aftermath.heir_ranks_lost
    heir_rank = f"drops {counted(lost, 'rank')}, but not below {start}" if lost else "keeps the rank"
    choices = [
        ("keep", "They keep what they have", "Rank, esteem, skills and honor to spend."),
        ("drop-rank", "They drop one rank", f"But not below {start}. They keep esteem, skills and honor to spend."),
        (
            "heirs",
            "They hand over to heirs",
            f"An heir keeps the esteem and {heir_rank}, but has no skills and no honor to spend. "
            "Heirs bear the family’s arms with a mark, and start their own biographies.",
        ),
        (
            "afresh",
            "They start afresh",
            f"They keep their names, and have the rank of {start}, with no esteem, skills or honor to spend.",
        ),
    ]
    label = '<span><b>{}</b><br><span class="help">{}</span></span>'
    return [(key, format_html(label, title, effect)) for key, title, effect in choices]
