"""Bringing a bestiary entry's edits to those who are copies of it."""

from functools import partial

from msgspec.structs import replace

from encounters.commands.edits import SEVERAL, become
from encounters.commands.renaming import evident_renamings, following
from encounters.commands.sources import Creature, Sources
from encounters.core.actions import Action
from encounters.core.health import with_maximum
from encounters.core.model.merging import merged
from encounters.core.model.sheets import Sheet
from encounters.core.model.state import Combatant
from encounters.core.play.scene import Scene
from encounters.core.system import System
from encounters.core.wording import Refusal


def with_sheet(
    system: System, who: Combatant, edition: Sheet, fallback: Sheet | None = None
) -> Combatant:
    """With that edition of its entry. Wounds, wear and what was set in play stay on top.

    If it is not known what the entry was, and there is no `fallback`, every difference is play's.
    """
    if edition == who.origin:
        return who
    sheet = merged(system.layout, who.origin or fallback or edition, who.sheet, edition)
    before, after = (system.enlist(each, id=0, name="") for each in (who.sheet, sheet))
    for track in system.tracks:
        grown = track.of(who)[1] + track.of(after)[1] - track.of(before)[1]
        who = with_maximum(who, track, max(1, grown))
    who = following(who, evident_renamings(system.layout, who.sheet, sheet))
    return replace(who, sheet=sheet, origin=edition)


def updated(
    system: System, who: Combatant, entry: Creature | None, fallback: Sheet | None = None
) -> Combatant:
    """Whoever goes by their entry's name follows it to a new one."""
    if entry is None:
        return who
    name = entry.name if who.name == who.entry else who.name
    return replace(with_sheet(system, who, entry.sheet, fallback), entry=entry.name, name=name)


def same_edition(system: System, who: Combatant, model: Combatant) -> Combatant:
    """So that a level-up which only one of the two has had does not count as a change in play."""
    if who.origin and model.origin and who.entry == model.entry:
        return with_sheet(system, who, model.origin)
    return who


def update(sources: Sources, scene: Scene, who: tuple[int, ...]) -> None:
    for fighter in [scene[handle] for handle in who]:
        entry = sources.creature(scene, fighter.entry, as_entry=True) if fighter.entry else None
        if entry is None:
            raise Refusal("error.no_entry", name=fighter.name)
        become(scene, with_sheet(sources.system, fighter, entry.sheet, fighter.sheet))
        scene.tell("log.updated", fighter, public=False)


def action(sources: Sources) -> Action:
    return Action("update", partial(update, sources), (SEVERAL,), "combatant", "a", acts=False)
