"""What is shown of a DSA fighter: the values as they count now, the grid's cells, and badges."""

from encounters.core.mechanics.conditions import with_level
from encounters.core.model.sheets import Gear
from encounters.core.questions import total
from encounters.core.wording import Text, label, msg
from encounters.systems.dsa import (
    concentration,
    dying,
    hampering,
    original,
    shooting,
    values,
)
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import (
    Fighter,
    Shield,
    Weapon,
)

_RESISTANCES = {"5": ("sk", "zk"), "4.1": ("mr",)}


def derived(rules: Rules, fighter: Fighter) -> dict[str, int | str]:
    sheet, weapon = fighter.sheet, values.in_hand(fighter)
    base = original.ini(rules, sheet)
    shown: dict[str, int | str] = {
        "ini": f"{base.bonus}+{base.bare}" if base.number else base.bonus,
        **{k: v for k, v in gear_derived(rules, fighter, weapon).items() if k != "loaded"},
        "aw": total(values.dodge_base(rules, sheet)),
        "gs": original.gs(rules, sheet),
        **{key: original.resistance(rules, sheet, key) for key in _RESISTANCES[rules.edition]},
        "attack_now": total(values.attack(rules, fighter, weapon)),
    }
    if values.can_parry(weapon):
        shown["parry_now"] = total(values.defence(rules, fighter, "parry"))
    if shield := fighter.sheet.shield:
        shown["shield"] = original.shield_pa(rules, sheet, shield)
        shown["shield_now"] = total(values.defence(rules, fighter, "shield"))
    return shown | {
        "dodge_now": total(values.defence(rules, fighter, "dodge")),
        "rs_now": values.rs(fighter),
        "gs_now": hampering.gs(rules, fighter),
        "pain": hampering.levels(rules, fighter).get(hampering.PAIN, 0),
        "below_zero": fighter.below_zero,
        "wounds": fighter.wounds,
        "defences": fighter.defences,
    }


def gear_derived(rules: Rules, fighter: Fighter, piece: Gear) -> dict[str, int | bool]:
    sheet = fighter.sheet
    if isinstance(piece, Shield):
        return {"pa": original.shield_pa(rules, sheet, piece)}
    if not isinstance(piece, Weapon):
        return {}
    parry = {"pa": original.pa(rules, sheet, piece)} if values.can_parry(piece) else {}
    if piece.ranged:
        loaded = piece.name in fighter.loaded
        return {"fk": original.fk(rules, sheet, piece), **parry, "loaded": loaded}
    return {"at": original.at(rules, sheet, piece), **parry}


def cells(rules: Rules, fighter: Fighter) -> tuple[Text, ...]:
    now = derived(rules, fighter)
    parries = [now[key] for key in ("parry_now", "shield_now") if key in now]
    unknown = any("rs" in piece.missing for piece in fighter.sheet.worn_armour)
    rs = "?" if unknown else str(now["rs_now"])
    return f"{max(parries, default='–')}/{now['dodge_now']}", rs


def badges(rules: Rules, fighter: Fighter) -> list[Text]:
    if fighter.status != "active":
        return dying.badges(fighter)
    found = list[Text]()
    if fighter.casting and (spell := concentration.spell_under_way(fighter)):
        found.append(
            msg("dsa.casting", spell=spell.name, done=fighter.casting.done, time=spell.time)
        )
    if hampering.is_helpless(rules, fighter):
        found.append(label("helpless"))
    if levels := original.pain(rules, fighter):
        found.append(with_level("pain", levels))
    if fighter.wounds:
        found.append(msg("log.named", name=label("wounds"), value=fighter.wounds))
    if fighter.defences:
        found.append(msg("dsa.defended", times=fighter.defences))
    weapon = values.in_hand(fighter)
    if weapon.name in fighter.loaded:
        found.append(label("loaded"))
    elif bonus := shooting.load_bonus(rules, fighter.failed_loads.count(weapon.name)):
        found.append(msg("dsa.loading", bonus=bonus))
    elif weapon.ranged:
        found.append(label("unloaded"))
    return found
