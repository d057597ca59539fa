"""Short function views, by topic. Each begins with a loader that fetches and authorizes."""
