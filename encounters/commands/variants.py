"""A variant from the gear list, laid on a sheet."""

import re

from encounters.commands import edits
from encounters.commands.sources import Sources
from encounters.commands.values import absolute, check_signs, is_change, joined, present
from encounters.core.model.sheets import VARIANTS, Sheet, Variant
from encounters.core.params import pairs_of
from encounters.core.play.scene import Scene
from encounters.core.spelling import fitting, split_words, unknown
from encounters.core.system import System
from encounters.core.wording import Refusal


def changes_of(system: System, variant: Variant) -> dict[str, str]:
    words = split_words(variant.changes)
    if bare := next((word for word in words if "=" not in word), None):
        raise Refusal("error.no_pair", typed=bare)
    check_signs(system, words)
    return pairs_of(joined(words), system.layout.keys)


def laid_on(sources: Sources, scene: Scene, sheet: Sheet, typed: str) -> tuple[Sheet, list[str]]:
    """And the keys that this sheet has no number for, as an archer has no AT."""
    system, shelf, idle = sources.system, sources.shelf(scene), list[str]()
    for name in dict.fromkeys(filter(None, map(str.strip, typed.split(",")))):
        names = list(shelf(VARIANTS.kind))
        near = {each for each in (VARIANTS.listed(n, shelf) for n in fitting(name, names)) if each}
        variant = VARIANTS.listed(name, shelf) or (near.pop() if len(near) == 1 else None)
        if not isinstance(variant, Variant):
            raise unknown(name, names, VARIANTS.kind)
        who, changes = system.enlist(sheet, id=0, name=""), changes_of(system, variant)
        lacking = [
            k for k, v in changes.items() if is_change(v) and present(system, who, k) is None
        ]
        values = absolute(system, who, {k: v for k, v in changes.items() if k not in lacking})
        values |= {k: _at_least(system, k, values[k]) for k in values if is_change(changes[k])}
        sheet = edits.refitted(sources, scene, sheet, values)
        idle += lacking
    return sheet, idle


def _at_least(system: System, key: str, value: str) -> str:
    """A young rat still has a point of life."""
    if key in system.signed_keys or not re.fullmatch(r"-?\d+", value):
        return value
    is_needed = key in ("actions", *(track.key for track in system.tracks))
    return str(max(int(is_needed), int(value)))
