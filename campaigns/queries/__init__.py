"""What one viewer may see, gathered in a fixed number of queries."""
