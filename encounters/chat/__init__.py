"""The players' story in a Discord channel. It follows the save from a process of its own."""

from encounters.core.wording import include

include(__name__)
