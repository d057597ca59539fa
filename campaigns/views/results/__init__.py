"""Reporting, confirming and recording results."""
