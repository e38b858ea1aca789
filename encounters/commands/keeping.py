"""Storing a combatant in the bestiary, with its lasting conditions as traits."""

import re
import shlex
from functools import partial

from encounters.commands import edits
from encounters.commands.roster import with_own_maxima
from encounters.commands.sources import Creature, Sources
from encounters.core.actions import Action
from encounters.core.mechanics.conditions import PRONE
from encounters.core.mechanics.hands import DISARMED
from encounters.core.mechanics.turns import outlasts_fight
from encounters.core.model.fields import plain
from encounters.core.model.sheets import TRAITS, Trait
from encounters.core.model.state import Combatant, Condition
from encounters.core.params import Flag, Words
from encounters.core.play.scene import OutsideWrite, Scene
from encounters.core.system import System
from encounters.core.wording import Refusal, label, title


def keep(sources: Sources, scene: Scene, who: int, name: str = "", replace: bool = False) -> None:
    fighter = scene[who]
    name = name or fighter.entry or re.sub(r" \d+$", "", fighter.name)
    system, library, sheet = sources.system, sources.library, fighter.sheet
    if scene.recall(f"exists {name}", lambda: bool(library.creature(system, name))) and not replace:
        raise Refusal("error.entry_exists", name=name)
    before = scene.recall(f"stored {name}", lambda: library.stored(system, name))
    # A party keeps the conditions of its heroes itself.
    lasting = [] if fighter.member else list(filter(_is_its_nature, fighter.conditions))
    for held in lasting:
        sheet = TRAITS.put(sheet, _as_trait(system, fighter, held))
    kept = plain(Creature(name, fighter.side, sheet))
    scene.writes.append(OutsideWrite("creature", name, kept, before))
    edits.become(scene, with_own_maxima(system, fighter))
    scene.change(fighter, entry=name, origin=sheet)
    scene.tell("log.kept", fighter, public=False, name=name)
    passing = [held for held in fighter.acquired if held not in lasting]
    for key, conditions in (("log.kept_as_traits", lasting), ("log.not_kept", passing)):
        if names := tuple(dict.fromkeys(label(held.name) for held in conditions)):
            scene.tell(key, public=False, conditions=names)


def _is_its_nature(held: Condition) -> bool:
    return outlasts_fight(held) and not held.hold and held.name not in (PRONE, DISARMED)


def _as_trait(system: System, who: Combatant, held: Condition) -> Trait:
    name, usual = title(label(held.name)), system.conditions().get(held.name)
    numbers = [pair for pair in held.modifiers if not usual or pair not in usual.modifiers]
    numbers += [("level", who.level(held.name))] if held.level else []
    words = [held.name, *(f"{key}={number}" for key, number in numbers)]
    effect = shlex.join(words) if numbers else held.name if usual else ""
    own = held.heal, held.harm, held.takes, held.immune
    is_regeneration = held.heal and not (effect or any(own[1:]))
    return Trait(
        name=name,
        description="" if effect or any(own) else name,
        when="turn" if is_regeneration else "always",
        effect=effect,
        harm=held.harm or None,
        heal=held.heal or None,
        deals=() if usual else held.deals,
        takes=held.takes,
        immune=held.immune,
    )


def action(sources: Sources) -> Action:
    params = (edits.ONE, Words("name", asked=True), Flag("replace", asked=True))
    return Action("keep", partial(keep, sources), params, "combatant", "b", acts=False)
