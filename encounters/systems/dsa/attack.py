"""The attacks that the GM calls for, with their manoeuvres, and a Passierschlag by hand."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from encounters.core.actions import Action, is_granted, may_use
from encounters.core.areas import aimed_at, check_aim, inside
from encounters.core.dice import round_half_up
from encounters.core.holds import GRAPPLE
from encounters.core.map.board import Cell
from encounters.core.map.shapes import BURST
from encounters.core.mechanics.conditions import with_level
from encounters.core.mechanics.cooldowns import count_use
from encounters.core.mechanics.counters import pay
from encounters.core.mechanics.hands import bring_to_bear
from encounters.core.mechanics.sight import beyond_reach, out_of_sight
from encounters.core.mechanics.turns import SURPRISED
from encounters.core.params import Flag, Number, Several, Someone, Toggles
from encounters.core.questions import Option
from encounters.core.targets import AIMED, EXTRA, MOD, TARGET, WEAPON, check_target
from encounters.core.wording import Refusal, label, msg
from encounters.systems.dsa import hampering, manoeuvres, values
from encounters.systems.dsa.blast import blast
from encounters.systems.dsa.blow import Blow, out_of_reach, pass_by, strike
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import Context, Fighter, Scene, Weapon
from encounters.systems.dsa.shooting import COVER, RANGE, at_range, from_the_map, ready_to_shoot
from encounters.systems.dsa.zones import ZONE, zone_of

# The keys that switch the book's manoeuvres on inside an attack, and those left for the GM's own.
_TOGGLE_KEYS = {"mighty": "m", "feint": "i", "precise": "p"}
_SPARE_KEYS = "gnosuvyz"


def attack(
    scene: Scene,
    attacker: Fighter,
    target: int | tuple[int, ...] = (),
    aim: tuple[Cell, ...] = (),
    cover: str = "",
    weapon: str = "",
    zone: str = "",
    range: str = "",
    mod: int = 0,
    extra: int = 0,
    **more: tuple[tuple[str, int], ...],
) -> None:
    """`more` holds `with`, which Python does not take as a parameter's name."""
    board, targets = scene.fight.board, (target,) if isinstance(target, int) else target
    if not weapon and GRAPPLE in dict(more.get("with", ())):
        weapon = values.at_close_quarters(attacker).name
    held = values.in_hand(attacker, weapon)
    attacker = bring_to_bear(scene, attacker, held, weapon)
    if attacker.from_afar != held.ranged:
        attacker = scene.change(attacker, from_afar=held.ranged)
    blow = Blow(to_hit=((label("mod"), -mod),), damage=((label("extra"), extra),), weapon=held.name)
    sweep: tuple[int, ...] = (0,)
    if more:
        blow, sweep = _modified(scene, attacker, held, blow, dict(more["with"]))
    if cell := aimed_at(scene.fight, attacker, held.area, aim, targets):
        check_aim(scene, attacker, held.name, held.area, cell)
    elif len(targets) > len(sweep) and not held.area:
        raise Refusal("dsa.target_count", most=len(sweep))
    for handle in () if cell else targets:
        _check_within(scene, attacker, scene[handle], held)
    if held.ranged:
        there, here = cell or scene[targets[0]].position, attacker.position
        fields = board.distance(here, there) if board and here and there else None
        is_from_user = cell and held.area and not held.area.startswith(BURST)
        blow = at_range(scene, blow, held, range, None if is_from_user else fields)
        if not ready_to_shoot(scene, attacker, held):
            return
    elif held.ammo:
        pay(scene, attacker, held.ammo, 1)
    count_use(scene, attacker, held)
    if held.area:
        marked = [scene[handle] for handle in targets]
        caught = inside(scene.fight, attacker, held.area, cell) if cell else marked
        blast(scene, attacker, caught, cell, blow, zone)
        return
    if held.ranged or cover:
        terms = from_the_map(scene, attacker, scene[targets[0]], cover)
        blow = replace(blow, to_hit=(*blow.to_hit, *terms[: 2 if held.ranged else 1]))
    _swing(scene, attacker.id, blow, zone, targets[0], sweep[0])
    for number, further in enumerate(targets[1:], 1):
        scene.then(_swing_on, attacker.id, blow, zone, further, sweep[number])


def _check_within(scene: Scene, attacker: Fighter, target: Fighter, weapon: Weapon) -> None:
    check_target(scene, attacker, target)
    if not (board := scene.fight.board):
        return
    if weapon.ranged or weapon.area:
        reason = out_of_sight(board, attacker, target)
    else:
        reason = beyond_reach(board, attacker, target, values.reach(scene.rules, weapon))
    if reason:
        scene.forbid(reason)


def _swing(scene: Scene, striker: int, blow: Blow, zone: str, struck: int, sweep: int) -> None:
    attacker, target = scene[striker], scene[struck]
    zone = zone or zone_of(scene.rules, scene.fight.board, target, attacker)
    to_hit = (*blow.to_hit, (label("several_targets"), sweep)) if sweep else blow.to_hit
    strike(scene, attacker, target, replace(blow, zone=zone, to_hit=to_hit))


def _swing_on(scene: Scene, striker: int, *swing: Any) -> None:
    """At a Rundumschlag's next target, unless a counterattack has stopped it."""
    if scene.system.can_act(scene[striker]):
        _swing(scene, striker, *swing)


