"""Wiring: settings, URLs, the server entry points and the `dob` command."""
