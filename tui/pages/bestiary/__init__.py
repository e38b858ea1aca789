"""The bestiary's browser and its form."""

from encounters.core.wording import include

include(__name__)
