"""The map, its fiefs, and the tools that change them."""
