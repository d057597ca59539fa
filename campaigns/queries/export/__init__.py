"""A campaign as one JSON file: its format, how it is written, and how an untrusted one is read."""
