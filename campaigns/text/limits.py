"""The limits on plain text that people type. Those on Markdown are in `markdown`."""

MOST_RULING_CHARACTERS = 2000
MOST_RULINGS = 100
MOST_REASON_CHARACTERS = 300
