"""A system's numbers: the shipped rules.toml, with the GM's file laid over it."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

import msgspec
import tomli

from encounters.core.model.fields import build
from encounters.core.shipped import shipped_text
from encounters.core.spelling import find
from encounters.core.system import System
from encounters.storage.versions import FileFormat

# Version 2 has fewer names free. `table/upgrade.py` renames what a file of version 1 has of those.
FORMAT = FileFormat[dict[str, Any]](lambda tables: tables)
# In the shipped file, this lists the keys that the rule text itself gives.
_FROM_TEXT = "from_text"


class Setting(NamedTuple):
    path: tuple[str, ...]
    value: object
    # "text", "assumed", or "house" where the GM changed or added it.
    source: str


@cache
def _shipped(module: str) -> tuple[dict[str, Any], list[str]]:
    tables = tomli.loads(shipped_text(module, "rules.toml"))
    from_text = tables.pop(_FROM_TEXT)
    return tables, from_text


def _merged(shipped: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(shipped)
    for typed, value in own.items():
        key = find(typed, shipped) or typed
        both_tables = isinstance(value, dict) and isinstance(shipped.get(key), dict)
        merged[key] = _merged(shipped[key], value) if both_tables else value
    return merged


def _current(own: Mapping[str, Any]) -> dict[str, Any]:
    """What the GM's file says, in today's format and without its version."""
    stated = {key: own[key] for key in own if key != "format"}
    return FORMAT.upgraded(stated, FORMAT.stated(own.get("format")))


def shipped_manoeuvres(system: type[System]) -> list[str]:
    """Those that are data. One of the GM's with such a name changes or replaces it."""
    tables = _shipped(system.__module__)[0]
    return [*tables["manoeuvres"], *tables.get("book", ())]


def own_names(system: type[System], own: Mapping[str, Any]) -> list[str]:
    """The keys and titles of the manoeuvres that the GM's file adds."""
    shipped = shipped_manoeuvres(system)
    added = {k: v for k, v in _tables(system, own)["manoeuvres"].items() if not find(k, shipped)}
    return [*added, *(str(each["name"]) for each in added.values() if each.get("name"))]


def _tables(system: type[System], own: Mapping[str, Any]) -> dict[str, Any]:
    return _merged(_shipped(system.__module__)[0], _current(own))


def under(
    system: type[System], own: Mapping[str, Any], for_fight: Mapping[str, Any] = {}
) -> System:
    """The system under the GM's house rules, with those of one fight on top."""
    if not (own or for_fight):
        # The shipped file is written as the records have it, which reads five times as fast.
        return system(msgspec.convert(_shipped(system.__module__)[0], system.rules_record))
    tables = _merged(_tables(system, own), for_fight)
    ready = system(build(system.rules_record, _with_signs_free(system, tables, for_fight)))
    ready.check_rules()
    return ready


def _with_signs_free(
    system: type[System], tables: dict[str, Any], for_fight: Mapping[str, Any]
) -> dict[str, Any]:
    """A terrain of the GM's gives way to one of the fight's with its sign."""

    def sign(rule: object) -> object:
        return rule.get("sign") if isinstance(rule, dict) else None

    if not isinstance(brought := for_fight.get("terrain"), dict):
        return tables
    taken = [sign(rule) for rule in brought.values() if sign(rule)]
    stay = {*brought, *_shipped(system.__module__)[0]["terrain"]}
    kinds = tables["terrain"].items()
    return tables | {"terrain": {k: r for k, r in kinds if k in stay or sign(r) not in taken}}


def settings(system: type[System], own: Mapping[str, Any]) -> Iterator[Setting]:
    shipped, from_text = _shipped(system.__module__)
    defaults = dict(_leaves(shipped))
    for path, value in _leaves(_tables(system, own)):
        dotted = ".".join(path)
        if defaults.get(path) != value:
            source = "house"
        elif any(dotted == key or dotted.startswith(f"{key}.") for key in from_text):
            source = "text"
        else:
            source = "assumed"
        yield Setting(path, value, source)


def _leaves(
    table: Mapping[str, Any], path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*path, key))
        else:
            yield (*path, key), value
