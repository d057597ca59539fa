"""The levy, the stance and the army, until the reveal."""
