"""The names of what ships, in the reader's language. The GM's own names stay as they are."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from encounters.core.wording import LANGUAGES, Msg, entry, language

# Each gives names in the order of `LANGUAGES`.
_sources: list[Callable[[], Iterable[tuple[str, ...]]]] = [lambda: [tuple(_bare_hands())]]


def _bare_hands() -> list[str]:
    return [name[:1].upper() + name[1:] for name in entry("name.unarmed")[: len(LANGUAGES)]]


def add_names(source: Callable[[], Iterable[tuple[str, ...]]]) -> None:
    _sources.append(source)
    _table.cache_clear()


@cache
def _table(code: str) -> dict[str, str]:
    rows = [row for source in _sources for row in source()]
    own = {row[LANGUAGES.index(code)] for row in rows}
    return {name: row[LANGUAGES.index(code)] for row in rows for name in row if name not in own}


def translated(name: str) -> str:
    """Also with the number of a copy."""
    stem, number = re.findall(r"(?s)^(.*?)( [0-9]+)?$", name)[0]
    return f"{_table(language()).get(stem, stem)}{number}"


def names_translated(text: Any) -> Any:
    """Of a message, however deep they lie in it."""
    if isinstance(text, str):
        return translated(text)
    if isinstance(text, Msg):
        return Msg(text.key, tuple((k, names_translated(v)) for k, v in text.args))
    return tuple(map(names_translated, text)) if isinstance(text, tuple) else text
