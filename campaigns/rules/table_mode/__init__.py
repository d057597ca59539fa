"""A battle in play: the tally and the ambushes."""
