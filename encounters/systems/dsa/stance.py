"""A fighter's values, worked out once for each form that the fighter is in."""

from functools import lru_cache

from msgspec import Struct

from encounters.systems.dsa import hampering, values
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import Armour, Fighter
from encounters.systems.dsa.values import Terms


class Guard(Struct, frozen=True, cache_hash=True):
    """The three defences. A parry that is None cannot be made at all."""

    parry: Terms | None
    shield: Terms | None
    dodge: Terms
    # Whether they get harder with use. A beast's VW does not.
    sinks: bool
    tanking: bool
    blind: bool


class Stance(Struct, frozen=True):
    # Whether neither injury nor a condition keeps the fighter from acting.
    able: bool
    guard: Guard
    armour: tuple[Armour, ...]
    rs: int
    gs: int
    soi: int
    # Whether an import has left any of the numbers open.
    has_gaps: bool


@lru_cache(maxsize=8192)
def stance(rules: Rules, form: Fighter) -> Stance:
    weapon, shield = values.in_hand(form), values.shield_of(form)
    armour = tuple(values.worn(form.sheet))
    guard = Guard(
        values.parry(rules, form, weapon) if values.can_parry(weapon) else None,
        values.shield_parry(rules, form, shield) if shield else None,
        values.dodge(rules, form),
        sinks=form.sheet.vw is None,
        tanking=bool(shield) and form.has(hampering.TANK),
        blind=hampering.is_blind(form),
    )
    return Stance(
        not (hampering.overcome_by(rules, form) or hampering.is_helpless(rules, form)),
        guard,
        armour,
        values.rs(form),
        hampering.gs(rules, form),
        values.reach(rules, values.at_close_quarters(form)),
        any(piece and piece.missing for piece in (form.sheet, weapon, shield, *armour)),
    )
