"""The shape of the DSA house rules. The numbers stand in rules.toml."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from encounters.core.map.terrain import TerrainRule
from encounters.core.model.fields import Count, DiceText, EffectText, Name, Positive, Shift, Word

Modifier = Literal["at", "fk", "pa", "aw", "tp", "rs", "gs", "checks"]
Species = Literal["human", "half_elf", "elf", "dwarf"]
WeaponType = Literal["other", "hammer", "dagger", "shot", "thrown"]
Fields = Annotated[int, Meta(ge=0, le=9)]
Angle = Annotated[float, Meta(ge=0, le=180)]


class Manoeuvre(Struct, frozen=True, omit_defaults=True):
    """It works if the actor passes every `check` and the target does not pass every `resist`.

    One with an `attack` changes that attack, and whatever else it has follows on a hit.
    """

    cost: Fields = 1
    check: tuple[Name, ...] = ()
    resist: tuple[Name, ...] = ()
    harm: DiceText | None = None
    # What `condition` takes. TP in it stands for the dice of the weapon that it follows.
    condition: EffectText = ""
    modifiers: dict[Modifier, Shift] = {}
    rounds: Count = 0
    attack: Literal["none", "melee", "ranged", "any"] = "none"
    # For each level: added to the attack, to its TP, and to the defence against it.
    at: Shift = 0
    tp: Shift = 0
    defence: Shift = 0
    # Of the manoeuvres with more than one level, an attack takes only one.
    levels: Annotated[int, Meta(ge=1, le=9)] = 1
    # The GS divided by this is added to the TP, up to `tp_most` in all.
    gs_divisor: Fields = 0
    tp_most: Count = 0
    # Whether a miss gives the target a Passierschlag.
    risky: bool = False
    # One blow at each of several foes, and what is added to each.
    sweep: tuple[Shift, ...] = ()
    # A condition on whoever uses it, until their next turn.
    on_self: Word = ""
    # How many fields it drives the target back.
    push: Fields = 0
    # Whether the weapon does its damage.
    harms: bool = True
    # Whether it is only for those whom a trait grants it.
    granted: bool = False


class Holding(Struct, frozen=True):
    at: Shift
    escape: Name


class Sizes(Struct, frozen=True):
    count: bool
    tiny_melee: Shift
    shots: tuple[Shift, ...]


class Moving(Struct, frozen=True):
    fields: Fields
    free_in_soi: Fields
    soi: Fields
    soi_long_weapon: Fields
    soi_edge_only: bool
    passing_at: Shift


class Defending(Struct, frozen=True):
    dodge_divisor: Positive
    stein_per_point: Positive
    further_harder: Count
    tank_dice: Annotated[int, Meta(ge=2, le=3)]
    counter_defendable: bool
    extremes: bool


class Shifts(Struct, frozen=True):
    parry: Shift
    dodge: Shift


class Zones(Struct, frozen=True):
    c_divisor: Positive
    c_damage: Shift
    d_damage: Shift
    before_armour: bool
    hex_angles: tuple[Angle, ...]
    square_angles: tuple[Angle, ...]


class Shooting(Struct, frozen=True):
    load_easier: Count
    load_adds_up: bool
    into_melee: Shift
    schritt_per_field: Positive
    attack_dsa5: tuple[Shift, ...]
    damage_dsa5: tuple[Shift, ...]
    attack_dsa41: tuple[Shift, ...]


class Quality(Struct, frozen=True):
    armour_wears: Literal["when_hurt", "every_hit"]
    shield_wears: Literal["when_parried", "every_attempt"]
    table_rolls_wear: bool
    improve_harder: Count
    best: Count


class Original(Struct, frozen=True):
    attribute_over: Count
    attribute_step: Positive
    base_divisor: Positive
    critical_divisor: Positive
    critical_factor: Positive
    fumble_damage: DiceText
    pain_at_percent: tuple[Annotated[int, Meta(ge=0, le=100)], ...]
    pain_at_lep: Count
    pain_incapacitates: Positive
    wound_at_percent: tuple[Count, ...]
    wound_penalty: Count


class Hampering(Struct, frozen=True):
    most: Count
    incapacitating_sum: Positive
    confusion_stops_casting: Positive
    paralysis_gs_percent: tuple[Annotated[int, Meta(ge=0, le=100)], ...]
    bleeding: DiceText
    burning: tuple[DiceText, ...]
    prone_gs: Count
    blind_divisor: Positive
    helpless_at_lep: Count
    wound_shift: Count


class Spellwork(Struct, frozen=True):
    points_per_qs: Positive
    best_qs: Positive
    concentration_divisor: Positive
    night: DiceText


class Dying(Struct, frozen=True):
    heroes: bool
    dice_dsa41: DiceText


class SpeciesRule(Struct, frozen=True):
    lep_dsa5: Shift
    lep_dsa41: Shift
    sk: Shift
    zk: Shift
    gs: Count


# Compared by identity, which lets them be part of a cache's key.
class Rules(Struct, frozen=True, eq=False):
    edition: Literal["5", "4.1"]
    moving: Moving
    defending: Defending
    shifts: dict[WeaponType, Shifts]
    zones: Zones
    shooting: Shooting
    cover: dict[Literal["light", "half", "heavy"], Shift]
    quality: Quality
    original: Original
    hampering: Hampering
    spellwork: Spellwork
    dying: Dying
    holding: Holding
    sizes: Sizes
    terrain: dict[Name, TerrainRule]
    species: dict[Species, SpeciesRule]
    conditions: dict[Name, dict[Modifier, Shift]]
    # Apart from the GM's own, so that one of theirs with the same name takes nothing from it.
    book: dict[Name, Manoeuvre]
    manoeuvres: dict[Name, Manoeuvre]
