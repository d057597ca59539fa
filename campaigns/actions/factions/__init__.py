"""Naming factions, and putting players in them."""
