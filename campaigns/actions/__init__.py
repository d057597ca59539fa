"""Every write. An action locks its campaign, reloads, checks access, asks the rules, and writes the chronicle."""
