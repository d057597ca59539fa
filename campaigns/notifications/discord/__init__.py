"""Posting to a club's Discord channel, through a webhook that its organizer gives."""
