"""Exchanging spoils, and naming a battle."""

from campaigns.forms.base import NameField, VersionForm, WholeNumberField
from campaigns.rules.realm.geography import MOST_FIEFS


class ExchangeForm(VersionForm):
    returned = WholeNumberField(min_value=1, max_value=MOST_FIEFS)
    fief = WholeNumberField(min_value=1, max_value=MOST_FIEFS)


class BattleNameForm(VersionForm):
    name = NameField(label="Name", required=False, help_text="Everyone will see it, and who gave it.")
