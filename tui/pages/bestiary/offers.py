"""What the fields of traits, weapons and spells can be filled with from a list."""

from encounters.core.model.sheets import TRAITS, Sheet, Shelf, Trait
from encounters.core.model.vocabulary import BELOW
from encounters.core.spelling import fold
from encounters.core.system import System
from encounters.core.wording import label, listed_in, say
from tui.views.figures import spoken

_MARKS = ("75%", "50%", "25%")
_SHARES = ("half", "none", "double", "max2")
# What ghosts and their like are harmed by at all.
_RARE = ("magic", "silver", "blessed")


def offers_for(system: System, sheet: Sheet | None, key: str) -> list[str]:
    """`sheet` is None for a piece of the gear list."""
    kinds = listed_in("kind")
    if key == "with":
        return [piece.name for piece in system.layout.slot("weapon").on(sheet)] if sheet else []
    if key == "takes":
        about = (*kinds, *(f"!{kind}" for kind in _RARE))
        return [spoken(key, (f"{kind}:{share}",)) for kind in about for share in _SHARES]
    moments = [each for each in listed_in("moment") if each != BELOW]
    words = {
        "when": [*moments, *(f"{BELOW}:{mark}" for mark in _MARKS)],
        "affects": listed_in("affected"),
        "deals": kinds,
        "unless": kinds,
        "immune": ["all", *system.conditions(), "poison", "fire"],
        "resist": system.resistible(),
        "grants": system.grantable,
        "cost": ["any"],
        "area": [f"{shape}:{size}" for shape in listed_in("area") for size in range(1, 7)],
    }
    return [spoken(key, word) for word in words.get(key, ())]


def effects(system: System, shelf: Shelf) -> list[str]:
    """The system's conditions, and the effects with numbers that listed traits have."""
    names = sorted((say(label(name)) for name in system.conditions()), key=fold)
    traits = (each for each in shelf(TRAITS.kind).values() if isinstance(each, Trait))
    ready = (trait.effect for trait in traits if "=" in trait.effect)
    return list(dict.fromkeys([*names, *ready]))
