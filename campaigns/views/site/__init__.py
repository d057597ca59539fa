"""What belongs to no one campaign."""
