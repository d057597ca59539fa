"""A ruleset as people read and change it: its sections, the origin of each value, differences, and TOML files."""
