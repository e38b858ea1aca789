"""Pure functions from what is known to lines of text, for screens and the command line alike."""

from encounters.core.wording import include

include(__name__)
