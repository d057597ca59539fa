"""Telling people what they must do: notices, the outbox that holds them, its channels, and the calendar."""
