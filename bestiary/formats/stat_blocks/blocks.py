"""Telling where one creature ends and the next begins, and what each is called."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from bestiary.formats.stat_blocks.labels import ATTACK_KEYS, Value
from encounters.core import limits
from encounters.systems.dsa.sheet import ATTRIBUTES

# No creature has two of these, so a second one belongs to the next.
_ONCE = (*ATTRIBUTES, "lep")
_OPENING = re.compile(
    r"(Größe|Gewicht|Verbreitung|Auftreten|Kurzcharakteristik|Aussehen|Size|Weight):"
)
_CAPTION = re.compile(
    r"((Kampf|Spiel|Grund)?werte|Eigenschaften|Attribute|Waffen|Angriffe|(Nah|Fern)?kampf|Seite \d+"
    r"|Beschreibung|Wirkung|Aussehen|Verhalten|Kampfverhalten|Taktik|Hintergrund|Description"
    r"|Stats|Attributes|Weapons|Attacks|Combat|Page \d+):?",
    re.I,
)
_LINK = r"(?:der|des|die|das|dem|den|von|vom|aus|im|in|am|zu[mr]?|und|mit|of|the|from|and)"
# A first line that cannot be a whole name: it ends on a link or a hyphen, or is an adjective.
_UNFINISHED = re.compile(
    rf"(?:.* {_LINK}|.*\w-|(?:\w+(?:isch|lich|ig|end|ern|haft|ot)|Alt|Jung|Groß|Klein|Wild|Schwarz"
    r"|Weiß|Grau|Braun|Erfahren)e[rs]?)"
)


class Block(NamedTuple):
    title: str
    # The line right above it, if that could be part of the name.
    above: str
    values: list[Value]
    # The text after the last value.
    after: str


def is_caption(line: str) -> bool:
    return bool(_CAPTION.fullmatch(line))


def split(values: Sequence[Value], after: str) -> Iterator[Block]:
    starts = _starts(values)
    heads = [_head(values, start) for start in starts]
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(values)], strict=True)):
        earlier, title, later = heads[number]
        first = values[start]._replace(before=later if number else f"{earlier}\n{later}")
        following = heads[number + 1][0] if end < len(values) else after
        top = earlier.split("\n")
        opens = is_title(top[-1]) and not "".join(top[-2:-1]) and (len(top) > 1 or not number)
        yield Block(title, top[-1] if opens else "", [first, *values[start + 1 : end]], following)


def _starts(values: Sequence[Value]) -> list[int]:
    starts, seen = [0], dict[str, int]()
    for index, value in enumerate(values):
        if value.key in seen:
            # The next block began somewhere since: best at a title, and best after an empty line.
            since = range(seen[value.key] + 1, index + 1)
            titled = [n for n in since if values[n].before.strip() and _head(values, n)[1]]
            spaced = [n for n in titled if "\n\n" in values[n].before]
            if titled or value.key in ("mu", "lep"):
                starts.append((spaced or titled or [index])[-1])
                seen = {key: n for key, n in seen.items() if n >= starts[-1]}
        if value.key in _ONCE:
            seen[value.key] = index
    return starts


def opens_attack(values: Sequence[Value], index: int) -> bool:
    first, *rest = values[index : index + len(ATTACK_KEYS)]
    line = [first, *takewhile(lambda value: not value.before.strip(), rest)]
    keys = list(takewhile(ATTACK_KEYS.__contains__, (value.key for value in line)))
    return keys == ["pa"] or not {"at", "at_pa", "fk", "tp"}.isdisjoint(keys)


def cut_weapon_name(before: str) -> tuple[str, str]:
    """The text in front of an attack, and the name at its end, which has a colon or its line."""
    text = before.rstrip() if before.rstrip().endswith(":") else before
    rest, _, last = text.rpartition("\n")
    # On one long line, the name is what follows the last sentence.
    start = max((mark.end() for mark in re.finditer(r"[.;:] (?=\S)", last)), default=0)
    return f"{rest}\n{last[:start]}", last[start:].strip(" :(,;*-")


def is_title(line: str) -> bool:
    line = line.strip().removesuffix(":")
    return bool(
        re.match(r"(\d+ ?x? )?[\"„»']?[^\W\d_]", line)
        and not line[0].islower()
        and len(line) <= 2 * limits.NAME
        and len(re.sub(r"\(.*\)", "", line).split()) <= 8
        and not re.search(r":|[.,;]$|\d\)?,|\bLeP\b", line)
        and line.count("(") == line.count(")")
        and not is_caption(line)
    )


def _with_whole_names(lines: Sequence[str]) -> list[str]:
    """A name that wraps becomes one line."""
    whole: list[str] = []
    for line in lines:
        above = whole[-1] if whole else ""
        joined = f"{above}{'' if above.endswith('-') else ' '}{line}"
        wraps = _UNFINISHED.fullmatch(above) or re.match(rf"{_LINK} [A-ZÄÖÜ]|\(", line)
        open_bracket = above.count("(") > above.count(")")
        if line and (open_bracket or (wraps and is_title(above))) and is_title(joined):
            whole[-1] = joined
        else:
            whole.append(line)
    return whole


def _head(values: Sequence[Value], index: int) -> tuple[str, str, str]:
    """The text in front of a value as what precedes a title, the title, and what follows it."""
    text, weapon = values[index].before, ""
    if opens_attack(values, index):
        text, weapon = cut_weapon_name(text)
    lines = _with_whole_names([re.sub("^[Nn]ame: ", "", line) for line in text.split("\n")])
    titles = [
        n
        for n, line in enumerate(lines)
        if is_title(line)
        # A line in the middle of a wrapped sentence is none.
        and not (n and lines[n - 1].endswith(","))
        and not (n + 1 < len(lines) and lines[n + 1][:1].islower())
    ]
    if not titles:
        # In "Wolf: AT 12 …" at the very top, the name is the creature's.
        return (text, weapon, "") if index == 0 else (text, "", f"{weapon}:" if weapon else "")
    openers = [n for n in titles if _OPENING.match("".join(lines[n + 1 : n + 3]))]
    at = openers[0] if openers else titles[-1]
    later = "\n".join([*lines[at + 1 :], f"{weapon}:" if weapon else ""])
    return "\n".join(lines[:at]), lines[at].strip(" :"), later
