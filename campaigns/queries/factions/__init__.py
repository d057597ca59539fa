"""What pages and actions need to know of factions. Their table is with the standings."""
