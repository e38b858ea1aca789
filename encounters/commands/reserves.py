"""Making counters, and spending from and adding to them by hand."""

from collections.abc import Iterator
from functools import partial

from encounters.commands.edits import SEVERAL
from encounters.core.actions import Action
from encounters.core.mechanics.counters import (
    counter_named,
    counters,
    find_counter,
    pay,
    set_counter,
    shift_counter,
)
from encounters.core.model.sheets import Reserve
from encounters.core.model.state import Combatant
from encounters.core.params import Context, Flag, Number, Pick, Words
from encounters.core.play.scene import Scene
from encounters.core.questions import Option
from encounters.core.wording import Refusal


def counter(
    scene: Scene,
    who: tuple[int, ...],
    name: str,
    points: int,
    max: int | None = None,
    rests: bool | None = None,
) -> None:
    layout, most = scene.system.layout, points if max is None else max
    if points > most:
        raise Refusal("error.over_max", value=points, most=most)
    for fighter in [scene[handle] for handle in who]:
        old = find_counter(layout, fighter, name)
        refills = bool(old and old.rests) if rests is None else rests
        reserve = Reserve(name=old.name if old else name, max=most, rests=refills)
        fighter = scene.change(fighter, sheet=layout.with_counter(fighter.sheet, reserve))
        if made := find_counter(layout, fighter, name):
            set_counter(scene, fighter, made.name, points)
        scene.tell(
            "log.counter",
            fighter,
            public=fighter.known,
            counter=made.name if made else name,
            value=points,
            most=most,
        )


def spend(scene: Scene, who: tuple[int, ...], counter: str, points: int) -> None:
    for handle in who:
        _tell(
            scene, "log.spends", scene[handle], pay(scene, scene[handle], counter, points), counter
        )


def regain(scene: Scene, who: tuple[int, ...], counter: str, points: int) -> None:
    for handle in who:
        _tell(
            scene,
            "log.regains",
            scene[handle],
            shift_counter(scene, scene[handle], counter, points),
            counter,
        )


def _tell(scene: Scene, key: str, before: Combatant, after: Combatant, name: str) -> None:
    had, has = (counter_named(scene.system.layout, who, name) for who in (before, after))
    scene.tell(key, after, public=after.known, counter=has.name, points=abs(has.value - had.value))


def _held(context: Context) -> list[Option]:
    fighters = [context.fight.combatants[handle] for handle in context.args["who"]]
    stocks = {s.name: s for who in fighters for s in counters(context.system.layout, who)}
    return [Option(name, f"{name} {stock.value}/{stock.max}") for name, stock in stocks.items()]


def actions() -> Iterator[Action]:
    action = partial(Action, section="combatant", acts=False)
    points = Number("points", positional=True, required=True, dice=True)
    name = Words("name", positional=True, required=True)
    yield action(
        "counter", counter, (SEVERAL, name, points, Number("max"), Flag("rests", key="r")), key="z"
    )
    amount = (SEVERAL, Pick("counter", _held, positional=True, required=True, implied=True), points)
    yield action("spend", spend, amount, key="u", hotkey="$")
    yield action("regain", regain, amount, key="f")
