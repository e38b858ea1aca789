"""One rule for every manoeuvre, the plain attack and the GM's own included (8.5.1)."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from encounters.core.actions import Action, spend
from encounters.core.areas import aimed_at, check_aim, in_focus, inside
from encounters.core.ground import expose, first_harm
from encounters.core.holds import GRAPPLE
from encounters.core.map.board import Cell, cell_name
from encounters.core.mechanics.conditions import HELD, is_held_fast, lift, modifiers
from encounters.core.mechanics.cooldowns import count_use
from encounters.core.mechanics.counters import pay
from encounters.core.mechanics.hands import DISARMED, UNARMED, bring_to_bear, nothing_lost, pick_up
from encounters.core.mechanics.movement import Movement
from encounters.core.mechanics.sight import beyond_reach, out_of_sight
from encounters.core.model.state import Fight
from encounters.core.params import Cells, Param, Pick, Several
from encounters.core.play.scene import Ruleset
from encounters.core.questions import Choice, Option, total
from encounters.core.spells import announce_at
from encounters.core.targets import AIMED, TARGET, WEAPON, check_target
from encounters.core.wording import Msg, Refusal, label, msg
from encounters.systems.three_d6.blow import Blow, strike, strike_all
from encounters.systems.three_d6.defence import take_on
from encounters.systems.three_d6.pools import draw_on
from encounters.systems.three_d6.rules import Manoeuvre, Rules
from encounters.systems.three_d6.sheet import Fighter, Scene
from encounters.systems.three_d6.situation import PARAMS, Situation, board_that_counts, check_ad_hoc
from encounters.systems.three_d6.weapons import in_hand, weapon_blow

ATTACK = Manoeuvre(attack="physical")
MOVE = Manoeuvre(cost=0, moves=1)
# Mehrfachangriff is one verb, and the number of attacks picks the manoeuvre.
BY_COUNT = {1: "attack", 2: "double", 3: "triple"}

_HAS_SENTENCE = ("block", "dodge", "focus", "harden", "sprint", "stand", "rearm")
_KEYS = {"block": "b", "dodge": "d", "focus": "g", "harden": "h", "feint": "f", "disarm": "e"}
_KEYS |= {"knockdown": "n", "charge": "c", "headshot": "o", "sprint": "s", "stand": "u"}


def perform(
    key: str,
    manoeuvre: Manoeuvre,
    scene: Scene,
    actor: Fighter,
    target: int | tuple[int, ...] = (),
    to: tuple[Cell, ...] = (),
    weapon: str = "",
    aim: tuple[Cell, ...] = (),
    **announced: Any,
) -> None:
    if to:
        actor = _walk(scene, movement_by(manoeuvre, scene.system, scene.fight, actor), to)
        if actor.status != "active":
            return
    if manoeuvre.ends == DISARMED:
        actor = pick_up(scene, actor)
    elif manoeuvre.ends:
        actor = lift(scene, actor, lambda held: held.name == manoeuvre.ends)
    if manoeuvre.attack != "none":
        targets = (target,) if isinstance(target, int) else target
        _attack(scene, actor, targets, aim, weapon, key, manoeuvre, Situation(**announced))
    elif key in _HAS_SENTENCE:
        scene.tell(f"3w6.{key}", actor, public=True)
    elif manoeuvre is not MOVE:
        scene.tell("3w6.manoeuvre", actor, public=True, manoeuvre=manoeuvre.name or label(key))
    if manoeuvre.on_self:
        take_on(scene, actor, manoeuvre.on_self)


def _walk(scene: Scene, movement: Movement[Fighter], to: tuple[Cell, ...]) -> Fighter:
    """Whoever falls to the ground's harm stops there."""
    path, mover = movement.plan(scene, to), movement.mover
    scene.tell("log.moves", mover, public=True, cell=cell_name(to[-1]))
    if hot := first_harm(scene, (*movement.walked, *path), len(movement.walked)):
        expose(scene, movement.arrive(scene, path, hot))
    if scene[mover.id].status == mover.status:
        movement.arrive(scene, path)
    scene.system.follow_up(scene)
    return scene[mover.id]


