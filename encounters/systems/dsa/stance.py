"""A fighter's values, worked out once for each form that the fighter is in."""

from bisect import bisect_left
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.model.state import Condition
from encounters.systems.dsa import hampering, original, values
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import Armour, Fighter, Sheet, Shield, Weapon


class Stance(Struct, frozen=True, eq=False):
    rules: Rules
    # The fighter with only what its values depend on, and the fewest LeP that hurt the same.
    form: Fighter
    # The levelled condition that keeps the fighter from acting, if any does.
    overcome_by: str
    able: bool
    weapon: Weapon
    shield: Shield | None
    armour: tuple[Armour, ...]
    rs: int
    gs: int
    soi: int
    # Whether an import has left any of the numbers open.
    has_gaps: bool


def stance(rules: Rules, who: Fighter) -> Stance:
    """Whatever is the same for a stance can be remembered by it, from blow to blow."""
    return _found(rules, who.sheet, who.conditions, who.wielded, who.lep, who.lep_max, who.wounds)


@lru_cache(maxsize=8192)
def _found(
    rules: Rules,
    sheet: Sheet,
    conditions: tuple[Condition, ...],
    wielded: str,
    lep: int,
    most: int,
    wounds: int,
) -> Stance:
    nobody = Fighter(id=0, name="", sheet=sheet, lep=lep, lep_max=most)

    def vigour(left: int) -> tuple[int, bool]:
        hurt = replace(nobody, lep=left)
        return -original.pain(rules, hurt), not hampering.is_helpless(rules, hurt)

    alike = bisect_left(range(lep), vigour(lep), key=vigour)
    form = replace(nobody, conditions=conditions, wielded=wielded, lep=alike, wounds=wounds)
    return _worked_out(rules, form)


@lru_cache(maxsize=4096)
def _worked_out(rules: Rules, form: Fighter) -> Stance:
    weapon, shield = values.in_hand(form), values.shield_of(form)
    armour, cause = tuple(values.worn(form.sheet)), hampering.overcome_by(rules, form)
    return Stance(
        rules,
        form,
        cause,
        not (cause or hampering.is_helpless(rules, form)),
        weapon,
        shield,
        armour,
        values.rs(form),
        hampering.gs(rules, form),
        values.reach(rules, values.at_close_quarters(form)),
        any(piece and piece.missing for piece in (form.sheet, weapon, shield, *armour)),
    )
