"""The campaign's story, and its scenarios."""
