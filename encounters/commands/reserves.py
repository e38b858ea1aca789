"""Making counters, and spending from and adding to them by hand."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from encounters.commands.edits import SEVERAL
from encounters.commands.sources import Sources
from encounters.core.actions import Action
from encounters.core.effects import read_effect
from encounters.core.mechanics.counters import (
    counter_named,
    counters,
    find_counter,
    pay,
    set_counter,
    shift_counter,
)
from encounters.core.model.sheets import COUNTERS, Reserve, edit
from encounters.core.model.state import Combatant
from encounters.core.params import Context, Flag, Number, Pick, Words
from encounters.core.play.scene import Scene
from encounters.core.questions import Option
from encounters.core.spelling import find
from encounters.core.wording import Refusal

_NONE = "none"


def counter(
    sources: Sources,
    scene: Scene,
    who: tuple[int, ...],
    name: str,
    points: int,
    max: int | str | None = None,
    **more: Any,
) -> None:
    """What the counter or the gear list says of it stays, unless it is in `more`."""
    layout, most = scene.system.layout, max if isinstance(max, int) else points
    if points > most:
        raise Refusal("error.over_max", value=points, most=most)
    for fighter in [scene[handle] for handle in who]:
        old = find_counter(layout, fighter, name)
        known = old.reserve if old else COUNTERS.listed(name, sources.shelf(scene))
        reserve = known if isinstance(known, Reserve) else Reserve(name=name)
        limitless = reserve.limitless if max is None else max == _NONE
        reserve = replace(reserve, name=old.name if old else name, max=most, limitless=limitless)
        for key, value in more.items():
            reserve = edit(reserve, key, value)
        if reserve.effect:
            read_effect(scene.system, reserve.effect)
        fighter = scene.change(fighter, sheet=layout.with_counter(fighter.sheet, reserve))
        if made := find_counter(layout, fighter, name):
            set_counter(scene, fighter, made.name, points)
        scene.tell(
            "log.holds" if made and made.max is None else "log.counter",
            fighter,
            public=fighter.known,
            counter=made.name if made else name,
            value=points,
            most=most,
        )


class _Maximum(Number):
    def read(self, words: Sequence[str], context: Context) -> Any:
        return _NONE if find(words[0], [_NONE]) else super().read(words, context)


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
    return [Option(name, f"{name} {stock.share}") for name, stock in stocks.items()]


def actions(sources: Sources) -> Iterator[Action]:
    action = partial(Action, section="combatant", acts=False)
    points = Number("points", positional=True, required=True, dice=True)
    name = Words("name", positional=True, required=True)
    does = Words("heal"), Words("harm"), Words("effect", most=200)
    params = SEVERAL, name, points, _Maximum("max"), Flag("rests", key="r"), *does
    yield action("counter", partial(counter, sources), params, key="z")
    amount = (SEVERAL, Pick("counter", _held, positional=True, required=True, implied=True), points)
    yield action("spend", spend, amount, key="u", hotkey="$")
    yield action("regain", regain, amount, key="f")
