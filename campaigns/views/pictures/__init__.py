"""Taking in and serving uploaded pictures."""
