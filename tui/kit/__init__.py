"""What any page is built from. Nothing in here knows a fight."""
