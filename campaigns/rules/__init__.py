"""The game: pure functions on frozen data. Nothing here imports Django, rolls its own dice or reads a clock."""
