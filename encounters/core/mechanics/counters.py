"""Counters: what someone has left of AsP, arrows or anything else that is spent."""

from typing import NamedTuple

from encounters.core.model.sheets import Layout, Reserve
from encounters.core.model.state import Combatant, F
from encounters.core.play.scene import Scene
from encounters.core.spelling import clean, fold
from encounters.core.wording import Msg, Refusal, msg


class Stock(NamedTuple):
    name: str
    value: int
    max: int | None
    reserve: Reserve

    @property
    def share(self) -> str:
        return str(self.value) if self.max is None else f"{self.value}/{self.max}"


def counters(layout: Layout, who: Combatant) -> list[Stock]:
    spent = dict(who.spent)
    return [
        Stock(
            each.name,
            max(0, each.max - spent.get(each.name, 0)),
            None if each.limitless else each.max,
            each,
        )
        for each in layout.counters(who.sheet)
    ]


def find_counter(layout: Layout, who: Combatant, typed: str) -> Stock | None:
    return next((each for each in counters(layout, who) if fold(each.name) == fold(typed)), None)


def counter_named(layout: Layout, who: Combatant, typed: str) -> Stock:
    found = find_counter(layout, who, typed)
    if found is None:
        names = tuple(each.name for each in counters(layout, who))
        key = "error.other_counters" if names else "error.no_counter"
        raise Refusal(key, name=who.name, counter=clean(typed), names=names)
    return found


def shortfall(layout: Layout, who: Combatant, name: str, amount: int) -> Msg | None:
    stock = counter_named(layout, who, name)
    if amount <= stock.value:
        return None
    return msg("blocked.short", name=who.name, counter=stock.name, value=stock.value, cost=amount)


def set_counter(scene: Scene[F], who: F, name: str, value: int) -> F:
    """To a value between nothing and its maximum."""
    who = scene[who.id]
    stock = counter_named(scene.system.layout, who, name)
    value = max(0, value if stock.max is None else min(value, stock.max))
    if value != stock.value:
        scene.reckon(msg("log.change", what=stock.name, before=stock.value, after=value), of=who)
    spent = dict(who.spent) | {stock.name: stock.reserve.max - value}
    return scene.change(who, spent=tuple(pair for pair in sorted(spent.items()) if pair[1]))


def shift_counter(scene: Scene[F], who: F, name: str, by: int) -> F:
    stock = counter_named(scene.system.layout, scene[who.id], name)
    return set_counter(scene, who, name, stock.value + by)


def pay(scene: Scene[F], who: F, name: str, amount: int) -> F:
    """Spending more than is there needs an override, and then takes what there is."""
    if reason := shortfall(scene.system.layout, scene[who.id], name, amount):
        scene.forbid(reason)
    return shift_counter(scene, who, name, -amount)


def purse(layout: Layout, who: Combatant, pays: str) -> str:
    """What pays for a spell: the counter that it names, or else the first that a rest refills."""
    reserves = sorted(layout.counters(who.sheet), key=lambda reserve: not reserve.rests)
    return pays or (reserves[0].name if reserves else "AsP")
