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
    from charset_normalizer import from_bytes

    # The threshold lifts the library's doubts about text full of symbols.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if best is None:
        raise Refusal("error.not_text", path=name)
    return str(best).lstrip("\ufeff")
