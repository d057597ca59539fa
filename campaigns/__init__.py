"""Campaigns of Day of Battle II."""
