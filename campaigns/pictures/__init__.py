"""Pictures as inline SVG, each with a text equivalent. Pure functions of plain data."""
