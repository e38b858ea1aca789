"""The kinds of parameter that an action can have, and how typed words become their values."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct, inspect

from encounters.core import limits
from encounters.core.dice import Dice, parse_dice
from encounters.core.map.board import Cell, parse_cell
from encounters.core.mechanics.movement import Movement, board_of
from encounters.core.model.fields import read
from encounters.core.model.sides import SIDES
from encounters.core.model.state import Combatant, F, Fight
from encounters.core.play.scene import R, Ruleset, Scene
from encounters.core.questions import Option, Roll, Total
from encounters.core.spelling import find, fitting, fold, pick, unknown
from encounters.core.wording import Refusal, Text, label, say

# A refusal lists no more options than these.
_OPTIONS_LISTED = 12


class Context(Struct, Generic[F, R], frozen=True):
    """What a parameter's options may depend on."""

    system: Ruleset[F, R]
    fight: Fight[F]
    # Who acts, if the action has an actor.
    by: F | None
    # The parameters before this one.
    args: Mapping[str, Any]

    @property
    def actor(self) -> F:
        assert self.by is not None, "only an action with an actor asks for one"
        return self.by


class _Named(Struct, eq=False):
    name: str


class Param(_Named, kw_only=True):
    # Given by its place in the line, not as name=value.
    positional: bool = False
    required: bool = False
    # The parameter that can stand in for it all the same.
    unless: str = ""
    # Whether the menu asks for it although it may be left out.
    asked: bool | Callable[[Context[Any, Any]], bool] = False
    # The key that changes it while the action is being put together.
    key: str = ""
    # What the menu gives it to begin with.
    preset: str = ""
    # Whether it takes all the positional words that the others leave.
    greedy: bool = False

    def read(self, words: Sequence[str], context: Context) -> Any:
        raise NotImplementedError

    def is_needed(self, given: Container[str]) -> bool:
        return self.required and self.unless not in given

    def is_asked(self, context: Context) -> bool:
        return self.is_needed(context.args) or (
            self.asked(context) if callable(self.asked) else self.asked
        )


class Flag(Param):
    def read(self, words: Sequence[str], context: Context) -> bool:
        return bool(read(inspect.BoolType(), words[0], self.name))


class Amount(Struct, frozen=True):
    """A number that has yet to be rolled."""

    dice: Dice
    least: int
    most: int


def with_amounts(rule: Callable[..., None], scene: Scene, *actor: Combatant, **args: Any) -> None:
    for name, value in args.items():
        if isinstance(value, Amount):
            bonus = (("", value.dice.bonus),)
            # The GM's die: players may hear of the result, but not of how it came about.
            roll = Roll(
                "damage",
                None,
                label(name),
                value.dice,
                Total(),
                bonus,
                chore=True,
                adds_up=True,
                secret=True,
            )
            shown = scene.roll(roll)
            if value.dice.bonus:
                scene.reckon(label(name), (("", shown), *bonus))
            args[name] = max(value.least, min(value.most, shown + value.dice.bonus))
    rule(scene, *actor, **args)


class Number(Param):
    least: int = 0
    most: int = limits.NUMBER
    # Two keys that count it up and down.
    nudge: str = ""
    # Whether dice will do instead.
    dice: bool = False

    def read(self, words: Sequence[str], context: Context) -> int | Amount:
        if self.dice and re.search("[wd]", words[0], re.IGNORECASE):
            return Amount(parse_dice(words[0]), self.least, self.most)
        return int(read(inspect.IntType(ge=self.least, le=self.most), words[0], self.name))


class Words(Param):
    most: int = limits.NAME
    # Whether it is free text, in which `force` or `roll=` mean nothing.
    prose: bool = False
    # Words worth offering. Others are welcome too.
    suggest: Callable[[Context[Any, Any]], Sequence[str]] | None = None

    def read(self, words: Sequence[str], context: Context) -> str:
        kind = inspect.StrType(min_length=1, max_length=self.most)
        return str(read(kind, " ".join(words), self.name))


class Pick(Param):
    options: Callable[[Context[Any, Any]], Sequence[Option]]
    # Whether a plain number will do instead of an option.
    numeric: bool = False
    # Whether the menu takes a sole option without asking.
    implied: bool = False
    # The option that leaving it out comes to, or that its list opens on.
    usual: Callable[[Context[Any, Any]], str] = lambda _: ""

    def read(self, words: Sequence[str], context: Context) -> str | int:
        typed = " ".join(words)
        if self.numeric and re.fullmatch(r"[+-]?\d+", typed):
            return int(read(inspect.IntType(ge=0, le=99), typed, self.name))
        options = self.options(context)
        values = {option.value: option.value for option in options}
        for option in options:
            values.setdefault(option.alias or option.value, option.value)
        try:
            return _option(typed, values, self.name)
        except Refusal as refusal:
            if not 0 < len(options) <= _OPTIONS_LISTED:
                raise
            allowed = tuple(map(_typable, options))
            raise Refusal("error.among", why=refusal.reason, words=allowed) from None


def _typable(option: Option) -> Text:
    """A word of the program's own can be typed in either language, and is shown in the GM's."""
    is_word = option.name == label(option.value) and " " not in say(option.name)
    return option.name if is_word else option.value


def _option(typed: str, values: Mapping[str, str], what: str) -> str:
    near = {values[word] for word in fitting(typed, values)}
    return (
        near.pop()
        if len(near) == 1 and not find(typed, values)
        else values[pick(typed, values, what)]
    )


