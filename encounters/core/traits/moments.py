"""Traits that go off at a moment: in a blow, at the start of a turn, at a mark, or on falling.

Only `below` and `falls` follow from what a trait does. The first goes off once a fight, and
the second once for each fall, unless it raises its bearer. So no chain of traits is endless.
"""

from encounters.core.dice import parse_dice
from encounters.core.effects import Effect, afflict_and_tell, try_to_afflict
from encounters.core.health import amount, heal, is_unhurt, neediest, suffer
from encounters.core.mechanics.hands import is_bare
from encounters.core.model.sheets import Trait
from encounters.core.model.state import F
from encounters.core.model.vocabulary import BELOW, is_reached
from encounters.core.play.scene import Scene
from encounters.core.spelling import fold
from encounters.core.traits.reach import effect_of, reached, shows


def after_blow(
    scene: Scene[F], attacker: F, target: F, weapon: str, *, melee: bool, wounded: bool
) -> None:
    """For an attack with a weapon that has got past the defence."""
    if not (attacker.sheet.traits or target.sheet.traits):
        return
    moments = ("hit", "wound") if wounded else ("hit",)
    for trait in attacker.sheet.traits:
        is_on = trait.when in moments and trait.name not in attacker.stopped_in_turn
        if is_on and _goes_with(trait, weapon):
            _go_off(scene, scene[attacker.id], trait, scene[target.id])
    for trait in target.sheet.traits if melee else ():
        if trait.when == "struck":
            _go_off(scene, scene[target.id], trait, scene[attacker.id])
    after_harm(scene)


def _goes_with(trait: Trait, weapon: str) -> bool:
    return fold(trait.with_) in ("", fold(weapon)) or (is_bare(trait.with_) and is_bare(weapon))


def at_turn(scene: Scene[F], who: F) -> None:
    for trait in who.sheet.traits:
        if trait.when == "turn" and scene[who.id].status == "active":
            if trait.name in who.stopped:
                scene.tell("log.trait_stopped", who, tone="note", public=False, trait=trait.name)
            _go_off(scene, scene[who.id], trait)


def after_harm(scene: Scene[F]) -> None:
    """One fall may bring on the next."""
    if scene.fight.phase != "running":
        return
    bearers = [who.id for who in scene.fight.lineup if who.sheet.traits and not who.arrives]
    is_stirred = True
    while is_stirred:
        is_stirred = False
        for who in map(scene.__getitem__, bearers):
            for trait in (each for each in who.sheet.traits if _is_due(scene, who, each)):
                _go_off(scene, scene.change(who, fired=(*scene[who.id].fired, trait.name)), trait)
                is_stirred = True
    for who in (scene[handle] for handle in bearers):
        if who.fired and who.status == "active":
            falls = [t.name for t in who.sheet.traits if t.when == "falls" and not _raises(t)]
            scene.change(who, fired=tuple(name for name in who.fired if name not in falls))


def _raises(trait: Trait) -> bool:
    return bool(trait.heal) and trait.reaches == "self"


def _is_due(scene: Scene[F], who: F, trait: Trait) -> bool:
    moment, _, mark = trait.when.partition(":")
    if trait.name in who.fired:
        return False
    if moment == BELOW:
        return who.status == "active" and is_reached(mark, *scene.system.tracks[0].of(who))
    return moment == "falls" and who.status in ("down", "unconscious", "dead")


def _go_off(scene: Scene[F], bearer: F, trait: Trait, other: F | None = None) -> None:
    if trait.name in bearer.stopped:
        return
    scene.remarks.append(trait)
    effect, targets = effect_of(scene.system, trait), reached(scene.fight, bearer, trait, other)
    if trait.heal and not (trait.harm or effect):
        targets = [who for who in targets if not is_unhurt(scene, who)]
    if trait.description and (targets or not trait.has_outcome):
        text = " ".join(trait.description.split())
        scene.tell("log.trait", bearer, tone="note", public=False, trait=trait.name, text=text)
    targets = [who for who in targets if not _is_resisted(scene, bearer, who, trait)]
    if targets and trait.has_outcome:
        _take_effect(scene, bearer, trait, targets, effect)


def _is_resisted(scene: Scene[F], bearer: F, who: F, trait: Trait) -> bool:
    if not trait.resist:
        return False
    spared = scene.system.resists(scene, scene[bearer.id], scene[who.id], trait)
    key = "log.resists" if spared else "log.fails_to_resist"
    scene.tell(key, None, scene[who.id], public=shows(scene.system, trait))
    return spared


def _take_effect(
    scene: Scene[F], bearer: F, trait: Trait, targets: list[F], effect: Effect | None
) -> None:
    """Its dice are rolled once for all."""
    if trait.harm:
        points = amount(scene, bearer, trait.name, trait.harm, binding=True)
        for who in targets:
            _name_cause(scene, trait, trait.harm, is_first=who is targets[0])
            suffer(scene, "log.damaged", who, scene.system.tracks[0], points, trait.deals)
    if trait.heal and (hurt := [who for who in targets if not is_unhurt(scene, who)]):
        points = amount(scene, bearer, trait.name, trait.heal, binding=True)
        for who in hurt:
            _name_cause(scene, trait, trait.heal, is_first=who is hurt[0])
            heal(scene, who, neediest(scene, who), points, "log.wounds_close")
    if effect is None:
        return
    for who in targets:
        scene.reckon(trait.name)
        if who.id == bearer.id:
            afflict_and_tell(scene, who, effect.tied(for_fight=True))
        else:
            try_to_afflict(scene, who, effect.held_by(bearer))


def _name_cause(scene: Scene[F], trait: Trait, dice: str, *, is_first: bool) -> None:
    """Unless the die above has done so."""
    if not (is_first and parse_dice(dice).number):
        scene.reckon(trait.name)
