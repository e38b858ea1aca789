"""The GM's preferences: the language, and keys that are moved."""

import re
from pathlib import Path
from typing import Any

import tomli
from msgspec import Struct

from encounters.core.model.fields import Word, build
from encounters.core.spelling import clean, pick
from encounters.core.wording import LANGUAGES, Refusal, tr
from encounters.storage.files import write_atomically
from encounters.storage.text import read_limited
from encounters.storage.versions import FileFormat

FORMAT = FileFormat[dict[str, Any]]()
_LANGUAGE = re.compile(r"^[ \t]*language[ \t]*=[ \t]*([\"'])\w*\1", re.MULTILINE | re.IGNORECASE)


class Settings(Struct, frozen=True):
    language: Word = ""
    # By the name of an action of the fight screen.
    keys: dict[Word, Word] = {}


def _text(path: Path) -> str:
    """Every start reads it, so it is UTF-8 as TOML demands, and nothing is guessed."""
    try:
        return read_limited(path, str(path)).decode("utf-8-sig") if path.is_file() else ""
    except UnicodeDecodeError:
        raise Refusal("error.not_utf8", path=str(path)) from None


def _parsed(text: str, path: Path) -> Settings:
    try:
        stated = tomli.loads(text)
        version = FORMAT.stated(stated.pop("format", None))
        settings = build(Settings, FORMAT.upgraded(stated, version))
        code = settings.language and pick(settings.language, LANGUAGES, "language")
        return Settings(code, settings.keys)
    except (tomli.TOMLDecodeError, RecursionError) as error:
        raise Refusal("error.toml", path=str(path), why=clean(str(error))) from None
    except Refusal as refusal:
        raise Refusal("error.in_file", path=str(path), why=refusal.reason) from None


def read_settings(path: Path) -> Settings:
    return _parsed(text, path) if (text := _text(path)) else Settings()


def save_language(path: Path, code: str) -> None:
    """The rest of the file stays as it was written. One with a mistake is left alone."""
    text, line = _text(path), f'language = "{code}"'
    _parsed(text, path)
    if not text.strip():
        comment = "".join(f"# {each}\n" for each in tr("settings.keys").splitlines())
        text = f"format = {FORMAT.version}\n{line}\n\n[keys]\n{comment}"
    text, found = _LANGUAGE.subn(line, text, 1)
    text = text if found else f"{line}\n{text}"
    _parsed(text, path)
    write_atomically(path, text.encode())
