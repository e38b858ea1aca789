"""Checks that the GM calls for. They take no action."""

from functools import partial

from encounters.core.actions import Action
from encounters.core.model.state import Combatant
from encounters.core.params import Context, Flag, Several, Someone, Words
from encounters.core.play.scene import Scene
from encounters.core.system import Result, System
from encounters.core.targets import MOD
from encounters.core.wording import Refusal


def check(
    system: System,
    scene: Scene,
    who: tuple[int, ...],
    what: str,
    mod: int = 0,
    secret: bool = False,
    against: int | None = None,
    resist: str = "",
) -> None:
    if resist and not against:
        raise Refusal("error.resist_whom")
    results = []
    for handle in who:
        results.append(system.check(scene, scene[handle], what, mod, secret=secret))
        _tell(scene, scene[handle], results[-1], secret=secret)
    if against:
        # Rolled once, whoever tries to get past it.
        passive = system.check(scene, scene[against], resist or what, 0, secret=secret)
        _tell(scene, scene[against], passive, secret=secret)
        for handle, result in zip(who, results, strict=True):
            key = "log.prevails" if result.grade > passive.grade else "log.is_withstood"
            scene.tell(key, scene[handle], scene[against], public=not secret)


def _tell(scene: Scene, who: Combatant, result: Result, *, secret: bool) -> None:
    key = "log.passes" if result.grade else "log.fails"
    scene.tell(key, who, figure=result.figure, public=not secret, what=result.what)


def action(system: System) -> Action:
    def offered(context: Context) -> list[str]:
        fighters = (context.fight.combatants[handle] for handle in context.args["who"])
        return list(dict.fromkeys(word for who in fighters for word in system.checkable(who)))

    params = (
        Several("who", positional=True, required=True, whole_side="heroes"),
        Words("what", suggest=offered, positional=True, required=True),
        MOD,
        Flag("secret", key="g"),
        Someone("against"),
        Words("resist"),
    )
    return Action("check", partial(check, system), params, "combatant", "p", "P", acts=False)
