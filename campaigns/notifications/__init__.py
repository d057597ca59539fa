"""Telling people what they must do: the outbox, mail and the calendar."""
