"""The chronicle, and what people write."""
