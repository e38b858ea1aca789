"""The sides, and who is whose enemy. Nothing else decides that."""

from collections.abc import Collection
from typing import Literal, get_args

Side = Literal["heroes", "allies", "foes", "others"]
SIDES: tuple[Side, ...] = get_args(Side)


def camp(side: Side) -> Side:
    """Allies fight beside the heroes. The others are everybody else's enemies."""
    return "heroes" if side == "allies" else side


def hostile(one: Side, other: Side) -> bool:
    return one != other and camp(one) != camp(other)


ENEMIES = {side: frozenset(other for other in SIDES if hostile(side, other)) for side in SIDES}


def contested(sides: Collection[Side]) -> bool:
    """Whether any of these sides has an enemy among them."""
    first = next(iter(sides), None)
    return first is not None and not ENEMIES[first].isdisjoint(sides)


def victor(standing: Collection[Side]) -> Side | None:
    """Who has won, if these are the sides that can still fight."""
    return None if contested(standing) else next(map(camp, standing), None)