class Toggles(Param):
    """Options that are switched on, each at a level: `mighty:2,charge`."""

    options: Callable[[Context[Any, Any]], Sequence[Option]]

    def read(self, words: Sequence[str], context: Context) -> tuple[tuple[str, int], ...]:
        options = {option.value: option for option in self.options(context)}
        chosen: dict[str, int] = {}
        for part in " ".join(words).split(","):
            typed, _, level = part.partition(":")
            key = _option(typed.strip(), {value: value for value in options}, "manoeuvre")
            levels = inspect.IntType(ge=1, le=options[key].levels)
            chosen[key] = read(levels, level or 1, say(options[key].name))
        return tuple(chosen.items())


def one_of(*values: str) -> Callable[[Context], list[Option]]:
    return lambda _: [Option(value, label(value)) for value in values]


class Someone(Param, kw_only=True):
    """A combatant. Rules get its handle."""

    # Whether the menu offers an enemy of the actor, and not whoever the cursor is on.
    enemy: bool = False
    # Whether, given the parameters before it, a friend is meant after all.
    friend: Callable[[Context[Any, Any]], bool] | None = None
    # Whether help is offered to the actor first, and not to whoever needs it most.
    usually_self: bool = False
    # The side that the menu offers when nobody is marked.
    whole_side: str = ""
    greedy: bool = True

    def read(self, words: Sequence[str], context: Context) -> Any:
        return find_combatant(context.fight, " ".join(words)).id

    def handles(self, words: Sequence[str], context: Context) -> tuple[int, ...]:
        found = self.read(words, context)
        return found if isinstance(found, tuple) else (found,)


class Several(Someone):
    """Combatants, sides or groups. Rules get the handles."""

    # Whether naming someone twice counts twice.
    repeats: bool = False
    # How many the menu lets the GM mark.
    most: int = limits.COMBATANTS
    # Whether a side or a group also stands for those of it who have yet to arrive.
    with_latecomers: bool = False

    def read(self, words: Sequence[str], context: Context) -> tuple[int, ...]:
        fight = context.fight
        names = {fold(c.name) for c in fight.combatants.values()}
        names |= {fold(c.group) for c in fight.combatants.values()}
        handles: list[int] = []
        while words:
            # A name of several words needs no quotes: the longest that fits is meant.
            lengths = range(min(len(words), 6), 1, -1)
            length = next((n for n in lengths if fold(" ".join(words[:n])) in names), 1)
            typed = " ".join(words[:length])
            handles += _find_several(fight, typed, with_latecomers=self.with_latecomers)
            words = words[length:]
        return tuple(handles if self.repeats else dict.fromkeys(handles))


class Cells(Param):
    """Fields on the map: a destination, after any fields to pass on the way."""

    movement: Callable[[Ruleset[Any, Any], Fight[Any], Any], Movement[Any]] | None = None
    # Where the cursor begins, if not on whom it is about.
    opens_on: Callable[[Context[Any, Any]], Cell | None] = lambda _: None

    def read(self, words: Sequence[str], context: Context) -> tuple[Cell, ...]:
        board = board_of(context.fight)
        cells = tuple(parse_cell(part) for word in words for part in word.split("/"))
        for column, row in cells:
            if not board.holds((column, row)):
                size = f"{board.width}x{board.height}"
                raise Refusal("error.off_map", cell=f"{column},{row}", size=size)
        return cells


class Values(Param):
    """Every `key=value` pair that no other parameter takes."""

    keys: Callable[[Context], Sequence[str]]

    def read(self, words: Sequence[str], context: Context) -> dict[str, str]:
        return pairs_of(words, self.keys(context))


def pairs_of(words: Iterable[str], keys: Sequence[str]) -> dict[str, str]:
    """A change such as `anw+=2` has the value `+=2`."""
    values = {}
    for word in words:
        typed, _, value = word.partition("=")
        if typed.endswith(("+", "-")):
            typed, value = typed[:-1], f"{typed[-1]}={value}"
        values[find(typed, keys) or (typed if "." in typed else pick(typed, keys, "key"))] = value
    return values


def find_combatant(fight: Fight[F], typed: str) -> F:
    """By name, by handle, or by a beginning or a word of a name that fits only one."""
    everyone = fight.lineup
    handle = re.fullmatch(r"#?([0-9]{1,9})", typed)
    wanted = fold(typed)
    named = [c for c in everyone if fold(c.name) == wanted]
    if handle and int(handle[1]) in fight.combatants and (not named or typed[0] == "#"):
        return everyone[fight.order.index(int(handle[1]))]
    by_name = {c.name: c for c in everyone}
    found = named or [by_name[name] for name in fitting(typed, by_name)]
    if len(found) > 1:
        raise Refusal("error.ambiguous", typed=typed, names=tuple(c.name for c in found[:6]))
    if not found:
        raise unknown(typed, by_name, "combatant")
    return found[0]


def _find_several(fight: Fight, typed: str, *, with_latecomers: bool) -> list[int]:
    if not any(fold(c.name) == fold(typed) for c in fight.lineup):
        side = find(typed, SIDES)
        band = [c for c in fight.lineup if c.side == side or fold(c.group) == fold(typed) != ""]
        if handles := [c.id for c in band if with_latecomers or not c.arrives]:
            return handles
        if band:
            raise Refusal("error.none_arrived", typed=typed)
    return [find_combatant(fight, typed).id]
