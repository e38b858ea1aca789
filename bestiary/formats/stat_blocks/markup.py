"""Markdown and tables, as a wiki or a notes app gives them, turned into printed lines."""

import re
from collections.abc import Iterator, Sequence

from bestiary.formats.stat_blocks.labels import ATTACK_KEYS, key_of_label

_RULE = re.compile(r"[ \t|:]*--[ \t|:-]*")
_INLINE = (
    # A terminal's colours.
    (r"\x1b\[[0-9;]*m", ""),
    (r"!?\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)\]\]", r"\1"),
    (r"!?\[([^\[\]\n]*)\]\([^()\s]*\)", r"\1"),
    (r"(?i)<br ?/?>", " "),
    (r"(?i)</?(?:b|i|u|em|strong)>|\*\*|__|`|'{2,3}|\\(?=[-+*_|()\[\]])", ""),
    (r"(?<![\w)*])([*_])(?=\w)([^*_\n]{1,200})\1(?!\w)", r"\2"),
    (r"(?m)^>[ >]*(?:\[!\w+\][+-]?)?|^=+ | =+$", ""),
    ("::", ":"),
)
_BULLET = re.compile(r"[ \t]*[-*+] +(?=[^\W\d])")
# The first column of a table whose rows are forms of one creature.
_RANK = re.compile(
    r"Rang|Stufe|Grad|Größe|Variante|Alter|Erfahrung|Form|Rank|Level|Size|Variant|Age", re.I
)


def as_printed(pasted: str, heading: str = "") -> str:
    for pattern, replacement in _INLINE:
        pasted = re.sub(pattern, replacement, pasted)
    return "\n".join(_lines(pasted.splitlines(), heading))


def _lines(lines: Sequence[str], heading: str) -> Iterator[str]:
    header: list[str] = []
    for number, line in enumerate(lines):
        if _RULE.fullmatch(line) or re.fullmatch(r"=+|\*\*\*", line):
            yield from () if "|" in line else ("",)
            continue
        cells = _cells(line)
        tabular = "|" in line or "\t" in line.strip()
        following = lines[number + 1] if number + 1 < len(lines) else ""
        if header and (tabular or len(cells) == len(header)) and _is_row(header, cells):
            yield _row(header, cells, heading)
        elif _is_header(cells, following, tabular=tabular):
            header = cells
        elif "|" in following and _RULE.fullmatch(following) and not re.search(r"\d", line):
            # A heading such as "Wert | Zahl" says nothing.
            header = []
        else:
            header = []
            # After a label, a dash is that label's "none" on a wrapped line.
            wrapped = number and key_of_label((lines[number - 1].split() or [""])[-1])
            if (bullet := _BULLET.match(line)) and not wrapped:
                line = line[bullet.end() :]
            yield _pairs(cells) if line.lstrip().startswith("|") else line


def _cells(line: str) -> list[str]:
    if "|" in line:
        line = line.strip().removeprefix("|").removesuffix("|")
        return [cell.strip() for cell in line.split("|")]
    return [cell.strip() for cell in line.split("\t")] if "\t" in line.strip() else line.split()


def _is_header(cells: Sequence[str], following: str, *, tabular: bool) -> bool:
    labelled = sum(bool(key_of_label(cell)) for cell in cells)
    if labelled < 2 or any(re.search(r"\d", cell) or cell in ("-", "–") for cell in cells):
        return False
    below = _cells(following)
    return tabular or (labelled == len(cells) == len(below) and _is_row(cells, below))


def _is_row(header: Sequence[str], cells: Sequence[str]) -> bool:
    figures = any(re.search(r"\d", cell) for cell in cells)
    return figures and len(cells) <= len(header) and not any(map(key_of_label, cells[1:]))


def _row(header: Sequence[str], cells: Sequence[str], title: str) -> str:
    pairs = [(heading, cell) for heading, cell in zip(header, cells, strict=False) if cell]
    name = pairs.pop(0)[1] if not key_of_label(pairs[0][0]) else ""
    values = " ".join(f"{heading} {cell}" for heading, cell in pairs if key_of_label(heading))
    rest = "".join(
        f"\n{name} {heading}: {cell}" for heading, cell in pairs if not key_of_label(heading)
    )
    keys = set(filter(None, map(key_of_label, header)))
    if "lep" in keys and name and title and _RANK.fullmatch(header[0]):
        name = f"{title} ({name})"
    if "lep" in keys or not name:
        return f"\n{name}\n{values}{rest}" if name else values + rest
    return f"{name}: {values}{rest}" if keys & {*ATTACK_KEYS} else f"{values} ({name}){rest}"


def _pairs(cells: Sequence[str]) -> str:
    """A row that labels itself, as in `| Talente | Reiten 4 |`."""
    first, *rest = [cell for cell in cells if cell] or [""]
    heading = rest and not re.search(r"\d", first)
    return " ".join([f"{first.rstrip(':')}:" if heading else first, *rest])
