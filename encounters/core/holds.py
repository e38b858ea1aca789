"""Holds: one keeps another from moving, until they let go or the other breaks free."""

from encounters.core.mechanics.conditions import HOLDING, lift
from encounters.core.model.state import Combatant, Condition, F
from encounters.core.play.scene import Scene
from encounters.core.wording import Msg, msg

GRAPPLE = "grapple"


def holds_on(who: Combatant) -> list[Condition]:
    return [held for held in who.conditions if held.hold]


def held_by(who: Combatant) -> list[int]:
    """Whom they hold."""
    return [held.source for held in who.conditions if held.name == HOLDING and held.source]


def not_held(who: Combatant) -> Msg | None:
    return None if holds_on(who) else msg("blocked.not_in_hold", name=who.name)


def free(scene: Scene[F], who: F, hold: Condition) -> None:
    """From all that is part of that hold."""
    lift(scene, who, lambda held: (held.hold, held.source) == (hold.hold, hold.source))
    if hold.source in scene.fight.combatants:
        _unhand(scene, scene[hold.source], who.id)


def let_go(scene: Scene[F], holder: F, who: F) -> None:
    for hold in holds_on(who):
        if hold.source == holder.id and not hold.kept:
            free(scene, who, hold)
    scene.tell("log.releases", scene[holder.id], scene[who.id], public=True)


def _unhand(scene: Scene[F], holder: F, handle: int) -> None:
    lift(scene, holder, lambda held: held.name == HOLDING and held.source == handle)


def loosen(scene: Scene[F]) -> None:
    """End the holds that one side can no longer keep up."""
    everyone = scene.fight.combatants
    for who in scene.fight.lineup:
        for hold in holds_on(who):
            holder = everyone.get(hold.source or 0)
            is_firm = holder and scene.system.can_act(holder) and who.id in held_by(holder)
            is_over = not is_firm or who.status in ("dead", "fled")
            if hold.source and not hold.kept and is_over and hold in scene[who.id].conditions:
                free(scene, who, hold)
                is_open = not hold.secret and who.status == "active"
                scene.tell("log.is_free", scene[who.id], public=is_open)
    for holder in scene.fight.lineup:
        for handle in held_by(holder):
            holds = holds_on(everyone[handle]) if handle in everyone else ()
            if not any(hold.source == holder.id for hold in holds):
                _unhand(scene, holder, handle)
