"""The creatures, heroes and gear that ship with the program.

They are never copied into the GM's file, so an upgrade can improve them and touch no edit.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

import msgspec
import tomli
from msgspec.structs import replace

from bestiary.entry import BEINGS, Entry, Key, key_of
from encounters.core.model.sheets import COUNTERS, Trait
from encounters.core.model.vocabulary import key_in
from encounters.core.shipped import shipped_text
from encounters.core.wording import language, listed_in, tr
from encounters.log.glossary import add_names
from encounters.systems import SYSTEMS

# Each system's first is called after it.
DEMOS = ("3w6", "3w6-bridge", "3w6-crypt", "dsa", "dsa-cave", "dsa-tavern")

E = TypeVar("E", bound=Entry)


@cache
def _tables(rules: str) -> dict[str, Any]:
    return tomli.loads(shipped_text(__name__, f"{rules}.toml"))


@cache
def starter(rules: str, code: str) -> list[tuple[Entry, tuple[str, str]]]:
    """Each entry in one language, with its German and its English name."""
    tables = dict(_tables(rules))
    english = tables.pop("english")
    words = english if code == "en" else {}
    return [
        (
            _entry(rules, kind, table, tables, words),
            (table["name"], english.get(table["name"], table["name"])),
        )
        for kind, listed in tables.items()
        for table in listed
    ]


@cache
def starter_keys(rules: str) -> frozenset[Key]:
    """Under their names in both languages."""
    entries = starter(rules, language())
    return frozenset(key_of(rules, entry.kind, name) for entry, names in entries for name in names)


def ready_trait(rules: str, german: str) -> Trait:
    """In the current language."""
    entries = (
        e for e, names in starter(rules, language()) if (e.kind, names[0]) == ("trait", german)
    )
    entry = next(entries)
    return msgspec.convert(entry.values | {"name": entry.name}, Trait)


def _entry(
    rules: str, kind: str, table: dict[str, Any], tables: dict[str, Any], words: dict[str, str]
) -> Entry:
    values = _translated(table, words)
    name, tags = values.pop("name"), values.pop("tags", ())
    for key, value in values.items():
        if kind in BEINGS and isinstance(value, list):
            values[key] = list(_gear(value, tables, words))
    tags = tuple(words.get(tag, tag) for tag in tags)
    return Entry(rules=rules, kind=kind, name=words.get(name, name), tags=tags, values=values)


def _gear(
    pieces: list[dict[str, Any]], tables: dict[str, Any], words: dict[str, str]
) -> Iterator[dict[str, Any]]:
    """A piece that is on the gear list has the list's numbers, unless it gives its own."""
    listed = {t["name"]: t for kind in tables.keys() - set(BEINGS) for t in tables[kind]}
    for piece in pieces:
        yield _translated(listed.get(piece["name"], {}) | piece, words, "name")


def _translated(table: dict[str, Any], words: dict[str, str], *more: str) -> dict[str, Any]:
    """An effect holds the name of its condition, and a trait may name a weapon."""
    return {
        key: words.get(value, value)
        if key in ("effect", "with", "description", "changes", *more) and isinstance(value, str)
        else value
        for key, value in table.items()
    }


def reworded(entry: E) -> E:
    """An edit made in the other language, with the starter content's words in the current one."""
    english: dict[str, str] = _tables(entry.rules)["english"]
    words = english if language() == "en" else {word: german for german, word in english.items()}
    values = _translated(entry.values, words)
    for key, pieces in values.items():
        is_gear = isinstance(pieces, list) and all(isinstance(piece, dict) for piece in pieces)
        # Other gear refers to a counter by its name, and no two pieces may end up with one.
        if is_gear and key != COUNTERS.attribute:
            names = [piece.get("name") for piece in pieces]
            free = {old: new for old, new in words.items() if new not in names}
            values[key] = [_translated(piece, free, "name") for piece in pieces]
    return replace(entry, tags=tuple(words.get(tag, tag) for tag in entry.tags), values=values)


def map_names() -> list[str]:
    return [tr(f"map.{key}") for key in listed_in("map")]


def shipped_map(name: str) -> str:
    """By its name in either language. Empty if there is none."""
    key = key_in("map", name)
    return shipped_text(__name__, f"maps/{key}.txt") if key else ""


def _names() -> Iterator[tuple[str, str]]:
    for rules in SYSTEMS:
        yield from ((english, german) for german, english in _tables(rules)["english"].items())


add_names(_names)
