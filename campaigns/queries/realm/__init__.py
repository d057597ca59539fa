"""Reading the realm."""
