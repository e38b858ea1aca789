"""A map as text: a line for each row, and a sign for each field."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from encounters.core import limits
from encounters.core.map.board import Cell
from encounters.core.spelling import clean
from encounters.core.wording import Refusal

# What editors and hands make of some signs.
_ALIKE = {"o": "O", "0": "O", "·": ".", "\u02dc": "~", "\u02c6": "^"}


class MapDrawing(NamedTuple):
    width: int
    height: int
    fields: dict[str, list[Cell]]


def read_drawing(text: str, signs: Mapping[str, str], source: str) -> MapDrawing:
    """Blanks and empty lines count for nothing."""
    fields, width, height = defaultdict[str, list[Cell]](list), 0, 0
    for number, line in enumerate(text.splitlines(), 1):
        if not (row := "".join(line.replace("…", "...").split())):
            continue
        if max(len(row), height + 1) > limits.MAP_SIDE:
            raise Refusal("error.drawing_size", file=source, line=number, most=limits.MAP_SIDE)
        row, height = unicodedata.normalize("NFC", row), height + 1
        for column, sign in enumerate(row, 1):
            if (kind := signs.get(sign) or signs.get(_ALIKE.get(sign, ""))) is None:
                raise Refusal(
                    "error.sign",
                    file=source,
                    line=number,
                    column=column,
                    sign=clean(sign),
                    signs=" ".join(signs),
                )
            fields[kind].append((column, height))
        if (width := width or len(row)) != len(row):
            raise Refusal("error.ragged", file=source, line=number, count=len(row), width=width)
    if not height:
        raise Refusal("error.empty_drawing", file=source)
    return MapDrawing(width, height, fields)
