"""Forms parse input. They never save."""
