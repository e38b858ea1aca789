"""An effect: a condition with its numbers and duration, as a command, spell or manoeuvre has it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec import inspect
from msgspec.structs import replace

from encounters.core import limits
from encounters.core.mechanics.conditions import for_rounds, impose, with_level
from encounters.core.mechanics.turns import SURPRISED
from encounters.core.model.fields import DiceText, read
from encounters.core.model.state import Condition, F
from encounters.core.params import find_combatant
from encounters.core.play.scene import Ruleset, Scene
from encounters.core.spelling import find, fold, pick, split_words
from encounters.core.wording import Refusal, Text, label

_LEVELS = {"i": 1, "ii": 2, "iii": 3, "iv": 4}
_DICE = inspect.type_info(DiceText)
# What an effect takes besides the system's modifiers and its duration.
EFFECT_KEYS = ("level", "harm", "heal")
_DURATIONS = ("rounds", "until_start", "until_end")


class Effect(NamedTuple):
    condition: Condition
    rounds: int = 0
    # Names or handles, which mean someone only once the effect takes hold.
    until_start: str = ""
    until_end: str = ""


def read_effect(system: Ruleset[F], text: str, given: Mapping[str, str] = {}) -> Effect:
    """`Segen anw=2 rounds=3` or `Furcht II`. What is `given` counts as if it followed."""
    keys = (*system.modifiers, *EFFECT_KEYS, *_DURATIONS)
    words = split_words(text) if "=" in text else text.split()
    loose = [word for word in words if "=" not in word]
    name = [word for n, word in enumerate(loose) if not (n and find(word, ["secret"]))]
    pairs = [word.split("=", 1) for word in words if "=" in word]
    values = {pick(key, keys, "key"): value for key, value in (*pairs, *given.items())}
    condition = _named(system, " ".join(name), values)
    condition = replace(condition, secret=name != loose)
    if "level" in values:
        levels = inspect.IntType(ge=1, le=system.top_level(condition.name))
        condition = replace(condition, level=read(levels, values["level"], "level"))
    shifts = inspect.IntType(ge=-99, le=99)
    modifiers = {key: read(shifts, values[key], key) for key in values if key in system.modifiers}
    dice = {key: read(_DICE, values[key], key) for key in ("harm", "heal") if key in values}
    if values.get("until_start") and values.get("until_end"):
        raise Refusal("error.either", one="until_start", other="until_end")
    return Effect(
        replace(
            condition, modifiers=tuple((dict(condition.modifiers) | modifiers).items()), **dice
        ),
        read(inspect.IntType(ge=0, le=999), values.get("rounds", 0), "rounds"),
        values.get("until_start", ""),
        values.get("until_end", ""),
    )


def _named(system: Ruleset[F], name: str, values: dict[str, str]) -> Condition:
    own = {**system.conditions(), SURPRISED: Condition(SURPRISED)}
    stem, _, level = name.rpartition(" ")
    levelled = [key for key in own if own[key].level]
    if (level.isdigit() or level.lower() in _LEVELS) and find(stem, levelled):
        name = stem
        values.setdefault("level", str(_LEVELS.get(level.lower(), level)))
    if known := find(name, own):
        return own[known]
    name = read(inspect.StrType(min_length=1, max_length=limits.NAME), name, "name")
    # One of our own words, such as "hex", would be translated as something else.
    return Condition(name if label(name) == name else name.capitalize())


def afflict(scene: Scene[F], who: F, effect: Effect) -> Text:
    """Returns the condition's name, with the level that it now has."""
    who, held = scene[who.id], effect.condition
    # A name of the GM's own means the same condition in any letter case.
    same = next((c for c in who.conditions if fold(c.name) == fold(held.name)), None)
    if same and not same.level:
        held = replace(held, name=same.name)
    elif same:
        numbers = held.modifiers or held.harm or held.heal
        model = (
            held
            if numbers
            else replace(same, clock=None, anchor=None, left=1, times=None, skips=False)
        )
        held = replace(model, name=same.name, secret=held.secret, level=held.level or 1)
    if until := effect.until_start or effect.until_end:
        clock = "start" if effect.until_start else "end"
        anchor = find_combatant(scene.fight, until).id
        held = replace(held, clock=clock, anchor=anchor, left=effect.rounds or 1)
    elif effect.rounds:
        held = for_rounds(held, scene.fight, effect.rounds)
        if scene.system.harm_of(replace(who, conditions=(held,)), held) or held.heal:
            held = replace(held, times=effect.rounds)
    levels = scene.system.levels(impose(scene, who, held))
    return with_level(held.name, levels.get(held.name, 0))


def afflict_and_tell(scene: Scene[F], who: F, effect: Effect) -> None:
    now = afflict(scene, who, effect)
    scene.tell("log.condition", scene[who.id], public=not effect.condition.secret, condition=now)
    scene.system.changed(scene, scene[who.id])


def worth(condition: Condition, bad: Collection[str] = ()) -> int:
    """1 for a blessing, -1 for a curse, 0 for a mere name. More of a `bad` modifier is worse."""
    shifts = [-by if key in bad else by for key, by in condition.modifiers if by]
    if condition.harm or any(by < 0 for by in shifts):
        return -1
    return 1 if condition.heal or shifts else 0
