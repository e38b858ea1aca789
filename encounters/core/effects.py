"""An effect: a condition with its numbers and duration, as a command, spell or manoeuvre has it."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from msgspec import inspect
from msgspec.structs import replace

from encounters.core import limits
from encounters.core.mechanics.conditions import HELD, HOLDING, for_rounds, impose, with_level
from encounters.core.mechanics.resistances import is_immune
from encounters.core.mechanics.turns import SURPRISED
from encounters.core.model.fields import DiceText, fields, read
from encounters.core.model.sheets import Trait
from encounters.core.model.state import Combatant, Condition, F
from encounters.core.model.vocabulary import takings
from encounters.core.params import find_combatant
from encounters.core.play.scene import Ruleset, Scene
from encounters.core.spelling import find, fold, pick, split_words
from encounters.core.wording import Refusal, Text, label, msg

_LEVELS = {"i": 1, "ii": 2, "iii": 3, "iv": 4}
_DICE = inspect.type_info(DiceText)
# What an effect takes besides the system's modifiers and its duration.
EFFECT_KEYS = ("level", "harm", "heal", "actions", "deals", "takes", "immune", "hold")
_LISTS = ("deals", "takes", "immune")
_DURATIONS = ("rounds", "until_start", "until_end")


class Effect(NamedTuple):
    condition: Condition
    rounds: int = 0
    # Names or handles, which mean someone only once the effect takes hold.
    until_start: str = ""
    until_end: str = ""

    def tied(self, **ties: Any) -> "Effect":
        return self._replace(condition=replace(self.condition, **ties))

    def held_by(self, holder: Combatant) -> "Effect":
        return self.tied(source=holder.id) if self.condition.hold else self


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
    shifted = (key for key in values if key in (*system.modifiers, "actions"))
    modifiers = dict(condition.modifiers) | {key: read(shifts, values[key], key) for key in shifted}
    dice = {key: read(_DICE, values[key], key) for key in ("harm", "heal") if key in values}
    lists = {key: fields(Trait)[key].read(values[key]) for key in _LISTS if key in values}
    if "hold" in values:
        system.check_named(values["hold"])
        condition = replace(condition, hold=values["hold"])
    if values.get("until_start") and values.get("until_end"):
        raise Refusal("error.either", one="until_start", other="until_end")
    return Effect(
        replace(condition, modifiers=tuple(modifiers.items()), **dice, **lists),
        read(inspect.IntType(ge=0, le=999), values.get("rounds", 0), "rounds"),
        values.get("until_start", ""),
        values.get("until_end", ""),
    )


def _named(system: Ruleset[F], name: str, values: dict[str, str]) -> Condition:
    own = {**system.conditions(), SURPRISED: Condition(SURPRISED), HELD: Condition(HELD)}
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
    who = scene[who.id]
    held = _timed(scene, who, _as_before(who, effect.condition), effect)
    who = impose(scene, who, held)
    if held.hold:
        _take_hold(scene, who, held)
    return with_level(held.name, scene.system.levels(who).get(held.name, 0))


def _as_before(who: Combatant, held: Condition) -> Condition:
    """A name of the GM's own means the same condition in any letter case."""
    same = next((c for c in who.conditions if fold(c.name) == fold(held.name)), None)
    if same is None or not same.level:
        return replace(held, name=same.name) if same else held
    if not (held.modifiers or held.harm or held.heal):
        held = replace(held, modifiers=same.modifiers, harm=same.harm, heal=same.heal)
        held = replace(held, deals=held.deals or same.deals)
    return replace(held, name=same.name, level=held.level or 1)


def _timed(scene: Scene[F], who: F, held: Condition, effect: Effect) -> Condition:
    if until := effect.until_start or effect.until_end:
        clock = "start" if effect.until_start else "end"
        anchor = find_combatant(scene.fight, until).id
        return replace(held, clock=clock, anchor=anchor, left=effect.rounds or 1)
    if not effect.rounds:
        return held
    held = for_rounds(held, scene.fight, effect.rounds)
    strikes = scene.system.harm_of(replace(who, conditions=(held,)), held) or held.heal
    return replace(held, times=effect.rounds) if strikes else held


def _take_hold(scene: Scene[F], who: F, held: Condition) -> None:
    if scene.system.held_as not in ("", held.name):
        usual = scene.system.conditions()[scene.system.held_as]
        ties = {key: getattr(held, key) for key in ("clock", "anchor", "left", "hold", "source")}
        impose(scene, who, replace(usual, secret=held.secret, kept=held.kept, **ties))
    if held.source and not held.kept:
        impose(scene, scene[held.source], Condition(HOLDING, source=who.id, secret=held.secret))


def is_spared(scene: Scene[F], who: F, effect: Effect, *, by_hand: bool = False) -> bool:
    """Whether they are immune to it, which the GM is told. Only the GM's own can be forced."""
    who, held = scene[who.id], effect.condition
    if not is_immune(who, held):
        return False
    why = msg("blocked.immune", name=who.name, condition=label(held.name))
    if by_hand and scene.overrides(why):
        return False
    scene.remarks.append(Condition(who.name, immune=(held.name,)))
    if by_hand or held.secret:
        scene.tell("log.immune", who, tone="note", public=False, why=why)
    else:
        scene.absorbed(who, why)
        scene.tell("log.unaffected", None, who, public=True)
    return True


def afflict_and_tell(scene: Scene[F], who: F, effect: Effect) -> None:
    now = afflict(scene, who, effect)
    scene.tell("log.condition", scene[who.id], public=not effect.condition.secret, condition=now)
    scene.system.changed(scene, scene[who.id])


def try_to_afflict(scene: Scene[F], who: F, effect: Effect) -> None:
    if not is_spared(scene, who, effect):
        afflict_and_tell(scene, who, effect)


def worth(condition: Condition, bad: Collection[str] = ()) -> int:
    """1 for a blessing, -1 for a curse, 0 for a mere name. More of a `bad` modifier is worse."""
    shifts = [-by if key in bad else by for key, by in condition.modifiers if by]
    if condition.harm or condition.hold or any(by < 0 for by in shifts):
        return -1
    shares = {taking.share for taking in takings(condition.takes)}
    if "double" in shares:
        return -1
    return 1 if condition.heal or shifts or shares or condition.immune else 0
