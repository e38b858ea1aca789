"""Messages as keys with values, and the catalogues that make German or English of them.

A catalogue entry is `[English, German]`. Words that can be typed, such as those under `[name]`,
may list more spellings.
"""

from __future__ import annotations

import re
from functools import cache

import tomli
from msgspec import Struct

from encounters.core.shipped import shipped_text

LANGUAGES = ("en", "de")

_packages: list[str] = []
_column = 0


class Msg(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something to say, not yet in any language."""

    key: str
    args: tuple[tuple[str, Msg | int | str | tuple[Msg | str, ...]], ...] = ()


# A plain string is the user's own text and is never looked up.
Text = Msg | str
Arg = Text | int | tuple[Text, ...]


class Refusal(Exception):
    """Something that cannot be done. `str()` gives the reason in the user's language."""

    def __init__(self, key: str, /, **args: Arg) -> None:
        super().__init__(key)
        self.reason = msg(key, **args)

    def __str__(self) -> str:
        return say(self.reason)


def msg(key: str, /, **args: Arg) -> Msg:
    return Msg(key, tuple(args.items()))


def include(package: str) -> None:
    """Add a package's wording.toml to the catalogue."""
    _packages.append(package)
    _table.cache_clear()
    label.cache_clear()


@cache
def _sources(package: str) -> dict[str, str]:
    """The text under each `[head]`. It is parsed when needed, as a first frame needs a third."""
    _, *parts = re.split(r"\n\[(\w+)\]", "\n" + shipped_text(package, "wording.toml"))
    return dict(zip(parts[::2], parts[1::2], strict=True))


@cache
def _table(head: str) -> dict[str, list[str]]:
    texts = (text for package in _packages if (text := _sources(package).get(head)))
    return {name: forms for text in texts for name, forms in tomli.loads(text).items()}


def entry(key: str) -> list[str]:
    """Empty if there is none."""
    head, _, name = key.partition(".")
    return _table(head).get(name, [])


def listed_in(head: str) -> list[str]:
    return list(_table(head))


def use_language(code: str) -> None:
    global _column
    _column = LANGUAGES.index(code)


def language() -> str:
    return LANGUAGES[_column]


def say(text: Arg) -> str:
    if isinstance(text, Msg):
        template = entry(text.key)[_column]
        if not text.args:
            return template
        return template.format_map({name: say(value) for name, value in text.args})
    if isinstance(text, tuple):
        return ", ".join(map(say, text))
    return text if isinstance(text, str) else str(text).replace("-", "−")


def known(key: str) -> bool:
    return bool(entry(key))


def tr(key: str, /, **args: Arg) -> str:
    return say(Msg(key, tuple(args.items())))


@cache
def label(word: str) -> Text:
    """The name of one of our words. A word of the GM's own stays as it is."""
    return Msg(f"name.{word}") if known(f"name.{word}") else word


def title(text: Text) -> str:
    """A text as it opens a line."""
    words = say(text)
    return words[:1].upper() + words[1:]
