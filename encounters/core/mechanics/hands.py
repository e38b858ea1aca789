"""What someone has in hand: a weapon, or nothing, by choice or because it was knocked away."""

from functools import lru_cache

from encounters.core.mechanics.conditions import lift
from encounters.core.mechanics.cooldowns import Limited, check_ready
from encounters.core.model.state import Combatant, F
from encounters.core.play.scene import Scene
from encounters.core.spelling import find
from encounters.core.wording import Msg, label, msg

UNARMED, DISARMED = "unarmed", "disarmed"


@lru_cache(maxsize=1024)
def is_bare(name: str) -> bool:
    return bool(find(name, [UNARMED]))


def _held(scene: Scene[F], who: F) -> str:
    """While disarmed, this is the weapon that has just been lost."""
    weapon = scene.system.layout.slot("weapon").main(who.sheet, who.wielded)
    return weapon.name if weapon else ""


def on_the_ground(scene: Scene[F], who: F) -> tuple[str, ...]:
    held = _held(scene, who) if who.has(DISARMED) else ""
    return (*who.lost, held) if held and held not in who.lost else who.lost


def is_disarmed(who: Combatant) -> bool:
    """Whether a weapon of theirs lies on the ground."""
    return bool(who.lost) or who.has(DISARMED)


def take_in_hand(scene: Scene[F], who: F, name: str) -> F:
    """Bare hands are always there, and leave the weapon where it is."""
    who = scene[who.id]
    if not name or is_bare(name):
        return who
    if not is_disarmed(who):
        return who if who.wielded == name else _switch(scene, who, name)
    lost = on_the_ground(scene, who)
    if name in lost:
        scene.forbid(msg("blocked.lost_weapon", name=who.name, weapon=name))
    scene.change(who, lost=tuple(each for each in lost if each != name))
    return _switch(scene, who, name)


def bring_to_bear(scene: Scene[F], who: F, weapon: Limited, named: str, times: int = 1) -> F:
    """What serves only once in some rounds, as a breath does, leaves the weapon in hand."""
    if weapon.every or weapon.per_turn:
        check_ready(scene, who, weapon, times)
    return scene[who.id] if weapon.every else take_in_hand(scene, who, named)


def _switch(scene: Scene[F], who: F, name: str) -> F:
    if who.has(DISARMED):
        # What lay on the ground was in nobody's hand.
        scene.system.wields(scene, who)
    who = lift(scene, scene.change(who, wielded=name), lambda held: held.name == DISARMED)
    scene.system.wields(scene, who)
    return scene[who.id]


def pick_up(scene: Scene[F], who: F) -> F:
    """The weapon that was lost last."""
    *others, last = on_the_ground(scene, who) or (who.wielded,)
    return _switch(scene, scene.change(who, lost=tuple(others)), last)


def nothing_lost(who: Combatant) -> Msg | None:
    if is_disarmed(who):
        return None
    return msg("error.not_held", name=who.name, condition=label(DISARMED))
