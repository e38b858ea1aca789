"""The words of traits: moments, whom they affect, kinds of harm, and what is taken of those.

They are typed in either language and stored in one. A kind of harm may also be any other word.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from encounters.core import limits
from encounters.core.spelling import clean, fold
from encounters.core.wording import Msg, Text, entry, listed_in

MELEE, MISSILE, SPELL, MAGIC, AREA = "melee", "missile", "spell", "magic", "area"
BELOW = "below"
# Points, or a percentage of them.
THRESHOLD = r"[0-9]{1,4}|(?:100|[0-9]{1,2})%"

Kinds = tuple[str, ...]


@lru_cache(maxsize=4096)
def key_in(table: str, typed: str) -> str | None:
    keys = listed_in(table)
    spelt = (key for key in keys if fold(typed) in map(fold, (key, *entry(f"{table}.{key}"))))
    return next(spelt, None)


def word_in(table: str, key: str) -> Text:
    return Msg(f"{table}.{key}") if key in listed_in(table) else key


def read_kind(typed: str) -> str | None:
    typed = clean(typed)
    fits = 0 < len(typed) <= limits.NAME and not re.search("[!:/=]", typed)
    return key_in("kind", typed) or (typed if fits else None)


def is_among(kind: str, kinds: Kinds) -> bool:
    return fold(kind) in map(fold, kinds)


def read_moment(typed: str) -> str | None:
    word, colon, mark = typed.replace(" %", "%").partition(":")
    key = key_in("moment", word.strip())
    if key == BELOW:
        return f"{key}:{mark.strip()}" if re.fullmatch(THRESHOLD, mark.strip()) else None
    return None if colon else key


def read_area(typed: str) -> str | None:
    parts = re.fullmatch(r"(\D+?)[: ]*([0-9]{1,2})", typed.strip())
    shape = parts and key_in("area", parts[1])
    return f"{shape}:{int(parts[2])}" if parts and shape and int(parts[2]) <= limits.AREA else None


def is_reached(mark: str, now: int, most: int) -> bool:
    return 100 * now <= int(mark[:-1]) * most if mark.endswith("%") else now <= int(mark)


class Taking(NamedTuple):
    """`missile:half`, `melee:max2` or `!magic/silver:none`"""

    kinds: Kinds
    # Whether it is about all other harm.
    others: bool
    share: str
    most: int

    def fits(self, kinds: Kinds) -> bool:
        return any(is_among(kind, kinds) for kind in self.kinds) != self.others

    def __str__(self) -> str:
        most = self.most if self.share == "max" else ""
        return f"{'!' * self.others}{'/'.join(self.kinds)}:{self.share}{most}"


@lru_cache(maxsize=1024)
def read_taking(typed: str) -> Taking | None:
    parts = re.fullmatch(r"(!?)([^:]+): ?(\D+?) ?([0-9]{0,4})", typed.strip())
    if parts is None:
        return None
    kinds, share = [read_kind(each) for each in parts[2].split("/")], key_in("share", parts[3])
    if not (share and all(kinds)) or (share == "max") != bool(parts[4]):
        return None
    return Taking(tuple(filter(None, kinds)), bool(parts[1]), share, int(parts[4] or 0))


def takings(entries: tuple[str, ...]) -> list[Taking]:
    return list(filter(None, map(read_taking, entries)))
