"""Founding a stance tournament."""

from django import forms

from campaigns.forms.base import Data, LineField, PointsField, WholeNumberField
from campaigns.forms.campaign.settings import FoundingForm
from campaigns.rules import points
from campaigns.rules.refusal import refuse_any
from campaigns.rules.rulebooks import playability, tournament
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.shipped import shipped_rules


class TournamentForm(FoundingForm):
    name = LineField(label="Event name", max_length=80)
    plays = forms.BooleanField(label="I will play too", required=False)
    size = PointsField(label="Size of an army", initial="500", help_text="In the game’s own points.")
    game = forms.ChoiceField(
        initial="dbm",
        widget=forms.RadioSelect,
        choices={"dbm": f"DBM, at {points.show(tournament.DBM_POINTS_PER_AP)} points per AP", "other": "Another game"},
    )
    per_ap = PointsField(
        label="Its points per AP",
        required=False,
        help_text="How many of its points match one Day of Battle army point (AP), the price of a stand of spearmen.",
    )
    unit = LineField(
        label="What its points are called", max_length=30, required=False, help_text="If not just “points”."
    )
    raid_ambushes = WholeNumberField(label="Most ambushes in a raid", max_value=20, initial=tournament.RAID_AMBUSHES)
    keep_domains = forms.BooleanField(
        label="Start with the built-in army lists",
        required=False,
        help_text="Their costs are multiplied by the points per AP. Otherwise you import your own next.",
    )
    field_order = ["name", "size", "game", "per_ap", "unit", "raid_ambushes", "keep_domains", "founder", "plays"]

    def __init__(self, data: Data) -> None:
        # In a tournament everyone plays the same number of games.
        super().__init__(data, initial={"pickup_games": False})
        del self.fields["has_map"]

    def clean(self) -> None:
        self._require_above_zero("size")
        if self.cleaned_data.get("game") == "other":
            self._require_above_zero("per_ap")

    def _require_above_zero(self, name: str) -> None:
        # A field that is missing from `cleaned_data` already has an error.
        if name in self.cleaned_data and not self.cleaned_data[name]:
            self.add_error(name, "Give a number above 0.")

    def rules(self) -> Ruleset:
        data = self.cleaned_data
        options = {name: data[name] for name in ("size", "raid_ambushes", "keep_domains")}
        if data["game"] == "other":
            options["per_ap"] = data["per_ap"]
            options["unit"] = data["unit"] or "points"
        rules = tournament.as_event(shipped_rules(), **options)
        refuse_any(playability.problems(rules))
        return rules
