"""The dispatch, and the pictures of rounds, battles and warlords."""
