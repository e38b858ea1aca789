"""A player's own seat: what the GM's screen asks of a hero, and what their phone answers.

The screen stays the only one to write the fight. It and the server hand each other small files.
"""

from encounters.core.wording import include

include(__name__)
