"""Founding a campaign, and its settings."""

from functools import cache
from zoneinfo import available_timezones

from django import forms

from campaigns.forms.base import Form, LineField, NameField, WholeNumberField
from campaigns.rules.realm.geography import MOST_PLAYERS


@cache
def time_zones() -> list[tuple[str, str]]:
    places = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return [(zone, zone.replace("_", " ")) for zone in ["UTC", *places]]


class SettingsForm(Form):
    name = LineField(label="Campaign name", max_length=80)
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Deadlines use this local time.")
    planned_rounds = WholeNumberField(
        label="Number of rounds", min_value=1, max_value=200, required=False, help_text="Leave it empty for no limit."
    )
    challenges = WholeNumberField(
        label="Challenges per player each round",
        max_value=20,
        required=False,
        help_text="For games that they will play later in the round. 0 turns them off.",
    )
    pickup_games = forms.BooleanField(
        label="Allow “We’re playing now”",
        required=False,
        initial=True,
        help_text="Two players who meet can start a battle without you, between rounds too.",
    )
    has_map = forms.BooleanField(
        label="A map of the realm",
        required=False,
        initial=True,
        help_text=f"Winners take land. It makes no extra work, and has room for {MOST_PLAYERS} players.",
    )
    public = forms.BooleanField(
        label="Public: anyone may read it", required=False, help_text="Otherwise only its members can."
    )

    def clean_challenges(self) -> int:
        return self.cleaned_data["challenges"] or 0


class FoundingForm(SettingsForm):
    founder = NameField(label="Your name", help_text="As the players know you.")
    plays = forms.BooleanField(label="I will play too", required=False, initial=True)
    time_zone = forms.ChoiceField(choices=time_zones, widget=forms.Select({"data-zone": True}))
    field_order = ["name", "founder", "plays", "public"]


class EndForm(Form):
    call_off = forms.BooleanField(label="Call off any battles that are unfinished", required=False)


class DeleteForm(Form):
    typed_name = LineField(
        label="Type the campaign’s name to confirm", max_length=80, widget=forms.TextInput({"autocomplete": "off"})
    )
