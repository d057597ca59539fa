"""What the pages that are meant for paper say."""
