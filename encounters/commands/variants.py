"""A variant from the gear list, laid on a sheet."""

from encounters.commands import edits
from encounters.commands.sources import Sources
from encounters.commands.values import absolute, check_signs, is_change, present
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
    return pairs_of(words, system.layout.keys)


def laid_on(sources: Sources, scene: Scene, sheet: Sheet, typed: str) -> tuple[Sheet, list[str]]:
    """And the keys that this sheet has no number for, as an archer has no AT."""
    system, shelf, idle = sources.system, sources.shelf(scene), list[str]()
    for name in filter(None, map(str.strip, typed.split(","))):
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
        sheet = edits.refitted(sources, scene, sheet, values)
        idle += lacking
    return sheet, idle
