"""Warlords and their heirs."""
