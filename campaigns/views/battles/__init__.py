"""A battle as a whole."""
