"""What a fight is made of, and the events that change it."""
