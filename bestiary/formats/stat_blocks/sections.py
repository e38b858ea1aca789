"""The headings of Markdown, which say where a creature begins. No value crosses one."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from bestiary.formats.stat_blocks import blocks, labels, markup, paragraphs
from encounters.core.wording import Refusal

_HEADING = re.compile(r"^[> ]*(#{1,6}) +(\S.*)", re.M)
# A line in italics under a heading says what the creature is, and not what it is called.
_SUBTITLE = re.compile(r"\A(.*\n[\s>]{0,9})([*_])([^*_\n]{0,200}[^*_\n.])\2 *$", re.M)


@dataclass
class Chapter:
    heading: str
    level: int
    parts: list[str]
    has_values: bool


def _sections(text: str) -> list[Chapter]:
    """A deeper heading, a caption and a heading without values stay with the creature above."""
    starts = [0, *(found.start() for found in _HEADING.finditer(text)), len(text)]
    found: list[Chapter] = []
    for part in (text[start:end] for start, end in pairwise(starts) if start < end):
        head = _HEADING.match(part)
        title = markup.as_printed(head[2]).strip(" #:") if head else ""
        is_name = blocks.is_title(title) and not paragraphs.is_heading(title)
        if is_name:
            # The empty line ends the paragraph above.
            part = "\n" + _SUBTITLE.sub(r"\1\3.", part)
        level = len(head[1]) if head else 0
        has_values = len(starts) == 2 or labels.has_values(markup.as_printed(part))
        last = found[-1] if found else None
        if last and last.has_values and is_name and level > last.level:
            # Under "# Wolf" that is its bite, unless it has a life of its own.
            is_name = bool(re.search(r"\b(?:LeP|LE|LP|Lebens\w+)\b", part))
        if last is None or (is_name and last.has_values):
            found.append(Chapter(title if is_name else "", level, [part], has_values))
            continue
        if is_name:
            last.heading, last.level = title, level
            if len(found) > 1:
                # What stood under the heading before had no values, so it tells of the one above.
                found[-2].parts += last.parts
                last.parts = []
        last.parts.append(part)
        last.has_values |= has_values
    if len(found) > 1 and not found[-1].has_values:
        rest = found.pop()
        found[-1].parts += rest.parts
    return found


def split(text: str) -> Iterator[blocks.Block]:
    """Where a name comes under several headings, as `Klein` does, the heading is part of it."""
    headed: list[tuple[str, list[blocks.Block]]] = []
    for section in _sections(text):
        values, after = labels.scan(markup.as_printed("".join(section.parts), section.heading))
        headed.append((section.heading, list(blocks.split(values, after)) if values else []))
    if sum(len(block.values) for _, found in headed for block in found) < 2:
        raise Refusal("importing.unknown_kind")
    counts = Counter(title for _, found in headed for title in {block.title for block in found})
    for heading, found in headed:
        repeats = heading and any(counts[block.title] > 1 for block in found)
        for block in found:
            is_form = repeats and block.title and heading not in block.title
            yield block._replace(title=f"{heading} ({block.title})") if is_form else block
