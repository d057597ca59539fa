"""How a solo campaign stands."""
