"""The two or three letters on a token, which are the same for the GM and the players.

They are given out as combatants come into sight, so that none tells of someone unseen.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from string import ascii_uppercase

from encounters.core.model.state import Fight


def token_marks(fight: Fight) -> dict[int, str]:
    """By handle."""
    names = dict(fight.sighted)
    present = sorted(fight.combatants.values(), key=lambda who: (who.hidden, not who.known, who.id))
    names |= {who.id: who.alias or who.name for who in present}
    return dict(zip(names, _marks(tuple(names.values())), strict=True))


@lru_cache(maxsize=4)
def _marks(names: tuple[str, ...]) -> list[str]:
    given: dict[str, None] = {}
    # The letters that stand before the number, for each kind that has numbers.
    initials: dict[str, str] = {}
    stems: dict[str, None] = {}
    spare = (f"{letter}{number}" for number in count(1) for letter in ascii_uppercase)
    for name in names:
        stem, number = re.findall(r"(?s)^(.*?)(?: ([0-9]{1,6}))?$", name)[0]
        letters = _letters(stem)
        options = _pairs(letters, stems)
        if number:
            singles = (each for each in (letters[0], *options) if each not in initials.values())
            first = initials.setdefault(stem, "") or next(singles, letters[0])
            initials[stem] = first
            starts = first, *_pairs(letters, stems), *letters.upper(), ""
            options = (start + number for start in starts)
        free = (each for each in options if 1 < len(each) <= 3 and each not in given)
        given[next(free, None) or next(each for each in spare if each not in given)] = None
        stems[letters] = None
    return list(given)


def _letters(stem: str) -> str:
    plain = re.sub(r"[^a-z]", "", unicodedata.normalize("NFKD", stem.casefold()))
    return (plain or "x").capitalize()


def _pairs(letters: str, others: dict[str, None]) -> Iterator[str]:
    """`Or` and then, for an Orkschamane, the letter at which it parts from the others."""
    alike = (other for other in others if other != letters and other[:2] == letters[:2])
    parts_at = max((_shared(letters, other) for other in alike), default=1)
    later = letters[parts_at:] + letters[1:]
    yield from (letters[0] + letter for letter in later or letters.lower())
    yield from (letters[:2] + letter for letter in later)


def _shared(one: str, other: str) -> int:
    return next(n for n in count() if one[n : n + 1] != other[n : n + 1])
