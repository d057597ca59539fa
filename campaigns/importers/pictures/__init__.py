"""Turning an uploaded picture into the copies that are kept."""
