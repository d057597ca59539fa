"""Rounds and their pairings."""
