"""Rulesets and their versions."""
