"""Scenarios: a briefing, objectives that earn honor, and more or fewer points for either side."""

from typing import Annotated

from pydantic import Field, StringConstraints

from campaigns.rules.rulebooks.field_types import Frozen, Label


class Scenario(Frozen):
    name: Label
    briefing: Annotated[str, StringConstraints(max_length=2000, pattern=r"^[^\x00]*$")] = Field(default="")
