"""The players' view in a browser. It follows the save from a process of its own, and only reads."""

from encounters.core.wording import include

include(__name__)
