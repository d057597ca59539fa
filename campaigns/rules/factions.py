"""Factions."""

FEWEST_FACTIONS = 2
MOST_FACTIONS = 6
COLOURS = ("red", "blue", "green", "gold", "purple", "black")
