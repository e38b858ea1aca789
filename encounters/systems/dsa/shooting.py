"""Loading as a check, and range."""

from encounters.core.actions import Action, spend, unaffordable
from encounters.core.mechanics.missing_numbers import complete_gear
from encounters.core.model.events import Term
from encounters.core.params import Pick
from encounters.core.questions import Option
from encounters.core.targets import WEAPON
from encounters.core.wording import Msg, Refusal, label, msg
from encounters.systems.dsa import values
from encounters.systems.dsa.checks import check, value_terms, with_means
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import Context, Fighter, Scene, Weapon

_BANDS = {"5": ("near", "medium", "far"), "4.1": ("very_near", "near", "medium", "far", "extreme")}
# In both editions the second band changes nothing.
_USUAL_BAND = 1


def load_bonus(rules: Rules, fighter: Fighter, weapon: Weapon) -> int:
    tries = fighter.failed_loads.count(weapon.name)
    return rules.shooting.load_easier * (tries if rules.shooting.load_adds_up else min(1, tries))


def try_loading(scene: Scene, archer: Fighter, weapon: Weapon) -> bool:
    rules = scene.rules
    weapon = complete_gear(scene, archer, "weapon", weapon, "fk")
    if weapon.load_with == "fk":
        value = values.attack(rules, archer, weapon)
    else:
        value = value_terms(rules, archer, weapon.load_with)
    bonus = (label("failed_loads"), load_bonus(rules, archer, weapon))
    name = with_means("load", weapon.name)
    if scene.roll(check("load", archer, name, (*value, (weapon.name, weapon.load_mod), bonus))):
        set_loaded(scene, archer, weapon.name, loaded=True)
        return True
    scene.change(archer, failed_loads=(*archer.failed_loads, weapon.name))
    scene.tell("dsa.not_loaded", archer, tone="miss", public=True)
    return False


def set_loaded(scene: Scene, archer: Fighter, name: str, *, loaded: bool) -> None:
    archer = scene[archer.id]
    others = tuple(other for other in archer.loaded if other != name)
    failed = tuple(other for other in archer.failed_loads if other != name)
    scene.change(archer, loaded=(*others, name) if loaded else others, failed_loads=failed)


def load(scene: Scene, archer: Fighter, weapon: str = "") -> None:
    """Load without shooting. Only a failure uses up the action."""
    shooters = [each for each in archer.sheet.weapons if each.ranged]
    held = values.in_hand(archer, weapon)
    chosen = held if weapon or held.ranged or not shooters else shooters[0]
    if not chosen.ranged:
        raise Refusal("dsa.not_ranged", weapon=chosen.name)
    if chosen.name in archer.loaded:
        raise Refusal("dsa.is_loaded", weapon=chosen.name)
    if reason := unaffordable(scene.fight, archer, 1):
        scene.forbid(reason)
    if try_loading(scene, scene.change(archer, wielded=chosen.name), chosen):
        scene.tell("dsa.loads", archer, public=True)
    else:
        spend(scene, archer, 1)


def range_terms(
    scene: Scene, weapon: Weapon, named: str, fields: int | None
) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """What the range adds to the attack, and to the damage."""
    rules, bands = scene.rules.shooting, _BANDS[scene.rules.edition]
    band = bands.index(named) if named else _USUAL_BAND
    if not named and fields is not None and weapon.ranges:
        schritt = fields * rules.schritt_per_field
        if schritt > weapon.ranges[-1]:
            scene.forbid(msg("dsa.out_of_range", weapon=weapon.name, schritt=weapon.ranges[-1]))
        band = min(sum([schritt > end for end in weapon.ranges[:-1]]), len(bands) - 1)
    name = label(bands[band])
    if scene.rules.edition == "5":
        return ((name, rules.attack_dsa5[band]),), ((name, rules.damage_dsa5[band]),)
    return ((name, rules.attack_dsa41[band]),), ()


def _bands(context: Context) -> list[Option]:
    return [Option(band, label(band)) for band in _BANDS[context.system.rules.edition]]


def _nothing_to_load(fighter: Fighter) -> Msg | None:
    has_one = any(weapon.ranged for weapon in fighter.sheet.weapons)
    return None if has_one else msg("dsa.no_ranged", name=fighter.name)


RANGE = Pick("range", _bands, key="r")
LOAD = Action("load", load, (WEAPON,), key="l", blocked=_nothing_to_load)
