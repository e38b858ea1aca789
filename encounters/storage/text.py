"""Reading the text files that people bring."""

from pathlib import Path
from typing import BinaryIO

from encounters.core import limits
from encounters.core.wording import Refusal
from encounters.storage.files import unreadable


def read_limited(source: Path | BinaryIO, name: str) -> bytes:
    try:
        if isinstance(source, Path):
            with source.open("rb") as file:
                return read_limited(file, name)
        data = source.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise unreadable(name, error) from None
    if len(data) > limits.FILE_BYTES:
        raise Refusal("error.too_big", path=name, most=limits.FILE_BYTES // 1_000_000)
    return data


def decode(data: bytes, name: str) -> str:
    # Imported here, so that playing does not pay for it.
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup if data else ""
    if text is None or "\0" in text:
        raise Refusal("error.not_text", path=name)
    return text.lstrip("\ufeff")
