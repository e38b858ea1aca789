"""Telling keys from loose headings, and the rule system from the keys."""

import re
from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from encounters.core import limits
from encounters.core.model.sheets import Layout, own_fields
from encounters.core.spelling import fold, spellings
from encounters.core.wording import Refusal
from encounters.systems import SYSTEMS

MOST_COLUMNS = 5_000

# A creature can fight without these, and people's own tables have such headings over free text.
_SHARED_EXTRAS = {"ammo", "counter", "flees_at", "surrenders", "tactic", "ward"}
_SHARED_EXTRAS |= {"trait", "deals", "every", "per_turn", "area", "moves", "leader", "verb"}
_EXTRAS = {
    "3w6": {"reach", "ranges"},
    "dsa": {"asp", "kap", "schips", "sk", "zk", "mr", "vw", "spell", "manoeuvres"}
    | {"brittle", "iron", "tough", "size"},
}


@cache
def _index(keys: tuple[str, ...]) -> dict[str, str]:
    """What `find` would make of each spelling, as a table may have thousands of headings."""
    synonyms = {fold(form): key for key in reversed(keys) for form in spellings(key)}
    return synonyms | {fold(key): key for key in reversed(keys)}


def spelt(heading: str, keys: tuple[str, ...]) -> str | None:
    """The key behind `zaeh`, `ZÄH:` or `Zähigkeit (ZÄH)`."""
    parts = (heading, *re.split(r"[()\[\]]", heading[: limits.NAME]))
    words = filter(None, (part.strip(" :*") for part in parts))
    return next(filter(None, (_index(keys).get(fold(word)) for word in words)), None)


class Headings:
    """The short keys that headings stand for in one system."""

    def __init__(self, layout: Layout) -> None:
        self._plurals = {slot.attribute: slot.name_key or slot.kind for slot in layout.slots}
        self._keys = (*layout.keys, *self._plurals)
        self._spell = _index(tuple(f"spell.{k}" for k in own_fields(layout.slot("spell").record)))
        self._inner = _index(tuple(k for slot in layout.slots for k in own_fields(slot.record)))
        self._kinds = _index(tuple(slot.kind for slot in layout.slots))

    def key(self, heading: str) -> str | None:
        key = spelt(heading, self._keys)
        return self._plurals.get(key, key) if key else self._dotted(heading)

    def _dotted(self, heading: str) -> str | None:
        """`spell.cost` or `spell_cost` is the first spell's, and `Glut.cost` that of Glut."""
        if key := self._spell.get(fold(heading)):
            return key
        owner, _, inner = heading.rpartition(".")
        key = self._inner.get(fold(inner)) if owner and inner[:1].isalnum() else None
        return f"{self._kinds.get(fold(owner), owner)}.{key}" if key else None


@cache
def _headings(rules: str) -> Headings:
    return Headings(SYSTEMS[rules].layout)


@lru_cache(maxsize=4 * MOST_COLUMNS)
def system_key(rules: str, heading: str) -> str | None:
    return _headings(rules).key(heading)


def is_extra(rules: str, key: str) -> bool:
    return "." in key or key in _SHARED_EXTRAS or key in _EXTRAS.get(rules, ())


class Fit(NamedTuple):
    """How many headings a system knows. Extras only settle a tie: any game may have AsP."""

    basics: int
    extras: int


def fit(rules: str, headings: Collection[str]) -> Fit:
    keys = [key for heading in headings if (key := system_key(rules, heading))]
    extras = sum(is_extra(rules, key) for key in keys)
    return Fit(len(keys) - extras, extras)


def likeliest_rules(headings: Collection[str]) -> str:
    best, second = sorted(SYSTEMS, key=lambda rules: fit(rules, headings), reverse=True)[:2]
    if fit(best, headings) == fit(second, headings):
        raise Refusal("importing.which_rules", choices=tuple(SYSTEMS))
    return best
