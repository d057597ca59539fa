"""The demo campaign, played through the real actions."""
