"""Turns and rounds.

The turn belongs to a combatant, never to a place in the list. Each one remembers the last round
it had, so however the order changes, nobody acts twice in a round and nobody is left out.
"""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from encounters.core.mechanics.conditions import actions_of, lift, tick
from encounters.core.mechanics.initiative import (
    by_initiative,
    reorder,
    reorder_shifted,
    roll_initiative,
)
from encounters.core.mechanics.movement import entrance, free_near
from encounters.core.mechanics.sightings import sight, tell_of
from encounters.core.model.sides import victor
from encounters.core.model.state import Condition, F, Fight
from encounters.core.play.scene import Scene
from encounters.core.wording import Refusal

SURPRISED = "surprised"

_STATUS = attrgetter("status")


def start(scene: Scene[F]) -> None:
    fight = scene.fight
    if fight.phase == "running":
        raise Refusal("error.running")
    if not fight.combatants:
        raise Refusal("error.nobody")
    roll_initiative(scene, fight.order)
    for who in scene.fight.lineup:
        # Whoever lies there already does not fall in this fight.
        fired = tuple(
            t.name for t in who.sheet.traits if t.when == "falls" and who.status != "active"
        )
        scene.change(who, last_round=0, delaying=False, fired=fired, stopped=())
    order = by_initiative(scene)
    scene.change_fight(phase="running", round=0, order=order)
    if not _someone_stands(scene.fight):
        raise Refusal("error.all_down")
    scene.tell("log.starts", public=True)
    sight(scene, order)
    cast = sorted(scene.fight.lineup, key=lambda who: who.id)
    tell_of(scene, "log.cast", cast, public=True, echo=True)
    _advance(scene)


def next_turn(scene: Scene[F]) -> None:
    fight = running(scene)
    if not _someone_stands(fight):
        raise Refusal("error.all_down")
    for handle in fight.turn:
        _close_turn(scene, handle)
    _advance(scene)


def _someone_stands(fight: Fight[F]) -> bool:
    return "active" in map(_STATUS, fight.combatants.values())


def running(scene: Scene[F]) -> Fight[F]:
    if scene.fight.phase != "running":
        raise Refusal(f"error.{scene.fight.phase}")
    return scene.fight


def waiting(fight: Fight[F]) -> list[F]:
    """Who has yet to act in this round, in the order that they will."""
    first: list[F] = []
    rest: list[F] = []
    for handle in fight.order:
        who = fight.combatants[handle]
        if who.last_round < fight.round and not who.arrives:
            (first if who.hurries else rest).append(who)
    return first + rest


def hurry(scene: Scene[F], who: F) -> None:
    """Act before all who have yet to. Whoever has the turn and has done nothing with it waits."""
    fight = running(scene)
    if who.id in fight.turn:
        raise Refusal("error.has_turn", name=who.name)
    scene.change(who, hurries=True)
    acting = [scene[handle] for handle in fight.turn]
    untouched = all(c.actions_left == actions_of(c) and not c.trail for c in acting)
    if untouched and who.last_round < fight.round:
        for other in acting:
            scene.change(other, last_round=0, delaying=True)
        _advance(scene)


def upcoming(fight: Fight[F]) -> F | None:
    queue = *waiting(fight), *sorted(fight.lineup, key=lambda who: not who.hurries)
    return next((who for who in queue if who.status == "active" and not who.arrives), None)


def _advance(scene: Scene[F]) -> None:
    """Give the turn to the next who can take it. Anyone may fall on the way, even the last."""
    turn: tuple[int, ...] = ()
    while not turn:
        if queue := waiting(scene.fight):
            # A group has its turn together, at the place of its first member.
            first = queue[0]
            band = [mate for mate in queue if mate.group == first.group] if first.group else [first]
            turn = _open_turn(scene, band)
        elif _someone_stands(scene.fight):
            _next_round(scene)
        else:
            break
    scene.change_fight(turn=turn)


def _next_round(scene: Scene[F]) -> None:
    fight = scene.fight
    number = fight.round + 1
    # Players hear of it with the first turn that they see.
    told = fight.round if fight.told_round is None else fight.told_round
    scene.change_fight(round=number, told_round=told)
    scene.tell("log.round", tone="round", public=False, round=number)
    if due := [c.id for c in fight.combatants.values() if c.arrives and c.arrives <= number]:
        call_in(scene, due)
    if number > 1:
        tick(scene, None, at_end=False)
        reorder_shifted(scene)
    elif scene.fight.told_round is not None:
        # A fight that has begun is in round 1, whoever opens it.
        _tell_round(scene)
    scene.system.round_starts(scene)


