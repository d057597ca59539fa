"""An organizer's own sheet of a campaign that has been played on paper."""
