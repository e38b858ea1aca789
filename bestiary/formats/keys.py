"""Telling keys from loose headings, and the rule system from the keys."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from encounters.core import limits
from encounters.core.model.sheets import Layout, own_fields
from encounters.core.spelling import find
from encounters.core.wording import Refusal
from encounters.systems import SYSTEMS

# A creature can fight without these, and people's own tables have such headings over free text.
_SHARED_EXTRAS = {"ammo", "counter", "flees_at", "surrenders", "tactic", "ward"}
_SHARED_EXTRAS |= {"trait", "deals", "every", "per_turn", "area", "moves", "leader", "verb"}
_EXTRAS = {
    "3w6": {"reach", "ranges"},
    "dsa": {"asp", "kap", "schips", "sk", "zk", "mr", "vw", "spell", "manoeuvres"}
    | {"brittle", "iron", "tough", "size"},
}


def spelt(heading: str, keys: Collection[str]) -> str | None:
    """The key behind `zaeh`, `ZÄH:` or `Zähigkeit (ZÄH)`."""
    parts = (heading, *re.split(r"[()\[\]]", heading[: limits.NAME]))
    words = filter(None, (part.strip(" :*") for part in parts))
    return next(filter(None, (find(word, keys) for word in words)), None)


@lru_cache(maxsize=1024)
def system_key(rules: str, heading: str) -> str | None:
    """The short key that a heading stands for in one system."""
    layout = SYSTEMS[rules].layout
    plurals = {slot.attribute: slot.name_key or slot.kind for slot in layout.slots}
    key = spelt(heading, [*layout.keys, *plurals])
    return plurals.get(key, key) if key else _dotted(layout, heading)


def _dotted(layout: Layout, heading: str) -> str | None:
    """`spell.cost` or `spell_cost` is the first spell's, and `Glut.cost` that of the one named."""
    spell = [f"spell.{key}" for key in own_fields(layout.slot("spell").record)]
    if key := find(heading, spell):
        return key
    parts = re.fullmatch(r"(.+)\.(\w[^.]*)", heading)
    key = parts and find(parts[2], {k for slot in layout.slots for k in own_fields(slot.record)})
    if not (parts and key):
        return None
    return f"{find(parts[1], [slot.kind for slot in layout.slots]) or parts[1]}.{key}"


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