def _attack(
    scene: Scene,
    attacker: Fighter,
    targets: tuple[int, ...],
    aim: tuple[Cell, ...],
    weapon_name: str,
    key: str,
    manoeuvre: Manoeuvre,
    situation: Situation,
) -> None:
    if key == GRAPPLE and not weapon_name and in_hand(attacker).ranged:
        weapon_name = UNARMED
    weapon = in_hand(attacker, weapon_name)
    if len(targets) > manoeuvre.attacks and not weapon.area:
        raise Refusal("3w6.attack_count", most=manoeuvre.attacks)
    attacker = bring_to_bear(scene, attacker, weapon, weapon_name, manoeuvre.attacks)
    count_use(scene, attacker, weapon, manoeuvre.attacks)
    if manoeuvre.attack not in ("physical", "ranged" if weapon.ranged else "melee"):
        scene.forbid(msg(f"3w6.needs_{manoeuvre.attack}", weapon=weapon.name))
    blow = weapon_blow(scene.rules, attacker, weapon, key, manoeuvre, situation)
    if cell := aimed_at(scene.fight, attacker, weapon.area, aim, targets):
        check_aim(scene, attacker, weapon.name, weapon.area, cell)
    for handle in () if cell else dict.fromkeys(targets):
        check_target(scene, attacker, scene[handle])
        if attacker.position and (reason := _too_far(scene, attacker, scene[handle], blow)):
            scene.forbid(reason)
    check_ad_hoc(scene, situation)
    draw_on(scene, attacker, "bk")
    if weapon.area:
        _fill(scene, attacker, targets, weapon.area, cell, blow)
        return
    for number, handle in enumerate(targets, 1):
        scene.then(_strike, attacker.id, handle, scene[handle].status, blow, number)
    for number in range(len(targets) + 1, manoeuvre.attacks + 1):
        scene.then(_strike_on, attacker.id, targets[-1], blow, number)


def _too_far(scene: Scene, attacker: Fighter, target: Fighter, blow: Blow) -> Msg | None:
    board = board_that_counts(scene)
    if blow.melee:
        return beyond_reach(board, attacker, target, blow.fields)
    return out_of_sight(board, attacker, target)


def _fill(
    scene: Scene,
    attacker: Fighter,
    marked: tuple[int, ...],
    area: str,
    aim: Cell | None,
    blow: Blow,
) -> None:
    targets = inside(scene.fight, attacker, area, aim) if aim else [scene[h] for h in marked]
    if blow.ammo:
        pay(scene, attacker, blow.ammo, 1)
    if aim:
        announce_at(scene, "log.attacks_area", attacker, aim, blow.means)
    strike_all(scene, scene[attacker.id], in_focus(scene, targets), blow, veiled=bool(aim))


def _strike(scene: Scene, attacker: int, target: int, status: str, blow: Blow, number: int) -> None:
    """An attack on a named target, unless an earlier one of the same action has felled it."""
    if (victim := scene[target]).status == status:
        strike(scene, scene[attacker], victim, blow)
    else:
        _strike_on(scene, attacker, target, blow, number)


def _strike_on(scene: Scene, attacker: int, last: int, blow: Blow, number: int) -> None:
    """A further attack, whose target is chosen now that its time has come."""
    in_sight = (c for c in scene.fight.enemies(scene[attacker]) if c.id == last or not c.hidden)
    in_reach = (c for c in in_sight if not _too_far(scene, scene[attacker], c, blow))
    standing = sorted(in_reach, key=lambda enemy: enemy.id != last)
    if standing:
        options = tuple(Option(str(enemy.id), enemy.name) for enemy in standing)
        chosen = scene.choose(
            Choice("target", scene[attacker], label("target"), options, options[0])
        )
        strike(scene, scene[attacker], scene[int(chosen.value)], blow)
    elif scene.fight.enemies(scene[attacker]):
        scene.tell("3w6.lapses", scene[attacker], public=False, number=number)


