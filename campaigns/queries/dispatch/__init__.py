"""A round's dispatch, and what the pictures of battles and warlords show. All of it is public."""
