"""Single values of a sheet, in the user's words."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import starmap

from bestiary.spoken import spoken as spoken
from encounters.core.effects import EFFECT_KEYS
from encounters.core.mechanics.conditions import HELD
from encounters.core.model.fields import written
from encounters.core.model.sheets import Record, own_fields
from encounters.core.spelling import find, split_words
from encounters.core.system import System
from encounters.core.wording import Refusal, known, label, say, tr
from tui.kit.text import Line, plain


def caption(key: str) -> str:
    return tr(f"figure.{key}") if known(f"figure.{key}") else say(label(key))


def pair(key: str, value: object) -> Line:
    if isinstance(value, bool):
        return plain(say(label(key)) if value else tr(f"switched_off.{key}"))
    if key in ("every", "per_turn") and value != "?":
        return plain(tr(f"limit.{key}", count=written(value)))
    return (f"{caption(key)} ", "faint"), (spoken(key, value), "")


def effect_parts(system: System, text: str) -> tuple[str, list[tuple[str, str]]]:
    """An effect's condition and its numbers, with the rules' own words translated."""
    words = [text]
    with suppress(Refusal):
        words = split_words(text) if "=" in text else words
    name = " ".join(word for word in words if "=" not in word)
    keys = (*system.modifiers, *EFFECT_KEYS, "rounds", "until_start", "until_end")
    pairs = [word.split("=", 1) for word in words if "=" in word]
    own = find(name, [*system.conditions(), HELD])
    return (
        say(label(own)) if own else name,
        [
            (
                say(label(find(key, keys) or key)),
                spoken("resist", value) if key == "hold" else value,
            )
            for key, value in pairs
        ],
    )


def effect_in_brief(system: System, text: str) -> str:
    """`rage (AT +2)`"""
    name, numbers = effect_parts(system, text)
    shifts = [say(label(key)) for key in (*system.modifiers, "actions")]
    each_round = {say(label(key)): f"block.{key}" for key in ("harm", "heal")}

    def term(key: str, value: str) -> str:
        if key in each_round:
            return tr(each_round[key], dice=value)
        return f"{key} +{value}" if key in shifts and value[:1].isdigit() else f"{key} {value}"

    return f"{name} ({', '.join(starmap(term, numbers))})" if numbers else name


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