def multiattack(
    scene: Scene, actor: Fighter, target: tuple[int, ...], count: str = "", **rest: Any
) -> None:
    number = int(count) if count else min(3, max(2, len(target)))
    key = BY_COUNT[number]
    manoeuvre = scene.rules.manoeuvres.get(key, ATTACK)
    if unpaid := manoeuvre.cost - _least_cost(scene.rules):
        if actor.id in scene.fight.turn and actor.actions_left < unpaid:
            scene.forbid(msg("3w6.costs", manoeuvre=label(key), cost=manoeuvre.cost))
        actor = spend(scene, actor, unpaid)
    perform(key, manoeuvre, scene, actor, target, **rest)


def _least_cost(rules: Rules) -> int:
    """What Mehrfachangriff costs before the number of attacks is known."""
    return min(ATTACK.cost, rules.manoeuvres["double"].cost, rules.manoeuvres["triple"].cost)


def speed(rules: Rules, fighter: Fighter) -> int:
    if fighter.conditions and is_held_fast(fighter):
        return 0
    own = fighter.sheet.movement
    fields = rules.default_movement if own is None else own
    return max(0, fields + total(modifiers(fighter, "movement")))


def movement_by(
    manoeuvre: Manoeuvre, system: Ruleset[Fighter, Rules], fight: Fight[Fighter], mover: Fighter
) -> Movement[Fighter]:
    rules = system.rules
    # A sprint that was announced earlier in the turn still carries.
    begun = (each.moves for each in rules.manoeuvres.values() if mover.has(each.on_self))
    times = max(manoeuvre.moves, max(begun, default=0))
    return Movement(fight, mover, times * speed(rules, mover))


def _lacks(condition: str, fighter: Fighter) -> Msg | None:
    if condition == DISARMED:
        return nothing_lost(fighter)
    lacking = not fighter.has(condition)
    return msg("error.not_held", name=fighter.name, condition=label(condition)) if lacking else None


def _action(key: str, manoeuvre: Manoeuvre, /, **look: Any) -> Action:
    strikes = manoeuvre.attack != "none"
    params: list[Param] = []
    if strikes:
        one = AIMED if manoeuvre is ATTACK else [TARGET]
        params += [
            *([_targets(manoeuvre.attacks)] if manoeuvre.attacks > 1 else one),
            WEAPON,
            *PARAMS,
        ]
    if manoeuvre.moves:
        way = Cells(
            "to",
            partial(movement_by, manoeuvre),
            greedy=not strikes,
            positional=not strikes,
            required=manoeuvre is MOVE,
            asked=lambda context: context.actor.position is not None,
        )
        params.append(way)
    return Action(
        key,
        partial(perform, key, manoeuvre),
        tuple(params),
        name=manoeuvre.name,
        cost=manoeuvre.cost,
        blocked=partial(_lacks, manoeuvre.ends) if manoeuvre.ends else None,
        strikes=strikes,
        **look,
    )


def _targets(most: int) -> Several:
    return Several("target", positional=True, required=True, enemy=True, repeats=True, most=most)


def actions(rules: Rules) -> Iterator[Action]:
    yield _action("attack", ATTACK, key="a", hotkey="a")
    counts = [Option(str(n), label(key), str(n)) for n, key in BY_COUNT.items()]
    count = Pick(
        "count",
        lambda _: counts,
        asked=lambda context: len(context.args["target"]) == 1,
        usual=lambda _: "2",
    )
    params = (_targets(max(BY_COUNT)), count, WEAPON, *PARAMS)
    cost = _least_cost(rules)
    yield Action("multiattack", multiattack, params, key="m", hotkey="M", cost=cost, strikes=True)
    for key, manoeuvre in rules.manoeuvres.items():
        if key not in BY_COUNT.values():
            letter = _KEYS.get(key, "")
            yield _action(key, manoeuvre, key=letter, is_data=True, granted=manoeuvre.granted)
    hold = Manoeuvre(
        attack="melee", sg=rules.grapple_sg, harms=False, on_target=f"{HELD} hold=stae"
    )
    yield _action(GRAPPLE, hold, key="k")
    yield _action("move", MOVE, section="map", key="v", hotkey="v", needs_map=True)
