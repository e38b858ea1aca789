"""Turns that play themselves, at the table and in the simulator alike."""
