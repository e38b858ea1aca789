"""What `key=`, `key+=` and `key-=` come to for one combatant."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from encounters.core.dice import parse_pool, plain_minus
from encounters.core.mechanics import initiative
from encounters.core.mechanics.counters import counter_named, find_counter
from encounters.core.model.fields import fields, written
from encounters.core.model.state import Combatant
from encounters.core.spelling import clean, find, fold
from encounters.core.system import System
from encounters.core.wording import Refusal

# A value that begins like this is a change. `Values` writes `anw+=2` as the key `anw` with `+=2`.
_CHANGE = re.compile(r"([+-])=(.*)")
_LISTS = ("trait", "spell", "talent", "counter", "variant")
_TEXTS = ("name", "note", "group", "description", "ward")


def check_signs(system: System, words: Iterable[str]) -> None:
    """`anw=+2` could be meant as 2, or as 2 more."""
    for typed, _, value in (word.partition("=") for word in words):
        key = typed.rpartition(".")[2]
        is_bare = key[-1:] not in ("+", "-") and re.fullmatch(r"\+ ?\d+", value)
        if is_bare and not find(key, (*system.signed_keys, *_TEXTS)):
            raise Refusal("error.plus", key=clean(typed), number=value[1:].strip())


def joined(words: Iterable[str]) -> list[str]:
    """`trait=A trait=B` is `trait=A,B`. Of any other key, the last counts."""
    pairs: dict[object, str] = {}
    for place, word in enumerate(words):
        typed, _, value = word.partition("=")
        key = find(typed, _LISTS) or place
        pairs[key] = f"{pairs[key]},{value}" if key in pairs else word
    return list(pairs.values())


def present(system: System, who: Combatant, key: str) -> object:
    """What that key stands at, or None."""
    layout = system.layout
    gear, _, part = key.rpartition(".")
    with suppress(Refusal):
        if gear and find(part, ["left"]):
            return counter_named(layout, who, gear).value
        if gear:
            slot, piece = layout.piece(who.sheet, gear)
            field = fields(slot.record).get(find(part, fields(slot.record)) or "")
            stated = field and getattr(piece, field.attribute)
            return system.gear_derived(who, piece).get(fold(part)) if stated is None else stated
    if key in layout.reserves:
        stock = find_counter(layout, who, layout.reserves[key].name)
        return stock.value if stock else 0
    if key == "ini" and who.initiative is not None:
        return initiative.current(system, who)
    if key in who.__struct_fields__ and key != "loaded":
        return getattr(who, key)
    stated = layout.flatten(who.sheet, who.wielded).get(key)
    return system.derived(who).get(key) if stated is None else stated


def is_change(typed: str) -> bool:
    return bool(_CHANGE.fullmatch(typed))


def absolute(system: System, who: Combatant, values: Mapping[str, str]) -> dict[str, str]:
    """With every change worked out."""
    return {
        key: _shifted(key, present(system, who, key), *change.groups())
        if (change := _CHANGE.fullmatch(typed))
        else typed
        for key, typed in values.items()
    }


def _shifted(key: str, now: object, sign: str, typed: str) -> str:
    if not re.fullmatch(r"[+-]?\d{1,4}", plain_minus(typed)):
        raise Refusal("error.change_by", key=clean(key), sign=sign, typed=clean(typed))
    by = int(plain_minus(typed)) * int(f"{sign}1")
    if isinstance(now, int | float) and not isinstance(now, bool):
        return written(now + by)
    with suppress(Refusal):
        if isinstance(now, str):
            *others, last = parse_pool(now)
            return "+".join(map(str, (*others, last._replace(bonus=last.bonus + by))))
    raise Refusal("error.no_number", key=clean(key))
