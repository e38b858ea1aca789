"""The weapons, shields and armour of an Optolith hero, and which of them are in use."""

import math
import re
from typing import Literal

from msgspec.structs import replace

from bestiary.formats import dsa, training
from bestiary.formats.optolith.hero import Belonging, Hero, Threshold, ZoneArmour
from encounters.core.dice import Dice
from encounters.core.wording import Msg, msg
from encounters.systems.dsa import original
from encounters.systems.dsa.rules import Rules, WeaponType
from encounters.systems.dsa.sheet import ATTRIBUTES, Armour, Sheet, Shield, Weapon

_MELEE, _RANGED, _AMMUNITION, _ARMOUR = GROUPS = 1, 2, 3, 4
_UNTRAINED, _LONG = 6, 3

_DAGGERS, _BRAWLING, _SHIELDS = "CT_3", "CT_9", "CT_10"
_LEADS: dict[str, Literal["ge", "ge/kk"]] = {
    **dict.fromkeys(("CT_3", "CT_4", "CT_20"), "ge"),
    **dict.fromkeys(("CT_9", "CT_12", "CT_13"), "ge/kk"),
}
_NO_PARRY = ("CT_6", "CT_8", "CT_21")
_THROWN = ("CT_14", "CT_17", "CT_19")
_TWO_HANDED = ("CT_1", "CT_2", "CT_13", "CT_15", "CT_16", "CT_18", "CT_21")

INURED, MAIMED = "SA_41", "DISADV_51"
_ONE_EYED, _ONE_EYED_FK = 2, -4
_BODY_PARTS = 14
# The BE of zone armour, by its RS.
_ZONE_BE = (0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8)


def armed(rules: Rules, hero: Hero, sheet: Sheet, remarks: list[Msg]) -> Sheet:
    owned = [*hero.items(_MELEE, _RANGED), *_improvised(hero)]
    arms = [item for item in owned if item.combat_technique != _SHIELDS]
    weapons = [(_weapon(rules, hero, sheet, item), item) for item in arms]
    weapons.sort(key=lambda pair: (bool(pair[1].imp), -(pair[0].at or pair[0].fk or 0)))
    if all(weapon.ranged for weapon, _ in weapons):
        fists = Belonging(dsa.UNARMED, _MELEE, combat_technique=_BRAWLING, damage_dice_number=1)
        weapons.append((replace(_weapon(rules, hero, sheet, fists), qs=None), fists))
    main, item = weapons[0]
    if len(weapons) > 1:
        remarks.append(msg("assumed.in_hand", name=main.name))
    boards = [each for each in owned if each.combat_technique == _SHIELDS]
    shields = [_shield(rules, hero, sheet, each) for each in boards]
    shields.sort(key=lambda shield: -shield.bonus)
    if shields and (item.is_two_handed_weapon or item.combat_technique in _TWO_HANDED):
        remarks.append(msg("assumed.both_hands", weapon=main.name))
    elif shields:
        shields[0] = replace(shields[0], worn=True)
        remarks.append(msg("assumed.carried", name=shields[0].name))
    sheet = replace(sheet, weapons=tuple(weapon for weapon, _ in weapons), shields=tuple(shields))
    stock = ((it.name, 1 if it.amount is None else it.amount) for it in hero.items(_AMMUNITION))
    return training.with_ammunition(sheet, stock)


def _improvised(hero: Hero) -> list[Belonging]:
    """Each as a member of the group of weapons that it also serves in."""
    items = hero.belongings.items.values()
    return [
        replace(it, gr=it.imp) for it in items if it.imp in (_MELEE, _RANGED) and it.imp != it.gr
    ]


def _weapon(rules: Rules, hero: Hero, sheet: Sheet, item: Belonging) -> Weapon:
    technique, strength = item.combat_technique, 0
    weapon = Weapon(name=dsa.named(item.name), ktw=hero.ct.get(technique, _UNTRAINED))
    if item.gr == _RANGED:
        kind: WeaponType = "thrown" if technique in _THROWN or item.imp == _RANGED else "shot"
        ranges = tuple(filter(None, item.range or ()))
        fk = original.fk(rules, sheet, weapon) + _ONE_EYED_FK * hero.has(MAIMED, _ONE_EYED)
        missile = hero.item(item.ammunition)
        ammo = dsa.named(missile.name) if missile else ""
        weapon = replace(weapon, type=kind, ranges=ranges, fk=fk, ammo=ammo)
    else:
        weapon = replace(
            weapon,
            type=dsa.melee_type(weapon.name, dagger=technique == _DAGGERS),
            lead=_LEADS.get(technique, "kk"),
            reach=2 if (item.reach or 0) >= _LONG else 1,
            parries=technique not in _NO_PARRY,
            at_mod=item.at or 0,
            pa_mod=item.pa or 0,
        )
        parry = original.pa(rules, sheet, weapon) + hero.rules.higher_parade_values
        attack = original.at(rules, sheet, weapon)
        weapon = replace(weapon, at=attack, pa=parry if weapon.parries else None)
        strength = _strength(sheet, weapon, item.primary_threshold or Threshold())
    if not (item.damage_dice_number or item.damage_flat):
        return replace(weapon, qs=0, missing=("tp",))
    dice = Dice(item.damage_dice_number or 0, item.damage_dice_sides or 6, item.damage_flat or 0)
    return dsa.with_damage(weapon, dice, strength)


