"""Heroes from Optolith (DSA 5). It stores nothing derived, so that is worked out here."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from bestiary.entry import HERO
from bestiary.formats import dsa
from bestiary.formats.findings import Finding
from bestiary.formats.reference import Reference
from encounters.core.dice import Dice
from encounters.core.spelling import clean
from encounters.core.wording import Msg, Refusal, msg
from encounters.systems.dsa import original
from encounters.systems.dsa.rules import Rules, Species, WeaponType
from encounters.systems.dsa.sheet import ATTRIBUTES, Armour, Sheet, Shield, Talent, Weapon

_SPECIES: dict[str, Species] = {"R_1": "human", "R_2": "elf", "R_3": "half_elf", "R_4": "dwarf"}
_MELEE, _RANGED, _ARMOUR = 1, 2, 4
_UNTRAINED, _LOWEST_ATTRIBUTE, _LONG = 6, 8, 3

_DAGGERS, _BRAWLING, _SHIELDS = "CT_3", "CT_9", "CT_10"
_LEADS: dict[str, Literal["ge", "ge/kk"]] = {
    **dict.fromkeys(("CT_3", "CT_4", "CT_20"), "ge"),
    **dict.fromkeys(("CT_9", "CT_12", "CT_13"), "ge/kk"),
}
_NO_PARRY = ("CT_6", "CT_8", "CT_21")
_THROWN = ("CT_14", "CT_17", "CT_19")
_TWO_HANDED = ("CT_1", "CT_2", "CT_13", "CT_15", "CT_16", "CT_21")

_MORE_LEP, _LESS_LEP, _NIMBLE, _SLOW = "ADV_25", "DISADV_28", "ADV_9", "DISADV_4"
_REFLEXES, _INURED = "SA_51", "SA_41"
_CRAFTS = {
    "TAL_55": Talent(name="Metallbearbeitung", attributes="FF/KO/KK"),
    "TAL_53": Talent(name="Lederbearbeitung", attributes="FF/GE/KO"),
    "TAL_51": Talent(name="Holzbearbeitung", attributes="FF/GE/KK"),
    "TAL_59": Talent(name="Stoffbearbeitung", attributes="KL/FF/FF"),
}


class Threshold(Struct):
    # Two numbers are one for GE and one for KK.
    threshold: int | tuple[int, int] | None = None
    primary: str | None = None


class Belonging(Struct, rename="camel"):
    name: str = "?"
    gr: int = 0
    weight: float | None = None
    combat_technique: str = ""
    damage_dice_number: int | None = None
    damage_dice_sides: int | None = None
    damage_flat: int | None = None
    primary_threshold: Threshold | None = None
    at: int | None = None
    pa: int | None = None
    reach: int | None = None
    range: list[int | None] | None = None
    is_two_handed_weapon: bool | None = None
    pro: int | None = None
    enc: int | None = None
    add_penalties: bool | None = None
    ini_mod: int | None = None
    mov_mod: int | None = None


class Attribute(Struct):
    id: str
    value: int


class Lost(Struct):
    lost: int = 0


class Attributes(Struct):
    values: list[Attribute]
    lp: int = 0
    permanent: Lost = field(name="permanentLP", default_factory=Lost)


class Level(Struct):
    tier: int | None = None


class Belongings(Struct):
    items: dict[str, Belonging] = {}


class Options(Struct, rename="camel"):
    higher_parade_values: int = 0


class Hero(Struct):
    name: str
    attr: Attributes
    r: str = ""
    activatable: dict[str, list[Level]] = {}
    talents: dict[str, int] = {}
    ct: dict[str, int] = {}
    belongings: Belongings = field(default_factory=Belongings)
    rules: Options = field(default_factory=Options)
    pets: dict[str, Any] | None = None

    def level(self, key: str) -> int:
        return max((owned.tier or 1 for owned in self.activatable.get(key, ())), default=0)

    def items(self, *groups: int) -> list[Belonging]:
        return [item for item in self.belongings.items.values() if item.gr in groups]


def is_hero(document: object) -> bool:
    return isinstance(document, dict) and ("attr" in document or "clientVersion" in document)


def read(reference: Reference, document: object) -> Iterator[Finding]:
    try:
        hero = msgspec.convert(document, Hero, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("importing.optolith", why=clean(str(error))) from None
    rules, remarks = dsa.book_rules(reference, "5"), list[Msg]()
    if hero.r not in _SPECIES:
        remarks.append(Msg("assumed.human"))
    if hero.pets:
        remarks.append(Msg("assumed.no_pets"))
    sheet = _armed(rules, hero, _body(rules, hero), remarks)
    yield dsa.finish(HERO, hero.name, _dressed(hero, sheet, remarks), remarks)


def _body(rules: Rules, hero: Hero) -> Sheet:
    stored = {attribute.id: attribute.value for attribute in hero.attr.values}
    values = {
        key: stored.get(f"ATTR_{n}", _LOWEST_ATTRIBUTE) for n, key in enumerate(ATTRIBUTES, 1)
    }
    values["in_"] = values.pop("in")
    extra = hero.attr.lp - hero.attr.permanent.lost + hero.level(_MORE_LEP) - hero.level(_LESS_LEP)
    sheet = replace(Sheet(), species=_SPECIES.get(hero.r, "human"), lep_bonus=extra, **values)
    ini = original.ini(rules, sheet)
    talents = (replace(craft, points=hero.talents.get(key, 0)) for key, craft in _CRAFTS.items())
    return replace(
        sheet,
        lep=original.lep(rules, sheet),
        ini=str(ini._replace(bonus=ini.bonus + hero.level(_REFLEXES))),
        gs=original.gs(rules, sheet) + hero.level(_NIMBLE) - hero.level(_SLOW),
        talents=dsa.crafts(talents),
    )


def _armed(rules: Rules, hero: Hero, sheet: Sheet, remarks: list[Msg]) -> Sheet:
    arms = [item for item in hero.items(_MELEE, _RANGED) if item.combat_technique != _SHIELDS]
    weapons = [(_weapon(rules, hero, sheet, item), item) for item in arms]
    weapons.sort(key=lambda pair: -(pair[0].at or pair[0].fk or 0))
    if all(weapon.ranged for weapon, _ in weapons):
        fists = Belonging(dsa.UNARMED, _MELEE, combat_technique=_BRAWLING, damage_dice_number=1)
        weapons.append((replace(_weapon(rules, hero, sheet, fists), qs=None), fists))
    main, item = weapons[0]
    if len(weapons) > 1:
        remarks.append(msg("assumed.in_hand", name=main.name))
    boards = [each for each in hero.items(_MELEE) if each.combat_technique == _SHIELDS]
    shields = [_shield(rules, hero, sheet, each) for each in boards]
    shields.sort(key=lambda shield: -shield.bonus)
    if shields and not (item.is_two_handed_weapon or item.combat_technique in _TWO_HANDED):
        shields[0] = replace(shields[0], worn=True)
        remarks.append(msg("assumed.carried", name=shields[0].name))
    return replace(sheet, weapons=tuple(weapon for weapon, _ in weapons), shields=tuple(shields))


def _weapon(rules: Rules, hero: Hero, sheet: Sheet, item: Belonging) -> Weapon:
    technique, strength = item.combat_technique, 0
    weapon = Weapon(name=dsa.named(item.name), ktw=hero.ct.get(technique, _UNTRAINED))
    if item.gr == _RANGED:
        kind: WeaponType = "thrown" if technique in _THROWN else "shot"
        ranges = tuple(filter(None, item.range or ()))
        weapon = replace(weapon, type=kind, ranges=ranges, fk=original.fk(rules, sheet, weapon))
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
    if isinstance(limit.threshold, tuple):
        return max(0, sheet.ge - limit.threshold[0], sheet.kk - limit.threshold[1])
    # A weapon may name its own lead attributes, as ATTR_5 or ATTR_6_8.
    numbers = (limit.primary or "").split("_")
    own = [key for number, key in enumerate(ATTRIBUTES, 1) if str(number) in numbers]
    return max(0, max(map(sheet.attribute, own or weapon.lead.split("/"))) - limit.threshold)


def _shield(rules: Rules, hero: Hero, sheet: Sheet, item: Belonging) -> Shield:
    ktw = hero.ct.get(_SHIELDS, _UNTRAINED)
    shield = Shield(name=dsa.named(item.name), bonus=item.pa or 0, ktw=ktw, worn=False)
    parry = original.shield_pa(rules, sheet, shield) + hero.rules.higher_parade_values
    return dsa.with_parry(shield, parry, shield.bonus)


def _dressed(hero: Hero, sheet: Sheet, remarks: list[Msg]) -> Sheet:
    """Nothing is marked as worn, so the best armour is. Plain clothes are left out."""
    owned = [item for item in hero.items(_ARMOUR) if item.pro != 0]
    if not owned:
        return sheet
    best, *spare = sorted(owned, key=lambda item: (-(item.pro or 0), item.enc or 0))
    armour = (_armour(hero, best), *(replace(_armour(hero, item), worn=False) for item in spare))
    remarks.append(msg("assumed.worn", name=armour[0].name))
    penalty = bool(best.add_penalties)
    return replace(
        sheet,
        armour=armour,
        ini=f"{sheet.ini}{(best.ini_mod or 0) - penalty:+}",
        gs=max(0, (sheet.gs or 0) + (best.mov_mod or 0) - penalty),
    )


def _armour(hero: Hero, item: Belonging) -> Armour:
    armour = Armour(
        name=dsa.named(item.name),
        stein=round(item.weight or 0.0, 2),
        be=max(0, (item.enc or 0) - hero.level(_INURED)),
        missing=tuple(
            k for k, value in (("rs", item.pro), ("stein", item.weight)) if value is None
        ),
    )
    return dsa.with_rs(armour, item.pro or 0)
