"""The shape of the 3W6 house rules. The numbers stand in rules.toml."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from encounters.core.map.terrain import TerrainRule
from encounters.core.model.fields import Count, EffectText, Name, Positive, Shift, Word

Modifier = Literal[
    "anw", "manw", "vew", "mvew", "krw", "own_sg", "exposed", "exposed_melee",
    "rd", "sb", "rs", "tv_magie", "movement",
]  # fmt: skip


class Manoeuvre(Struct, frozen=True):
    """Cost, modifiers and special effect, as 8.5.1 defines a manoeuvre."""

    name: Word = ""
    cost: Annotated[int, Meta(ge=0, le=9)] = 1
    attack: Literal["none", "melee", "ranged", "physical"] = "none"
    attacks: Annotated[int, Meta(ge=1, le=9)] = 1
    sg: Shift = 0
    # The modifier that talents see in `sg`, if it is not the manoeuvre's own key.
    counts_as: Word = ""
    anw: Shift = 0
    rd: Shift = 0
    hits: Shift = 0
    harms: bool = True
    on_self: Word = ""
    on_target: EffectText = ""
    ends: Word = ""
    # How many times the sheet's movement it allows.
    moves: Annotated[int, Meta(ge=0, le=9)] = 0
    # How many fields it drives the target back.
    push: Annotated[int, Meta(ge=0, le=9)] = 0
    # Whether it is only for those whom a trait grants it.
    granted: bool = False


class ConditionRule(Struct, frozen=True):
    modifiers: dict[Modifier, Shift] = {}
    until: Literal["next_turn", "lifted"] = "lifted"
    spent_by: Literal["nothing", "any_attack", "physical", "internal"] = "nothing"


class ArmourRule(Struct, frozen=True):
    rs: Count
    tv: Count


class Rules(Struct, frozen=True):
    critical_up_to: Annotated[int, Meta(ge=0, le=18)]
    critical_hits: Shift
    hits_from: tuple[Annotated[int, Meta(ge=1, le=6)], ...]
    st_base: Count
    st_step: Positive
    rd_least: Shift
    pr_from_kon: tuple[Count, ...]
    ad_hoc_limit: Count
    aimed: Shift
    odd_pool_point: Literal["attack", "defence"]
    default_movement: Count
    grapple_sg: Shift
    # Whether reach, range, sight and cover are left to the GM.
    map_is_picture: bool
    # In fields, where near, medium and far end.
    range_ends: tuple[Count, ...]
    terrain: dict[Name, TerrainRule]
    cover: dict[Name, Count]
    range: dict[Name, Count]
    sight: dict[Name, Count]
    moving: dict[Name, Count]
    armours: dict[Name, ArmourRule]
    # Each talent, and the modifier that it lowers.
    talents: dict[Name, Name]
    conditions: dict[Name, ConditionRule]
    manoeuvres: dict[Name, Manoeuvre]
