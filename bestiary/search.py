"""Finding entries as the GM types."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bestiary.entry import BEINGS, HERO, Entry
from encounters.core.spelling import spellings

_VOWELS = (("ae", "a"), ("oe", "o"), ("ue", "u"))
_NEAR_ENOUGH = 75


@lru_cache(maxsize=100_000)
def _loose(text: str) -> str:
    """Bär, Baer and Bar come out the same."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    for spelt, vowel in _VOWELS:
        text = text.replace(spelt, vowel)
    return text


def _names_kind(word: str, kind: str) -> bool:
    """In either language. Heroes also go by the name of their side."""
    forms = [*spellings(kind), *(spellings("heroes") if kind == HERO else ())]
    return any(_loose(form).startswith(word) for form in forms)


class Index:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = sorted(entries, key=lambda e: (e.kind not in BEINGS, _loose(e.name)))
        self._names = [_loose(entry.name) for entry in self._entries]
        self._kinds = [entry.kind for entry in self._entries]
        self._texts = [
            " ".join((name, *map(_loose, entry.tags)))
            for name, entry in zip(self._names, self._entries, strict=True)
        ]

    def search(self, typed: str) -> list[Entry]:
        """The very name, names that begin with it, entries that hold it, its kind, near misses."""
        query = _loose(typed.strip())
        words = query.split()
        # For each kind, the words that an entry's name and tags still have to hold.
        wanted = {
            kind: [word for word in words if not _names_kind(word, kind)]
            for kind in set(self._kinds)
        }
        found = [
            n
            for n, (text, kind) in enumerate(zip(self._texts, self._kinds, strict=True))
            if all(word in text for word in wanted[kind])
        ]
        if query:
            found.sort(key=lambda n: self._distance(n, query))
        if len(query) > 2 and len(found) < 5:
            # Imported here, so that a fight's first frame does not wait for it.
            from rapidfuzz import fuzz, process

            near = process.extract(
                query, self._texts, scorer=fuzz.partial_ratio, score_cutoff=_NEAR_ENOUGH, limit=20
            )
            found += [n for _, _, n in near if n not in found]
        return [self._entries[n] for n in found]

    def _distance(self, n: int, query: str) -> tuple[bool, ...]:
        name = self._names[n]
        return name != query, not name.startswith(query), query not in self._texts[n]
