"""A printed foe under the house rules: the totals stay, and part of each becomes a QS."""

import re

from msgspec.structs import replace

from bestiary.formats import dsa
from encounters.core.wording import Msg, msg
from encounters.systems.dsa.sheet import Armour, Sheet, Weapon

# What armour of RS 1 to 6 is taken to weigh.
_STEIN = (2, 4, 6, 12, 18, 25)
_BODY = re.compile(
    r"(biss|klauen?|krallen?|pranken?(hieb)?|tatzen?|schwanz(schlag|hieb)?|tritt|hufe?|hauer"
    r"|horn(stoß)?|hörner|geweih|schnabel(hieb)?|stachel|tentakel|fangarme?|zangen?|scheren?"
    r"|sprung|stoß|trampeln|faust|fäuste|griff|atem|odem|zunge|würgen|rammen|überrennen)\b"
    r"|\b(bite|claws?|tail|kick|hoo(f|ves)|horns?|tusks?|beak|sting|tentacles?|paws?|fists?)\b",
    re.I,
)
# Made things whose names end like a part of the body.
_MADE = re.compile(r"(raben|krähen)schnabel|(panzer|eisen)faust|(baum|bären)hauer", re.I)
_HIDE = re.compile(r"(fell|haut|schuppen|chitin\w*|borke|hide|scales|fur)\b|nat[üu]r", re.I)


def is_natural(sheet: Sheet, weapon: Weapon) -> bool:
    if weapon.name == dsa.ATTACK:
        return sheet.vw is not None
    body = _BODY.search(weapon.name) and not _MADE.search(weapon.name)
    return bool(body) or dsa.is_unarmed(weapon.name)


def is_hide(sheet: Sheet, armour: Armour) -> bool:
    """By its name or, if it has none, because a beast has it."""
    if armour.name != dsa.ARMOUR:
        return bool(_HIDE.search(armour.name))
    attacks = [weapon for weapon in sheet.weapons if not dsa.is_unarmed(weapon.name)]
    return sheet.vw is not None or (bool(attacks) and all(is_natural(sheet, w) for w in attacks))


def converted(sheet: Sheet, remarks: list[Msg], *, by_formula: bool) -> Sheet:
    remarks.append(Msg("assumed.converted"))
    natural = [weapon.name for weapon in sheet.weapons if is_natural(sheet, weapon)]
    if grown := (*natural, *(piece.name for piece in sheet.armour if piece.adds)):
        remarks.append(msg("assumed.natural", names=grown))
    armour = [each if each.adds else dsa.with_rs(each, each.rs) for each in sheet.armour]
    if sheet.shields:
        remarks.append(msg("assumed.no_shield_bonus", names=tuple(s.name for s in sheet.shields)))
    if by_formula:
        armour = [each if each.adds else _weighed(each, remarks) for each in armour]
    return replace(
        sheet,
        weapons=tuple(w if w.name in natural else _crafted(w) for w in sheet.weapons),
        armour=tuple(armour),
        shields=tuple(replace(shield, qs=0) for shield in sheet.shields),
    )


def _crafted(weapon: Weapon) -> Weapon:
    return replace(weapon, qs=0) if "tp" in weapon.missing else dsa.with_pool(weapon)


def _weighed(armour: Armour, remarks: list[Msg]) -> Armour:
    stein = _STEIN[min(armour.rs + (armour.qs or 0), len(_STEIN)) - 1]
    remarks.append(msg("assumed.weight", name=armour.name, stein=stein))
    return replace(armour, stein=stein)
