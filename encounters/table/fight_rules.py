"""`rule`: house rules that hold for one fight alone, laid over the GM's file."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from encounters.core.actions import Action
from encounters.core.ground import take_up_rules
from encounters.core.model.fields import fields, is_blank, written
from encounters.core.model.state import Fight
from encounters.core.params import Context, Values
from encounters.core.play.scene import Scene
from encounters.core.spelling import clean, find
from encounters.core.system import System
from encounters.core.wording import Refusal, Text, label, msg

RULE = "rule"

Key = tuple[str, ...]
# A blank gives a rule up, so these stand for a rule that is empty.
_EMPTY: dict[str, object] = {'""': "", "[]": [], "{}": {}}


def _parts(node: object) -> Mapping[str, object]:
    if isinstance(node, Struct):
        return {key: getattr(node, field.attribute) for key, field in fields(type(node)).items()}
    return node if isinstance(node, dict) else {}


def settings_in(node: object, key: Key = ()) -> Iterator[tuple[Key, Any]]:
    """Of a system's rules, or of their tables in plain data."""
    for name, part in _parts(node).items():
        yield from settings_in(part, (*key, name)) if _parts(part) else [((*key, name), part)]


def as_tables(settings: Mapping[Key, object]) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for (*heads, last), value in settings.items():
        table = tables
        for head in heads:
            if not isinstance(table.get(head), dict):
                table[head] = {}
            table = table[head]
        table[last] = value
    return tables


def own_settings(fight: Fight) -> dict[Key, Any]:
    return dict(settings_in(msgspec.json.decode(fight.own_rules or "{}")))


def dotted(key: Key) -> str:
    return ".".join(f'"{name}"' if "." in name else name for name in key)


def as_pair(key: Key, value: object) -> str:
    """As `rule` takes it."""
    empty = next((text for text, each in _EMPTY.items() if each == value), None)
    return f"{dotted(key)}={empty or written(value)}"


def in_brief(settings: Mapping[Key, object]) -> tuple[str, ...]:
    """A manoeuvre or a terrain with several values is only named."""
    sizes = Counter(key[:2] for key in settings)
    pairs = (dotted(k[:2]) if sizes[k[:2]] > 1 else as_pair(k, v) for k, v in settings.items())
    return tuple(dict.fromkeys(pairs))


def _look_up(rules: Struct, typed: Sequence[str]) -> tuple[Key, object]:
    """The key as the rules spell it, and its value or None."""
    key = list[str]()
    value: object = rules
    for name in typed:
        key.append(name if name in _parts(value) else find(name, _parts(value)) or name)
        value = _parts(value).get(key[-1])
    return tuple(key), value


def _shown(value: object) -> Text:
    if isinstance(value, bool):
        return label(written(value))
    return "…" if isinstance(value, Struct | dict) else written(value) or "–"


def _rule(under: Callable[[str], System], scene: Scene, values: Mapping[str, str]) -> None:
    own, keys = own_settings(scene.fight), list[Key]()
    for typed, value in values.items():
        names = [each.strip('"') for each in re.findall(r'"[^"]+"|[^.]+', typed)]
        key, _ = _look_up(scene.rules, names)
        others = {each: own[each] for each in own if each[: len(key)] != key}
        if is_blank(value) and others == own:
            raise Refusal("error.no_own_rule", key=clean(typed))
        own = others if is_blank(value) else others | {key: _EMPTY.get(value, value)}
        keys.append(key)
    system = under(_as_json(own))
    for key in keys:
        before, now = (_shown(_look_up(each, key)[1]) for each in (scene.rules, system.rules))
        said = "log.rule" if key in own else "log.rule_dropped"
        change = msg("log.change", what=dotted(key), before=before, after=now)
        scene.tell(said, public=False, change=change)
    read = dict(_look_up(system.rules, key) for key in own)
    scene.change_fight(own_rules=_as_json({k: "" if v is None else v for k, v in read.items()}))
    # The map and the traits follow within this very step.
    scene.system, scene.rules = system, system.rules
    take_up_rules(scene)


def _as_json(settings: Mapping[Key, object]) -> str:
    return msgspec.json.encode(as_tables(settings)).decode() if settings else ""


def _not_in_camp(scene: Scene, values: Mapping[str, str]) -> None:
    raise Refusal("error.rule_in_camp")


def _keys(context: Context) -> list[str]:
    return [dotted(key) for key, _ in settings_in(context.system.rules)]


def rule_action(under: Callable[[str], System], *, in_camp: bool) -> Action:
    """`under` gives the system with a fight's own rules, and refuses what does not fit."""
    rule = _not_in_camp if in_camp else partial(_rule, under)
    values = Values("values", _keys, required=True)
    return Action(RULE, rule, (values,), "fight", "h", acts=False)
