"""The catalogues are whole, and the code asks only for what is in them."""

import ast
import re
from collections import Counter
from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest
import tomli

from encounters.core import wording
from encounters.core.shipped import shipped_text

ROOT = Path(__file__).parents[1]
TOPS = ("encounters", "bestiary", "tui")
PACKAGES = [
    ".".join(path.parent.relative_to(ROOT).parts)
    for top in TOPS
    for path in sorted((ROOT / top).rglob("wording.toml"))
]


def entries(package):
    tables = tomli.loads(shipped_text(import_module(package).__name__, "wording.toml"))
    return {f"{head}.{key}": entry for head in tables for key, entry in tables[head].items()}


CATALOGUE = {key: entry for package in PACKAGES for key, entry in entries(package).items()}
SOURCES = [
    (path.relative_to(ROOT), ast.parse(path.read_text("utf-8")))
    for top in TOPS
    for path in sorted((ROOT / top).rglob("*.py"))
]
# What takes a message's key, and then its values by name.
# The tables whose words can be typed, and so may have further spellings.
TYPED = ("name.", "kind.", "share.", "moment.", "affected.", "area.", "terrain.")
SPEAKERS = {"msg", "Msg", "tr", "Refusal", "Forbidden", "tell"}


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def messages():
    """Each call with a literal key: where it is, the key, and the call."""
    for path, tree in SOURCES:
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and call.args:
                name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
                first = call.args[0]
                keys = [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
                for key in keys if name in SPEAKERS else ():
                    if isinstance(key, ast.Constant):
                        yield f"{path}:{call.lineno}", key.value, call


@pytest.mark.parametrize("package", PACKAGES)
def test_every_entry_has_both_languages_with_the_same_placeholders(package):
    for key, entry in entries(package).items():
        assert len(entry) == 2 or (len(entry) > 2 and key.startswith(TYPED)), key
        assert isinstance(entry, list) and all(entry), key
        assert placeholders(entry[0]) == placeholders(entry[1]), key


def test_reading_table_by_table_finds_every_entry():
    assert {key: wording.entry(key) for key in CATALOGUE} == CATALOGUE


def test_no_key_is_defined_twice():
    counts = Counter(key for package in PACKAGES for key in entries(package))
    assert [key for key in counts if counts[key] > 1] == []


def test_every_literal_key_exists():
    assert [(where, key) for where, key, _ in messages() if key not in CATALOGUE] == []


def test_keys_that_are_passed_on_exist_too():
    heads = "|".join({key.partition(".")[0] for key in CATALOGUE})
    literals = {
        node.value
        for _, tree in SOURCES
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    keys = {text for text in literals if re.fullmatch(rf"({heads})\.[a-z0-9_]*[a-z0-9]", text)}
    files = {key for key in keys if key.endswith((".json", ".toml", ".txt", ".log", ".css"))}
    assert keys - files - CATALOGUE.keys() == set()


def test_every_message_is_given_its_values():
    lacking = []
    for where, key, call in messages():
        given = {keyword.arg for keyword in call.keywords}
        # The log fills these in.
        given |= (
            {"actor", "target"} if key.split(".")[0] in ("log", "status", "3w6", "dsa") else set()
        )
        if None not in given and placeholders(CATALOGUE.get(key, [""])[0]) - given:
            lacking.append((where, key))
    assert lacking == []
