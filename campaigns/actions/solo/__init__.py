"""A campaign for one: its rivals, its battles and its end."""
