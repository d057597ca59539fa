"""Deadlines for the clock and the mail to keep."""

from datetime import timedelta

from campaigns import ambient
from campaigns.actions.deadlines.scheduling import Deadlines, set_deadlines
from tests.cast import stamp


def due_in(club, battle, **ahead):
    chosen = Deadlines(ambient.now() + timedelta(**ahead))
    set_deadlines(by=club.olive, battle=battle, deadlines=chosen, version=stamp(battle))
