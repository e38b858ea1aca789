"""Single values of a sheet, in the user's words."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from encounters.core.effects import EFFECT_KEYS
from encounters.core.model.fields import written
from encounters.core.model.sheets import Record, own_fields
from encounters.core.spelling import find, split_words
from encounters.core.system import System
from encounters.core.wording import Refusal, known, label, say, tr
from tui.kit.text import Line, plain

# Fields that hold the GM's own words, which are never translated.
_VERBATIM = ("ward", "pays", "ammo")


def caption(key: str) -> str:
    return tr(f"figure.{key}") if known(f"figure.{key}") else say(label(key))


def spoken(key: str, value: object) -> str:
    """A value as it is read. It can be typed that way too."""
    if isinstance(value, tuple) and key == "manoeuvres":
        parts = (str(each).partition(":") for each in value)
        return ", ".join(say(label(name)) + colon + level for name, colon, level in parts)
    text = written(value)
    return text if key in _VERBATIM else "/".join(say(label(part)) for part in text.split("/"))


def pair(key: str, value: object) -> Line:
    if isinstance(value, bool):
        return plain(say(label(key)) if value else tr(f"switched_off.{key}"))
    return (f"{caption(key)} ", "faint"), (spoken(key, value), "")


def effect_parts(system: System, text: str) -> tuple[str, list[tuple[str, str]]]:
    """An effect's condition and its numbers, with the rules' own words translated."""
    words = [text]
    with suppress(Refusal):
        words = split_words(text) if "=" in text else words
    name = " ".join(word for word in words if "=" not in word)
    keys = (*system.modifiers, *EFFECT_KEYS, "rounds", "until_start", "until_end")
    pairs = [word.split("=", 1) for word in words if "=" in word]
    own = find(name, system.conditions())
    return (
        say(label(own)) if own else name,
        [(say(label(find(key, keys) or key)), value) for key, value in pairs],
    )


def stated(
    record: Record, derived: Mapping[str, object], always: Collection[str] = ()
) -> dict[str, object]:
    """What differs from the default, what the rules work out, and what is still unknown."""
    values: dict[str, object] = {}
    own = own_fields(type(record))
    for key, field in ({key: own[key] for key in always if key in own} | own).items():
        value = derived.get(key, getattr(record, field.attribute))
        if key in record.missing:
            values[key] = "?"
        elif value is not None and (value != field.default or key in always):
            values[key] = value
    return values | {key: True for key, value in derived.items() if value is True}
