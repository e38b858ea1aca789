"""The fight as people like to read it: a line for each turn, and how things stand."""

from encounters.core.wording import include

include(__name__)
