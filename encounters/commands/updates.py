"""Bringing a bestiary entry's edits to those who are copies of it."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from encounters.commands.edits import SEVERAL, become
from encounters.commands.renaming import evident_renamings, following
from encounters.commands.sources import Sources
from encounters.core.actions import Action
from encounters.core.model.merging import merged
from encounters.core.model.sheets import Sheet
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.scene import Scene
from encounters.core.wording import Refusal


def updated(sources: Sources, who: Combatant, fallback: Sheet | None = None) -> Combatant:
    """With its entry's sheet as that is now. Wounds, wear and what was set in play stay on top.

    If it is not known what the entry was, and there is no `fallback`, every difference is play's.
    """
    system = sources.system
    creature = sources.library.creature(system, who.entry) if who.entry else None
    if creature is None or creature.sheet == who.origin:
        return who
    sheet = merged(
        system.layout, who.origin or fallback or creature.sheet, who.sheet, creature.sheet
    )
    before, after = (system.enlist(each, id=0, name="") for each in (who.sheet, sheet))
    points: dict[str, Any] = {}
    for track in system.tracks:
        now, most = track.of(who)
        grown = max(1, most + track.of(after)[1] - track.of(before)[1])
        points |= {track.key: now and max(1, now + grown - most), f"{track.key}_max": grown}
    who = following(who, evident_renamings(system.layout, who.sheet, sheet))
    return replace(who, sheet=sheet, origin=creature.sheet, **points)


def outdated(sources: Sources, fight: Fight) -> tuple[int, ...]:
    """Until a fight starts, its heroes are to have the sheets that the bestiary has."""
    if fight.phase != "preparing":
        return ()
    heroes = (who for who in fight.lineup if who.side == "heroes" and who.origin)
    return tuple(who.id for who in heroes if updated(sources, who).sheet != who.sheet)


def update(sources: Sources, scene: Scene, who: tuple[int, ...]) -> None:
    for fighter in [scene[handle] for handle in who]:
        if not (fighter.entry and sources.library.creature(sources.system, fighter.entry)):
            raise Refusal("error.no_entry", name=fighter.name)
        become(scene, updated(sources, fighter, fighter.sheet))
        scene.tell("log.updated", fighter, public=False)


def catch_up(sources: Sources, scene: Scene) -> None:
    update(sources, scene, outdated(sources, scene.fight))


def action(sources: Sources) -> Action:
    return Action("update", partial(update, sources), (SEVERAL,), "combatant", "a", acts=False)
