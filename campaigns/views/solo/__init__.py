"""The pages of a solo campaign."""
