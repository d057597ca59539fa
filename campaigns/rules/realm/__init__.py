"""The realm: its geography, and who holds what."""
