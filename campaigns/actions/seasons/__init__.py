"""Beginning a campaign's next season, and deleting one."""
