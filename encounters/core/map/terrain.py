"""Kinds of ground, as the house rules define them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from encounters.core import limits

# These two need no rule. Doors are two kinds, of which each turns into the other.
OPEN, WALL = "open", "wall"
DOOR, OPEN_DOOR = "door", "open_door"
FIXED_SIGNS = {".": OPEN, "#": WALL}
# From the least to the most.
COVERS = ("", "light", "half", "heavy")

Gait = Literal["flies", "swims"]


class TerrainRule(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    sign: Annotated[str, Meta(min_length=1, max_length=1)]
    name: Annotated[str, Meta(max_length=limits.NAME)] = ""
    # What a step onto it takes of a move.
    step: Annotated[int, Meta(ge=1, le=99)] | Literal["all", "never"] = 1
    # Whether that is 1 for a swimmer.
    swim: bool = False
    # Whether it counts as a wall, also for those who fly.
    solid: bool = False
    # Whether sight ends in it.
    hides: bool = False
    cover: Literal["light", "half", "heavy"] | None = None
    harm: Annotated[str, Meta(extra={"form": "dice"})] | None = None
    deals: tuple[Annotated[str, Meta(extra={"form": "kind"})], ...] = ()


class Terrain(TerrainRule, frozen=True, kw_only=True):
    key: str

    @property
    def look(self) -> str:
        """How it is drawn follows from what it does, so that a GM's own needs no artwork."""
        looks = {
            "door": self.key in (DOOR, OPEN_DOOR),
            "solid": self.solid,
            "harm": self.harm,
            "water": self.swim,
            "pit": self.step == "never",
            "smoke": self.hides,
            "cover": self.cover,
            "rough": self.step != 1,
        }
        return next((name for name in looks if looks[name]), "plain")

    def cost(self, gait: Gait | None, whole_move: int) -> int | None:
        """Of a step onto it, or None if there is no such step."""
        if self.solid:
            return None
        if gait == "flies" or (gait == "swims" and self.swim):
            return 1
        if self.step == "never":
            return None
        return max(1, whole_move) if self.step == "all" else self.step