def _modified(
    scene: Scene, attacker: Fighter, weapon: Weapon, blow: Blow, levels: dict[str, int]
) -> tuple[Blow, tuple[int, ...]]:
    known = manoeuvres.known(scene.rules)
    sweep: tuple[int, ...] = (0,)
    if len(basic := tuple(label(key) for key in levels if known[key].levels > 1)) > 1:
        scene.forbid(msg("dsa.one_basic", names=basic))
    for key, level in levels.items():
        manoeuvre, name = known[key], with_level(key, level if known[key].levels > 1 else 0)
        if not may_use(scene.fight, attacker, key, restricted=manoeuvre.granted):
            scene.forbid(msg("blocked.not_granted", name=attacker.name, manoeuvre=label(key)))
        if manoeuvre.attack == ("melee" if weapon.ranged else "ranged"):
            scene.forbid(
                msg(f"dsa.needs_{manoeuvre.attack}", manoeuvre=label(key), weapon=weapon.name)
            )
        tp = manoeuvre.tp * level
        if manoeuvre.gs_divisor:
            tp += round_half_up(hampering.gs(scene.rules, attacker), manoeuvre.gs_divisor)
        blow = replace(
            blow,
            to_hit=((label(key), manoeuvre.at * level), *blow.to_hit),
            damage=((label(key), min(tp, manoeuvre.tp_most or tp)), *blow.damage),
            feint=(*blow.feint, (label(key), manoeuvre.defence * level)),
            manoeuvres=(*blow.manoeuvres, name),
            open_manoeuvres=blow.open_manoeuvres + (() if is_granted(attacker, key) else (name,)),
            risky=blow.risky or manoeuvre.risky,
            harms=blow.harms and manoeuvre.harms,
            riders=(*blow.riders, *manoeuvres.riders(key, manoeuvre)),
        )
        sweep = manoeuvre.sweep or sweep
        manoeuvres.take_stand(scene, attacker, manoeuvre)
    return blow, sweep


def _toggles(context: Context) -> list[Option]:
    spare, ranged = (
        iter(_SPARE_KEYS),
        values.in_hand(context.actor, context.args.get("weapon", "")).ranged,
    )
    rules, options = context.system.rules, []
    for key, manoeuvre in manoeuvres.known(rules).items():
        own = key in rules.manoeuvres
        if own or manoeuvre.attack != "none":
            letter = "" if own else _TOGGLE_KEYS.get(key, "")
            if (own or manoeuvre.granted) and manoeuvre.attack != "none":
                is_open = may_use(context.fight, context.actor, key, restricted=manoeuvre.granted)
                letter = next(spare, "") if is_open else ""
            fits = manoeuvre.attack != ("melee" if ranged else "ranged")
            group = "basic" if manoeuvre.levels > 1 else ""
            options.append(
                Option(
                    key, label(key), letter if fits else "", levels=manoeuvre.levels, group=group
                )
            )
    return options


def _with(key: str, scene: Scene, attacker: Fighter, level: int = 1, **args: Any) -> None:
    args["with"] = ((key, level), *args.get("with", ()))
    attack(scene, attacker, **args)


def passing(
    scene: Scene,
    attacker: Fighter,
    target: int,
    zone: str = "",
    undefended: bool = False,
    mod: int = 0,
) -> None:
    check_target(scene, attacker, scene[target])
    if attacker.has(SURPRISED):
        scene.forbid(msg("dsa.no_soi", name=attacker.name))
    if reason := out_of_reach(scene, attacker, scene[target]):
        scene.forbid(reason)
    pass_by(scene, attacker, scene[target], zone, mod, undefended=undefended)


_MODIFIERS = (WEAPON, ZONE, RANGE, COVER, Toggles("with", _toggles), EXTRA, MOD)
ATTACK = Action("attack", attack, (*AIMED, *_MODIFIERS), key="a", hotkey="a", cost=1, strikes=True)
PASSING = Action(
    "passing", passing, (TARGET, ZONE, Flag("undefended", key="u"), MOD), key="p", strikes=True
)


def kept_actions(rules: Rules) -> Iterator[Action]:
    """The book's manoeuvres and the GM's own, each as a command."""
    for key, manoeuvre in manoeuvres.known(rules).items():
        own = key in rules.manoeuvres
        action = partial(
            Action,
            key,
            name=key if own else "",
            cost=manoeuvre.cost,
            key="k" if key == GRAPPLE else "",
            is_data=key != GRAPPLE,
            granted=manoeuvre.granted,
        )
        if manoeuvre.attack == "none":
            needs_target = manoeuvres.has_outcome(manoeuvre) or not manoeuvre.on_self
            target = Someone("target", positional=True, enemy=True, asked=True)
            yield action(
                partial(manoeuvres.perform, key, manoeuvre),
                (target, ZONE, MOD) if needs_target else (),
            )
        else:
            several = Several("target", positional=True, required=True, enemy=True)
            levels = (
                [Number("level", least=1, most=manoeuvre.levels, key="l")]
                if manoeuvre.levels > 1
                else []
            )
            params = (several if manoeuvre.sweep else TARGET, *levels, *_MODIFIERS)
            yield action(partial(_with, key), params, strikes=True)