def _strength(sheet: Sheet, weapon: Weapon, limit: Threshold) -> int:
    """Each point of the lead attribute over the weapon's threshold adds damage."""
    if limit.threshold is None:
        return 0
    # A weapon may name its own lead attributes: ATTR_5, ATTR_6_8, or a list of such.
    numbers = re.findall(r"\d+", str(limit.primary))
    own = [ATTRIBUTES[int(n) - 1] for n in numbers if n in map(str, range(1, len(ATTRIBUTES) + 1))]
    if isinstance(limit.threshold, tuple):
        pairs = zip(own if len(own) == 2 else ("ge", "kk"), limit.threshold, strict=True)
        return max(0, *(sheet.attribute(key) - threshold for key, threshold in pairs))
    return max(0, max(map(sheet.attribute, own or weapon.lead.split("/"))) - limit.threshold)


def _shield(rules: Rules, hero: Hero, sheet: Sheet, item: Belonging) -> Shield:
    ktw = hero.ct.get(_SHIELDS, _UNTRAINED)
    shield = Shield(name=dsa.named(item.name), bonus=item.pa or 0, ktw=ktw, worn=False)
    parry = original.shield_pa(rules, sheet, shield) + hero.rules.higher_parade_values
    return dsa.with_parry(shield, parry, shield.bonus)


def dressed(hero: Hero, sheet: Sheet, remarks: list[Msg]) -> Sheet:
    """Nothing is marked as worn, so zone armour is, or else the best suit. Clothes are left out."""
    zoned = [zones for zones in hero.belongings.armor_zones.values() if zones.shares]
    parts = [hero.item(key) for zones in zoned for key, _ in zones.shares]
    suits = [
        item
        for item in hero.items(_ARMOUR)
        if item.pro != 0 and item not in parts and not item.for_armor_zone_only
    ]
    groups = ([_as_one(hero, zones) for zones in zoned], suits)
    owned = [
        it for group in groups for it in sorted(group, key=lambda i: (-(i.pro or 0), i.enc or 0))
    ]
    if not owned:
        return sheet
    best, *spare = owned
    armour = (_armour(hero, best), *(replace(_armour(hero, item), worn=False) for item in spare))
    remarks.append(msg("assumed.zones" if zoned else "assumed.worn", name=armour[0].name))
    penalty = _hinders(hero, best)
    return replace(
        sheet,
        armour=armour,
        ini=f"{sheet.ini}{(best.ini_mod or 0) - penalty:+}",
        gs=max(0, (sheet.gs or 0) + (best.mov_mod or 0) - penalty),
    )


def _hinders(hero: Hero, item: Belonging) -> bool:
    """Whether it costs one more INI and GS. Only files before version 1.5 say so themselves."""
    old = [int(part) for part in re.findall(r"\d{1,9}", hero.version)] < [1, 5]
    if old and item.add_penalties is not None:
        return item.add_penalties
    return bool(item.add_penalties) or item.pro in (1, 3, 5)


def _as_one(hero: Hero, zones: ZoneArmour) -> Belonging:
    """A piece may be a template that is not in the file, and then its numbers are unknown."""
    pieces = [(hero.item(key) or Belonging(), share) for key, share in zones.shares]

    def mean(key: str) -> float | None:
        values = [(getattr(piece, key), share) for piece, share in pieces]
        if any(value is None for value, _ in values):
            return None
        return float(sum(value * share for value, share in values) / _BODY_PARTS)

    protection = mean("pro")
    rs = None if protection is None else max(0, math.ceil(protection))
    be = None if rs is None else _ZONE_BE[min(rs, len(_ZONE_BE) - 1)]
    return Belonging(zones.name or dsa.ARMOUR, _ARMOUR, pro=rs, enc=be, weight=mean("weight"))


def _armour(hero: Hero, item: Belonging) -> Armour:
    armour = Armour(
        name=dsa.named(item.name),
        stein=round(item.weight or 0.0, 2),
        be=max(0, (item.enc or 0) - hero.level(INURED)),
        missing=tuple(
            k for k, value in (("rs", item.pro), ("stein", item.weight)) if value is None
        ),
    )
    return dsa.with_rs(armour, item.pro or 0)
