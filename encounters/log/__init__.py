"""What happened, in words: for the GM, and for the players without the secrets."""

from encounters.core.wording import include

include(__name__)
