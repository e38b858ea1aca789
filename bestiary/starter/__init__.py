"""The creatures, heroes and gear that ship with the program.

They are never copied into the GM's file, so an upgrade can improve them and touch no edit.
"""

import shlex
from collections.abc import Iterator
from functools import cache
from typing import Any

import tomli

from bestiary.entry import BEINGS, Entry
from encounters.core.shipped import shipped_text
from encounters.core.wording import language


@cache
def starter(rules: str, code: str) -> list[tuple[Entry, tuple[str, str]]]:
    """Each entry in one language, with its German and its English name."""
    tables = tomli.loads(shipped_text(__name__, f"{rules}.toml"))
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
        name = piece["name"]
        yield _translated(listed.get(name, {}) | piece, words) | {"name": words.get(name, name)}


def _translated(table: dict[str, Any], words: dict[str, str]) -> dict[str, Any]:
    """An effect holds the name of its condition."""
    return {key: words.get(v, v) if key == "effect" else v for key, v in table.items()}


def demo_script(rules: str) -> str:
    """With each `{name}` in the current language."""
    names = {german: shlex.quote(entry.name) for entry, (german, _) in starter(rules, language())}
    return shipped_text(__name__, f"{rules}-demo.txt").format_map(names)
