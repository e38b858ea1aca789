"""The attacks that the GM calls for: the ordinary one, and a Passierschlag by hand."""

from encounters.core.actions import Action
from encounters.core.model.events import Term
from encounters.core.params import Flag
from encounters.core.targets import EXTRA, MOD, TARGET, WEAPON, check_target
from encounters.core.wording import Msg, label, msg
from encounters.systems.dsa import values
from encounters.systems.dsa.blow import Blow, strike
from encounters.systems.dsa.sheet import Fighter, Scene, Weapon
from encounters.systems.dsa.shooting import RANGE, range_terms, set_loaded, try_loading
from encounters.systems.dsa.zones import ZONE, distance, zone_of


def attack(
    scene: Scene,
    attacker: Fighter,
    target: int,
    weapon: str = "",
    zone: str = "",
    range: str = "",
    mod: int = 0,
    extra: int = 0,
) -> None:
    defender, board = scene[target], scene.fight.board
    check_target(scene, attacker, defender)
    if weapon:
        attacker = scene.change(attacker, wielded=weapon)
    held = values.in_hand(attacker)
    to_hit: tuple[Term, ...] = ()
    damage: tuple[Term, ...] = ()
    if held.ranged:
        to_hit, damage = range_terms(scene, held, range, distance(board, attacker, defender))
        if held.name not in attacker.loaded and not try_loading(scene, attacker, held):
            return
        set_loaded(scene, attacker, held.name, loaded=False)
        attacker = scene[attacker.id]
    else:
        _check_reach(scene, attacker, defender, held)
    zone = zone or zone_of(scene.rules, board, defender, attacker)
    blow = Blow(zone, (*to_hit, (label("mod"), -mod)), (*damage, (label("extra"), extra)))
    strike(scene, attacker, defender, blow)


def passing(
    scene: Scene,
    attacker: Fighter,
    target: int,
    zone: str = "",
    undefended: bool = False,
    mod: int = 0,
) -> None:
    """A Passierschlag. It takes no action."""
    defender, rules = scene[target], scene.rules
    check_target(scene, attacker, defender)
    zone = zone or zone_of(rules, scene.fight.board, defender, attacker)
    to_hit = (label("passing"), rules.moving.passing_at), (label("mod"), -mod)
    blow = Blow(zone, to_hit, kind="passing", defendable=not undefended)
    strike(scene, attacker, defender, blow)


def _check_reach(scene: Scene, attacker: Fighter, target: Fighter, weapon: Weapon) -> None:
    fields, reach = distance(scene.fight.board, attacker, target), values.reach(scene.rules, weapon)
    if fields is not None and fields > reach:
        scene.forbid(msg("dsa.out_of_reach", name=target.name, fields=fields, reach=reach))


def _no_melee(fighter: Fighter) -> Msg | None:
    weapon = values.in_hand(fighter)
    return msg("dsa.no_melee", weapon=weapon.name) if weapon.ranged else None


ATTACK = Action(
    "attack",
    attack,
    (TARGET, WEAPON, ZONE, RANGE, EXTRA, MOD),
    key="a",
    hotkey="a",
    cost=1,
    strikes=True,
)
PASSING = Action(
    "passing",
    passing,
    (TARGET, ZONE, Flag("undefended", key="u"), MOD),
    key="p",
    blocked=_no_melee,
    strikes=True,
)
