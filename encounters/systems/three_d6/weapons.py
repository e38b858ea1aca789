"""Physical attacks: what a weapon and a manoeuvre make of a blow (8.1.1, 8.1.2)."""

from msgspec.structs import replace

from encounters.core.actions import is_granted
from encounters.core.dice import round_half_up
from encounters.core.mechanics.conditions import modifiers
from encounters.core.mechanics.hands import DISARMED, UNARMED, is_bare
from encounters.core.model.events import Manner
from encounters.core.model.vocabulary import AREA, MELEE, MISSILE
from encounters.core.wording import label, msg, title
from encounters.systems.three_d6.blow import Blow
from encounters.systems.three_d6.pools import shares
from encounters.systems.three_d6.rules import Manoeuvre, Rules
from encounters.systems.three_d6.sheet import Fighter, Weapon
from encounters.systems.three_d6.situation import Situation, penalties, penalty


def st_mod(rules: Rules, fighter: Fighter) -> int:
    return round_half_up(fighter.sheet.stae - rules.st_base, rules.st_step)


def in_hand(fighter: Fighter, name: str = "") -> Weapon:
    """The named weapon, the wielded one, or bare hands."""
    weapons = fighter.sheet.weapons
    bare = is_bare(name) if name else fighter.has(DISARMED)
    if bare or not weapons:
        listed = (each for each in weapons if is_bare(each.name))
        return next(listed, None) or Weapon(name=title(label(UNARMED)), lethal=False)
    for weapon in weapons:
        if weapon.name == (name or fighter.wielded):
            return weapon
    return weapons[0]


def weapon_blow(
    rules: Rules,
    attacker: Fighter,
    weapon: Weapon,
    key: str,
    manoeuvre: Manoeuvre,
    situation: Situation,
) -> Blow:
    name = manoeuvre.name or label(key)
    if manoeuvre.counts_as == "aimed":
        situation = replace(situation, aimed=False)
    uses_st = not weapon.ranged if weapon.uses_st is None else weapon.uses_st
    running = rules.moving["sprinting"] if weapon.ranged and situation.moving is None else 0
    is_shot = weapon.ranged and not weapon.area
    return Blow(
        name=weapon.name if key == "attack" else msg("log.with", what=name, means=weapon.name),
        reach="physical",
        # 8.1.1: ANW_eff
        value=(
            (label("anw"), attacker.sheet.anw),
            (label("bk"), shares(rules, attacker, "bk")[0]),
            (label("weapon"), weapon.bonus),
            (label("specialisation"), weapon.specialisation),
            (label("situation"), situation.bonus),
            (name, manoeuvre.anw),
            *modifiers(attacker, "anw"),
        ),
        # 8.5.2: whatever makes it harder is SG.
        penalties=(
            *penalty(
                rules, attacker, manoeuvre.counts_as or key, manoeuvre.sg, manoeuvre.name or key
            ),
            *penalties(rules, attacker, situation),
        ),
        # 8.3.2: RD_eff
        rd=(
            (label("weapon"), weapon.rd),
            (label("st_mod"), st_mod(rules, attacker) if uses_st else 0),
            (label("rd_bonus"), weapon.rd_bonus + situation.pierce),
            (name, manoeuvre.rd),
            *modifiers(attacker, "rd"),
        ),
        # 8.3.1: what the Treffer gain.
        damage=(
            (label("sb"), weapon.sb),
            (name, manoeuvre.hits),
            (label("extra"), situation.extra),
            *modifiers(attacker, "sb"),
        ),
        lethal=situation.kills(weapon.lethal),
        melee=not (weapon.ranged or weapon.area),
        fields=weapon.reach,
        ranges=(weapon.ranges or rules.range_ends) if is_shot and situation.range is None else (),
        finds_cover=is_shot and situation.cover is None,
        push=manoeuvre.push,
        at_runner=tuple(penalty(rules, attacker, "moving", running)),
        harms=manoeuvre.harms,
        kinds=(AREA if weapon.area else MISSILE if weapon.ranged else MELEE, *weapon.deals),
        effect=manoeuvre.on_target,
        ammo=weapon.ammo,
        means=weapon.name,
        manner=None if key == "attack" or is_granted(attacker, key) else Manner((name,)),
    )
