"""Spells that last for as long as their caster pays, and creatures that a spell keeps there."""

from collections.abc import Callable

from encounters.core.effects import Effect
from encounters.core.mechanics.conditions import SUMMONED, for_rounds, lift, tell_eased
from encounters.core.mechanics.counters import find_counter, purse, shift_counter
from encounters.core.model.state import Combatant, Condition, F, Fight
from encounters.core.play.scene import Scene, Summons
from encounters.core.spells import Magic

Kept = tuple[str, int]


def kept_up(fight: Fight[F], caster: Combatant) -> list[Kept]:
    held = (each for who in fight.combatants.values() for each in who.conditions)
    return list(dict.fromkeys(c.kept for c in held if c.kept and c.source == caster.id))


def next_casting(fight: Fight[F], caster: Combatant, spell: Magic) -> Kept | None:
    """What the effects of a spell with an upkeep are known by."""
    if not spell.upkeep:
        return None
    return spell.name, 1 + max((number for _, number in kept_up(fight, caster)), default=0)


def unnamed_effect(spell: Magic) -> Effect | None:
    """A spell with an upkeep and nothing else to keep up is a condition under its own name."""
    return Effect(Condition(spell.name)) if spell.upkeep and not spell.summons else None


def kept_by(caster: Combatant, kept: Kept | None, effect: Effect) -> Effect:
    return effect.tied(source=caster.id, kept=kept) if kept else effect


def summon(scene: Scene[F], caster: F, entry: str, kept: Kept | None, rounds: int) -> None:
    """With neither an upkeep nor a duration, it stays for the whole fight."""
    bond = kept_by(caster, kept, Effect(Condition(SUMMONED))).condition
    bond = for_rounds(bond, scene.fight, rounds) if rounds else bond
    scene.summons.append(Summons(caster.id, entry, bond if kept or rounds else None))


def pay_upkeep(scene: Scene[F], caster: F) -> None:
    """At the start of the caster's turn. What cannot be paid for ends."""
    layout = scene.system.layout
    spells = {s.name: s for s in layout.slot("spell").on(caster.sheet) if isinstance(s, Magic)}
    if not any(spell.upkeep for spell in spells.values()):
        return
    for kept in kept_up(scene.fight, caster):
        spell = spells.get(kept[0])
        stock = spell and find_counter(layout, scene[caster.id], purse(layout, caster, spell.pays))
        if spell and stock and stock.value >= spell.upkeep:
            shift_counter(scene, caster, stock.name, -spell.upkeep)
            scene.tell("log.keeps_up", caster, public=caster.known, spell=spell.name)
        else:
            scene.tell("log.cannot_keep_up", caster, public=caster.known, spell=kept[0])
            end_spell(scene, caster, kept)


def end_spell(scene: Scene[F], caster: Combatant, kept: Kept) -> None:
    _end(scene, lambda held: (held.source, held.kept) == (caster.id, kept))


def let_lapse(scene: Scene[F]) -> None:
    """The spells of a caster who cannot act, and the creatures whose spell is over."""
    everyone = scene.fight.combatants

    def is_orphaned(held: Condition) -> bool:
        caster = everyone.get(held.source or 0)
        return bool(held.kept) and not (caster and scene.system.can_act(caster))

    _end(scene, is_orphaned)
    for who in scene.fight.lineup:
        if who.summoned and who.status in ("down", "dead"):
            who = lift(scene, who, lambda held: held.name == SUMMONED)
        if who.summoned and not who.has(SUMMONED):
            gone = scene.change(who, summoned=False, status="fled")
            scene.tell("log.vanishes", gone, tone="fall", public=True)


def _end(scene: Scene[F], ends: Callable[[Condition], bool]) -> None:
    for who in scene.fight.lineup:
        if names := [held.name for held in who.conditions if ends(held)]:
            lift(scene, who, ends)
            for name in dict.fromkeys(names):
                if name != SUMMONED:
                    tell_eased(scene, who, name)
