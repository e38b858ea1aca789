"""Many fights played to their end by tactics, and what they add up to."""
