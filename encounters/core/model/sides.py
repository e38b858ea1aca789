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


def victor(standing: Collection[Side]) -> Side | None:
    """Who has won, if these are the sides that can still fight."""
    camps = set(map(camp, standing))
    return camps.pop() if len(camps) == 1 else None
