"""Using things, handing them over, and helping someone up."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from encounters.commands.edits import ONE, tell_armour
from encounters.commands.sources import Sources
from encounters.core import health, limits
from encounters.core.actions import Action
from encounters.core.effects import read_effect, try_to_afflict, worth
from encounters.core.mechanics.conditions import PRONE, lift
from encounters.core.mechanics.counters import (
    Stock,
    counter_named,
    counters,
    find_counter,
    pay,
    shift_counter,
)
from encounters.core.mechanics.hands import is_bare
from encounters.core.mechanics.sightings import numbered
from encounters.core.model.sheets import COUNTERS, Gear, Layout, Slot
from encounters.core.model.state import Combatant, Fight
from encounters.core.params import Context, Number, Pick, Someone
from encounters.core.play.scene import Scene
from encounters.core.questions import Option
from encounters.core.spelling import clean
from encounters.core.wording import Msg, Refusal, label, msg

# Spells and talents are known, not carried.
_CARRIED = ("weapon", "armour", "shield")
_FALLEN = ("down", "unconscious", "dead", "surrendered")
# How the names of body parts end. A Lederpanzer, a Rabenschnabel and a rawhide are things.
_BODY = re.compile(
    r"(biss|bisse|klauen?|krallen?|pranken?|tatzen?|hauer|zunge|schwanz|stachel|tentakel|odem"
    r"|speichel|griff|anspringen|haut|schuppen|hörner|hufe|chitinpanzer|rüstungsschutz"
    r"|\b(fell|panzer|knochen|schnabel|bites?|claws?|paws?|tusks|fangs|tongue|tail|sting|horns"
    r"|hooves|beak|tentacles?|breath|spit|pounce|stranglehold|scales|hide|fur|carapace|bones))$",
    re.IGNORECASE,
)


def _usable(layout: Layout, who: Combatant) -> list[Stock]:
    return [
        s for s in counters(layout, who) if s.reserve.heal or s.reserve.harm or s.reserve.effect
    ]


def use(scene: Scene, actor: Combatant, counter: str, target: int | None = None) -> None:
    thing = counter_named(scene.system.layout, actor, counter).reserve
    taker = scene[target or actor.id]
    if not thing.harm:
        _check_beside(scene, actor, taker)
    pay(scene, actor, counter, 1)
    key = "log.uses" if taker.id == actor.id else "log.uses_on"
    scene.tell(key, scene[actor.id], taker, public=True, thing=thing.name)
    scene.hit(taker)
    if thing.harm:
        points = health.amount(scene, actor, thing.name, thing.harm, binding=True)
        life = scene.system.tracks[0]
        health.suffer(scene, "log.suffers", taker, life, points, thing.deals, condition=thing.name)
    if thing.heal:
        points = health.amount(scene, actor, thing.name, thing.heal, binding=True)
        track = health.neediest(scene, taker)
        health.heal(scene, taker, track, points, "log.mends", condition=thing.name)
    if thing.effect:
        try_to_afflict(scene, taker, read_effect(scene.system, thing.effect))


def _check_beside(scene: Scene, actor: Combatant, other: Combatant) -> None:
    if other.arrives or other.status == "fled":
        scene.forbid(msg("blocked.away", name=other.name))
    elif scene.fight.phase == "running" and (scene.fight.distance(actor, other) or 0) > 1:
        scene.forbid(msg("blocked.not_beside", name=actor.name, other=other.name))


class _Usable(Pick):
    def read(self, words: Sequence[str], context: Context) -> str | int:
        layout, typed = context.system.layout, " ".join(words)
        stock = find_counter(layout, context.actor, typed)
        if stock and stock not in _usable(layout, context.actor):
            raise Refusal("error.no_use", thing=stock.name)
        try:
            return super().read(words, context)
        except Refusal:
            return counter_named(layout, context.actor, typed).name


def _usable_options(context: Context) -> list[Option]:
    stocks = _usable(context.system.layout, context.actor)
    return [Option(s.name, f"{s.name} {s.share}") for s in [s for s in stocks if s.value] or stocks]


def _helps(context: Context) -> bool:
    thing = counter_named(context.system.layout, context.actor, context.args["counter"]).reserve
    curses = thing.effect and worth(read_effect(context.system, thing.effect).condition) < 0
    return bool(thing.heal) or not (thing.harm or curses)


def _nothing_to_use(layout: Layout, who: Combatant) -> Msg | None:
    stocks = _usable(layout, who)
    if any(stock.value for stock in stocks):
        return None
    if stocks:
        return msg("blocked.used_up", name=who.name, things=tuple(stock.name for stock in stocks))
    return msg("blocked.nothing_to_use", name=who.name)


def _someone_else_lies(fight: Fight, actor: Combatant) -> bool:
    return any(who.has(PRONE) for who in fight.lineup if who.id != actor.id)


def help_up(scene: Scene, actor: Combatant, target: int) -> None:
    fallen = scene[target]
    if not fallen.has(PRONE):
        raise Refusal(
            "error.plain", reason=msg("error.not_held", name=fallen.name, condition=label(PRONE))
        )
    if fallen.id == actor.id:
        scene.forbid(msg("blocked.oneself", name=actor.name))
    elif fallen.status != "active":
        scene.forbid(msg("blocked.status", name=fallen.name, status=label(fallen.status)))
    _check_beside(scene, actor, fallen)
    risen = lift(scene, fallen, lambda held: held.name == PRONE)
    scene.tell("log.helps_up", actor, risen, public=True)


class Spoil(NamedTuple):
    owner: Combatant
    slot: Slot
    piece: Gear
    number: int


def _carried(layout: Layout, who: Combatant) -> Iterator[Spoil]:
    for slot, piece in layout.gear(who.sheet):
        if slot.kind in _CARRIED and not is_bare(piece.name):
            yield Spoil(who, slot, piece, 1)
    for stock in counters(layout, who):
        # What a rest refills, and the system's own points, are part of their owner.
        if not stock.reserve.rests and stock.reserve in who.sheet.counters:
            yield Spoil(who, COUNTERS, stock.reserve, stock.value)


def spoils(layout: Layout, fight: Fight) -> list[Spoil]:
    fallen = (who for who in fight.lineup if who.side != "heroes" and who.status in _FALLEN)
    everything = (
        each for who in sorted(fallen, key=lambda c: c.id) for each in _carried(layout, who)
    )
    return [each for each in everything if each.number and not _is_of_the_body(each)]


def _is_of_the_body(spoil: Spoil) -> bool:
    """It goes by the name, so it only keeps things off the list. `give` still takes them."""
    return spoil.slot is not COUNTERS and bool(_BODY.search(spoil.piece.name))


def give(
    sources: Sources, scene: Scene, who: int, item: str, receiver: int, count: int = 1
) -> None:
    giver, taker = scene[who], scene[receiver]
    if who == receiver:
        raise Refusal("error.has_it", name=giver.name, thing=item)
    _, slot, piece, held = next(
        e for e in _carried(sources.system.layout, giver) if e.piece.name == item
    )
    if count > held:
        raise Refusal("error.too_few", name=giver.name, thing=item, held=held, count=count)
    for each in (giver, taker):
        if each.arrives or (each.status == "fled" and scene.fight.phase == "running"):
            scene.forbid(msg("blocked.away", name=each.name))
    if slot is COUNTERS:
        _give_points(scene, giver, taker, item, count)
    else:
        _give_piece(sources, scene, giver, taker, slot, piece)
    what = f"{count} {item}" if slot is COUNTERS else item
    key = "log.loots" if giver.status in _FALLEN else "log.gives"
    scene.tell(key, giver, scene[receiver], public=giver.known or taker.known, thing=what)
    if sources.system.rs(scene[receiver]) != sources.system.rs(taker):
        tell_armour(sources.system, scene, scene[receiver])


def _give_points(scene: Scene, giver: Combatant, taker: Combatant, name: str, count: int) -> None:
    """The taker makes room for them, so none is lost."""
    layout = scene.system.layout
    given, had = counter_named(layout, giver, name).reserve, find_counter(layout, taker, name)
    own, value = (had.reserve, had.value) if had else (replace(given, max=0), 0)
    if not (own.heal or own.harm or own.effect):
        own = replace(own, heal=given.heal, harm=given.harm, effect=given.effect)
    if not own.limitless:
        own = replace(own, max=max(own.max, value + count))
    if own.max > limits.NUMBER:
        raise Refusal("error.over_max", value=own.max, most=limits.NUMBER)
    shift_counter(scene, giver, name, -count)
    spent = dict(taker.spent) | {own.name: own.max - value}
    sheet = layout.with_counter(taker.sheet, own)
    shift_counter(
        scene, scene.change(taker, sheet=sheet, spent=tuple(spent.items())), own.name, count
    )


def _give_piece(
    sources: Sources, scene: Scene, giver: Combatant, taker: Combatant, slot: Slot, piece: Gear
) -> None:
    system = sources.system
    lighter = system.refit(
        giver.sheet, slot.drop(giver.sheet, piece.name), {}, sources.shelf(scene)
    )
    scene.change(giver, sheet=lighter, wielded="" if giver.wielded == piece.name else giver.wielded)
    (name,) = numbered(
        piece.name[: limits.NAME - 3], 1, (each.name for each in slot.on(taker.sheet))
    )
    is_taken = any(each.name == piece.name for each in slot.on(taker.sheet))
    system.wields(scene, scene[giver.id])
    system.receive(scene, taker, replace(piece, name=name) if is_taken else piece)


class _Carried(Pick, kw_only=True):
    sources: Sources

    def read(self, words: Sequence[str], context: Context) -> str | int:
        owner, typed = context.fight.combatants[context.args["who"]], " ".join(words)
        shelf = self.sources.library.shelf(self.sources.system)
        try:
            return super().read(
                [context.system.layout.as_carried(owner.sheet, typed, shelf)], context
            )
        except Refusal:
            things = tuple(option.value for option in self.options(context)) or label("none")
            typed = clean(typed)[: limits.NAME]
            raise Refusal(
                "error.not_carried", name=owner.name, thing=typed, things=things
            ) from None


def _belongings(context: Context) -> list[Option]:
    return [
        Option(
            piece.name,
            f"{piece.name} {number}" if slot is COUNTERS else piece.name,
            alias=slot.kind,
        )
        for _, slot, piece, number in _carried(
            context.system.layout, context.fight.combatants[context.args["who"]]
        )
    ]


def _has_several(context: Context) -> bool:
    owner = context.fight.combatants[context.args["who"]]
    stock = find_counter(context.system.layout, owner, context.args["item"])
    return bool(stock and stock.value > 1)


def actions(sources: Sources) -> Iterator[Action]:
    thing = _Usable("counter", _usable_options, positional=True, required=True, implied=True)
    target = Someone(
        "target", positional=True, enemy=True, friend=_helps, usually_self=True, asked=True
    )
    layout = sources.system.layout
    yield Action(
        "use",
        use,
        (thing, target),
        hotkey="U",
        cost=1,
        blocked=partial(_nothing_to_use, layout),
        anytime=True,
        offered=lambda _, who: bool(_usable(layout, who)),
    )
    friend = Someone("target", positional=True, required=True, enemy=True, friend=lambda _: True)
    yield Action("raise", help_up, (friend,), cost=1, anytime=True, offered=_someone_else_lies)
    params = (
        ONE,
        _Carried("item", _belongings, sources=sources, positional=True, required=True),
        Number("count", least=1, most=limits.NUMBER, asked=_has_several),
        Someone("receiver", required=True),
    )
    yield Action("give", partial(give, sources), params, "combatant", acts=False)
