"""Loading as a check, and range."""

from msgspec.structs import replace

from encounters.core.actions import Action, spend, unaffordable
from encounters.core.map.terrain import COVERS
from encounters.core.mechanics.counters import shift_counter, shortfall
from encounters.core.mechanics.hands import take_in_hand
from encounters.core.mechanics.missing_numbers import complete_gear
from encounters.core.mechanics.sight import cover_of
from encounters.core.params import Pick, one_of
from encounters.core.questions import Option, total
from encounters.core.targets import WEAPON
from encounters.core.wording import Msg, Refusal, label, msg
from encounters.systems.dsa import values
from encounters.systems.dsa.blow import Blow
from encounters.systems.dsa.checks import Check, attempt, check, value_terms, with_means
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import LAYOUT, Context, Fighter, Scene, Weapon
from encounters.systems.dsa.values import Terms

_BANDS = {"5": ("near", "medium", "far"), "4.1": ("very_near", "near", "medium", "far", "extreme")}
# In both editions the second band changes nothing.
_USUAL_BAND = 1


def load_bonus(rules: Rules, failures: int) -> int:
    """For a try after that many rounds with a failed one."""
    return rules.shooting.load_easier * (
        failures if rules.shooting.load_adds_up else min(1, failures)
    )


def _manages_to_load(scene: Scene, archer: Fighter, weapon: Weapon) -> bool:
    rules, weapon = scene.rules, complete_gear(scene, archer, "weapon", weapon, "fk")
    if weapon.load_with == "fk":
        value = values.at_or_fk(rules, archer, weapon)
    else:
        value = value_terms(rules, archer, weapon.load_with)
    failures = archer.failed_loads.count(weapon.name)
    # A failure eases the next round's try, and not a second one in its own.
    if failures and archer.last_failed_load == "this_round":
        failures -= 1
    eased = label("failed_loads"), load_bonus(rules, failures)
    terms = (*value, (weapon.name, weapon.load_mod), eased)
    roll = check("load", archer, with_means("load", weapon.name), terms)
    if attempt(scene, replace(roll, judge=Check(total(terms), weapon.load_with != "fk"))):
        return True
    failed = (weapon.name,) * (failures + 1)
    scene.change(archer, failed_loads=failed, last_failed_load="this_round")
    scene.tell("dsa.not_loaded", archer, tone="miss", public=True)
    return False


def forget_tries(scene: Scene, archer: Fighter) -> None:
    """At the change of round: the bonus lasts only while each round has a try."""
    if archer.last_failed_load == "last_round":
        scene.change(archer, failed_loads=(), last_failed_load=None)
    else:
        scene.change(archer, last_failed_load="last_round")


def ready_to_shoot(scene: Scene, archer: Fighter, weapon: Weapon) -> bool:
    """Load if need be. If that works, the shot is as good as gone."""
    if weapon.ammo and (reason := shortfall(LAYOUT, archer, weapon.ammo, 1)):
        scene.forbid(reason)
    if weapon.name not in archer.loaded and not _manages_to_load(scene, archer, weapon):
        return False
    set_loaded(scene, archer, weapon.name, loaded=False)
    if weapon.ammo:
        shift_counter(scene, archer, weapon.ammo, -1)
    return True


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
    if _manages_to_load(scene, take_in_hand(scene, archer, chosen.name), chosen):
        set_loaded(scene, archer, chosen.name, loaded=True)
        scene.tell("dsa.loads", archer, public=True)
    else:
        spend(scene, archer, 1)


def at_range(scene: Scene, blow: Blow, weapon: Weapon, named: str, fields: int | None) -> Blow:
    """With what the range adds to the attack and to the damage."""
    bands, shooting = _BANDS[scene.rules.edition], scene.rules.shooting
    band = _USUAL_BAND
    if weapon.ranges and fields is not None:
        schritt = fields * shooting.schritt_per_field
        if schritt > weapon.ranges[-1]:
            scene.forbid(msg("dsa.out_of_range", weapon=weapon.name, schritt=weapon.ranges[-1]))
        band = min(sum(schritt > end for end in weapon.ranges[:-1]), len(bands) - 1)
    if named:
        band = bands.index(named)
    name = label(bands[band])
    if scene.rules.edition == "4.1":
        return replace(blow, to_hit=((name, shooting.attack_dsa41[band]), *blow.to_hit))
    return replace(
        blow,
        to_hit=((name, shooting.attack_dsa5[band]), *blow.to_hit),
        damage=((name, shooting.damage_dsa5[band]), *blow.damage),
    )


def from_the_map(scene: Scene, archer: Fighter, target: Fighter, cover: str) -> Terms:
    """Cover, unless the GM names it, and the care that a friend beside the target takes."""
    fight, shooting = scene.fight, scene.rules.shooting
    cover = cover or cover_of(fight, archer, target)
    covered = next((by for kind, by in scene.rules.cover.items() if kind == cover), 0)
    friends = (c for c in fight.lineup if not c.opposes(archer) and c.status == "active")
    is_beset = target.position and any(
        fight.distance(friend, target) == 1 and friend.id != archer.id and not friend.hidden
        for friend in friends
    )
    return (label("cover"), covered), (label("into_melee"), shooting.into_melee if is_beset else 0)


def _bands(context: Context) -> list[Option]:
    return [Option(band, label(band)) for band in _BANDS[context.system.rules.edition]]


def _nothing_to_load(fighter: Fighter) -> Msg | None:
    has_one = any(weapon.ranged for weapon in fighter.sheet.weapons)
    return None if has_one else msg("dsa.no_ranged", name=fighter.name)


def _usual_band(context: Context) -> str:
    """On a map, the distance decides."""
    return "" if context.fight.board else _BANDS[context.system.rules.edition][_USUAL_BAND]


RANGE = Pick("range", _bands, key="r", usual=_usual_band)
LOAD = Action("load", load, (WEAPON,), key="l", blocked=_nothing_to_load)
COVER = Pick("cover", one_of(*COVERS[1:], "none"), key="e")
