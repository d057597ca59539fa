"""A table as a domain. docs/formats.md describes what is accepted."""
