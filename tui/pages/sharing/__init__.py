"""Handing a fight to the players: its address for their browsers, and its log as a file."""

from encounters.core.wording import include

include(__name__)
