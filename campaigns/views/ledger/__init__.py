"""Honor, and corrections to it."""
