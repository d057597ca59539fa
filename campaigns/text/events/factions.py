"""Events of the topic."""