def call_in(scene: Scene[F], handles: Sequence[int]) -> None:
    """Reinforcements come. One whose field is taken by now stands as near to it as can be."""
    for handle in handles:
        who = scene[handle]
        if scene.fight.board and not who.position:
            cell, facing = entrance(scene.fight, who.side)
            who = scene.change(who, position=cell, facing=facing)
        position = who.position and free_near(scene.fight, who.position)
        scene.change(who, arrives=0, hidden=False, position=position)
    sight(scene, handles)
    if scene.fight.told_round is not None:
        _tell_round(scene)
    tell_of(
        scene,
        "log.arrive" if handles[1:] else "log.arrives",
        [scene[h] for h in handles],
        public=True,
    )


def _tell_round(scene: Scene[F]) -> None:
    scene.change_fight(told_round=None)
    scene.tell("log.round", tone="round", public=True, echo=True, round=scene.fight.round)


def _open_turn(scene: Scene[F], band: Sequence[F]) -> tuple[int, ...]:
    """Who of a band gets its turn. For the others it goes by, and durations run on."""
    able = []
    for who in band:
        if _begin_turn(scene, scene[who.id]):
            able.append(who.id)
    # Only now, so that an effect's last round still counts.
    for who in band:
        if not who.delaying:
            tick(scene, who.id, at_end=False)
    scene.system.follow_up(scene)
    turn: tuple[int, ...] = ()
    for who in band:
        if who.id in able and scene[who.id].status == "active":
            turn += (who.id,)
        else:
            _pass_over(scene, scene[who.id])
    return turn


def _begin_turn(scene: Scene[F], who: F) -> bool:
    """Whether they can take their turn. Whoever rises as it starts can."""
    stood, ready = who.status == "active", not who.has(SURPRISED)
    if stood:
        _announce(scene, who, ready=ready)
    if who.delaying:
        # A delayed turn is taken up, and does not begin again.
        scene.change(who, last_round=scene.fight.round, delaying=False, hurries=False)
        return ready
    number, actions = scene.fight.round, actions_of(who)
    who = scene.change(who, last_round=number, hurries=False, actions_left=actions, trail=())
    scene.system.turn_starts(scene, who)
    if not stood and scene[who.id].status == "active":
        _announce(scene, scene[who.id], ready=ready)
    return ready


def _announce(scene: Scene[F], who: F, *, ready: bool) -> None:
    if scene.fight.told_round is not None and not who.hidden:
        _tell_round(scene)
    if ready:
        scene.tell("log.turn", who, tone="turn", public=True)


def _pass_over(scene: Scene[F], who: F) -> None:
    if who.has(SURPRISED):
        recovered = lift(scene, who, lambda held: held.name == SURPRISED)
        scene.tell("log.surprised", recovered, public=True)
    _close_turn(scene, who.id)


def _close_turn(scene: Scene[F], handle: int) -> None:
    who = scene[handle]
    if who.turned_from:
        who = scene.change(who, turned_from=None)
    if who.stopped_in_turn:
        who = scene.change(who, stopped_in_turn=())
    scene.system.turn_ends(scene, who)
    tick(scene, handle, at_end=True)


def delay(scene: Scene[F], after: int | None = None) -> None:
    """Let others go first. The turn is taken up later where it was left, and the place is kept."""
    fight = running(scene)
    later = [who.id for who in waiting(fight) if who.status == "active"]
    if not fight.turn or not later:
        raise Refusal("error.no_delay")
    if after is not None and after not in later:
        raise Refusal("error.has_acted", name=scene[after].name)
    reorder(scene, fight.turn, after or later[0], behind=True)
    for handle in fight.turn:
        scene.tell(
            "log.delays", scene.change(scene[handle], last_round=0, delaying=True), public=True
        )
    _advance(scene)


def outlasts_fight(condition: Condition) -> bool:
    is_tied = condition.source or condition.trait or condition.for_fight
    return not (condition.clock or is_tied) and condition.name != SURPRISED


def end(scene: Scene[F]) -> None:
    fight = running(scene)
    # Someone still lurking must not show in how the end is told.
    in_sight = {handle: who for handle, who in fight.combatants.items() if not who.hidden}
    outcome = victor(scene.system.standing(replace(fight, combatants=in_sight))) or "open"
    scene.tell(
        f"log.ends_{outcome}", tone="round", public=True, round=fight.told_round or fight.round
    )
    scene.system.fight_ends(scene)
    for who in scene.fight.lineup:
        lift(scene, who, lambda held: not (outlasts_fight(held) or held.is_innate))
        scene.change(
            who,
            actions_left=0,
            trail=(),
            initiative=None,
            initiative_lost=None,
            countdown=None,
            turned_from=None,
            engaged=0,
            hurries=False,
            lost=(),
            uses=(),
            fired=(),
            stopped=(),
            stopped_in_turn=(),
            braved=(),
            scorched=None,
        )
    scene.change_fight(phase="ended", turn=())
