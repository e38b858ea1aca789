"""Traits that are always on. Each is a condition, on its bearer or on those in its aura."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from encounters.core.mechanics.conditions import tell_eased, with_level
from encounters.core.mechanics.resistances import is_immune
from encounters.core.model.sheets import Trait
from encounters.core.model.state import Condition, F
from encounters.core.play.scene import Scene
from encounters.core.traits.reach import effect_of, reached, shows


def renew(scene: Scene[F]) -> None:
    """Their own come first, since those say what they are immune to."""
    for who in scene.fight.lineup:
        is_hero = who.side == "heroes"
        innate = [
            replace(held, secret=held.secret or not is_hero)
            for trait, held in _steady(scene, who)
            if trait.reaches == "self"
        ]
        innate += [
            Condition(t.name, takes=t.takes, immune=t.immune, trait=t.name, secret=not is_hero)
            for t in who.sheet.traits
            if t.always_withstands
        ]
        if innate != [held for held in who.conditions if held.is_innate]:
            scene.change(who, conditions=(*who.acquired, *innate))
    auras = _auras(scene) if scene.fight.phase == "running" else {}
    for who in scene.fight.lineup:
        _put_under(scene, who, list(auras.get(who.id, {}).values()))


def _steady(scene: Scene[F], who: F) -> Iterator[tuple[Trait, Condition]]:
    for trait in who.sheet.traits:
        is_on = trait.when == "always" and trait.name not in who.stopped
        if is_on and (effect := effect_of(scene.system, trait)):
            yield trait, replace(effect.condition, trait=trait.name)


def _auras(scene: Scene[F]) -> dict[int, dict[str, Condition]]:
    """For each, by the trait's name: two of one name count once."""
    found: dict[int, dict[str, Condition]] = defaultdict(dict)
    for bearer in scene.fight.lineup:
        if not bearer.sheet.traits or bearer.arrives or not _can_radiate(scene, bearer):
            continue
        for trait, held in _steady(scene, bearer):
            for who in () if trait.reaches == "self" else reached(scene.fight, bearer, trait):
                # Whoever lurks is in nobody's sight but their own side's.
                is_unseen = bearer.hidden and who.opposes(bearer)
                if is_unseen or trait.name in found[who.id] or is_immune(who, held):
                    continue
                if not _braves(scene, bearer, scene[who.id], trait):
                    is_open = "heroes" in (who.side, bearer.side) and not bearer.hidden
                    secret = held.secret or not is_open
                    found[who.id][trait.name] = replace(held, source=bearer.id, secret=secret)
    return found


def _can_radiate(scene: Scene[F], bearer: F) -> bool:
    """No aura puts out another, or two would switch each other on and off."""
    own = tuple(held for held in bearer.conditions if not held.is_aura)
    return scene.system.can_act(replace(bearer, conditions=own))


def _braves(scene: Scene[F], bearer: F, who: F, trait: Trait) -> bool:
    """It is rolled once a fight for each."""
    if not trait.resist:
        return False
    if (spared := dict(who.braved).get(trait.name)) is None:
        spared = scene.system.resists(scene, bearer, who, trait)
        scene.change(who, braved=(*who.braved, (trait.name, spared)))
        is_open = shows(scene.system, trait)
        key = "log.resists" if spared else "log.fails_to_resist"
        scene.tell(key, None, scene[who.id], public=is_open and (who.known or bearer.known))
    return spared


def _put_under(scene: Scene[F], who: F, auras: list[Condition]) -> None:
    before = [held for held in who.conditions if held.is_aura]
    if auras == before:
        return
    others = (held for held in who.conditions if held not in before)
    now = scene.change(who, conditions=(*others, *auras))
    had, has = ({held.trait: held for held in each} for each in (before, auras))
    for held in (had[name] for name in had if name not in has):
        if who.status == "active":
            tell_eased(scene, who, held.name)
    for held in (has[name] for name in has if name not in had):
        scene.reckon(held.trait)
        shown = with_level(held.name, scene.system.levels(now).get(held.name, 0))
        scene.tell("log.condition", now, public=not held.secret, condition=shown)
    scene.system.changed(scene, now)
