"""A campaign as a whole."""
