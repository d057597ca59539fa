"""A campaign among its seasons."""
