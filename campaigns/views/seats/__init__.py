"""Players and their seats."""
