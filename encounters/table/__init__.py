"""An open fight, and what any interface needs to play, correct and follow it."""
