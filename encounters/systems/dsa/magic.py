"""Spells and liturgies: one 3W20 check, with the last of their actions."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from encounters.core import limits
from encounters.core.actions import Action
from encounters.core.dice import at_grade
from encounters.core.effects import Effect, afflict, afflict_and_tell, read_effect, worth
from encounters.core.health import amount
from encounters.core.mechanics.counters import purse, shortfall
from encounters.core.mechanics.missing_numbers import complete_gear
from encounters.core.params import Several
from encounters.core.play.scene import Ruleset
from encounters.core.questions import Roll, total
from encounters.core.spells import announce, mend, spell_param
from encounters.core.targets import MOD, check_target
from encounters.core.wording import Msg, Refusal, label, msg
from encounters.systems.dsa import hampering, original
from encounters.systems.dsa.blow import hurt, thrown
from encounters.systems.dsa.checks import is_critical, is_hopeless, talent_check
from encounters.systems.dsa.concentration import break_off, charge, spell_under_way
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import LAYOUT, Casting, Context, Fighter, Scene, Spell, Talent


def cast(
    scene: Scene,
    caster: Fighter,
    spell: str = "",
    target: tuple[int, ...] = (),
    mod: int | None = None,
) -> None:
    casting = caster.casting
    if not (casting and spell_under_way(caster) and _continues(casting, spell, target)):
        casting = _begin(scene, caster, _chosen(caster, spell), target)
    chosen = _chosen(caster, casting.spell)
    casting = replace(
        casting, done=casting.done + 1, rests=False, mod=casting.mod if mod is None else mod
    )
    targets = [scene[handle] for handle in casting.targets if handle in scene.fight.combatants]
    if not targets:
        break_off(scene, caster)
    elif casting.done < chosen.time and scene.fight.phase == "running" and not scene.looks_ahead:
        scene.change(caster, casting=casting)
        scene.reckon(
            msg("dsa.casting", spell=chosen.name, done=casting.done, time=chosen.time), of=caster
        )
        announce(scene, "dsa.works_on", caster, targets, chosen.name)
    else:
        _finish(scene, scene.change(caster, casting=None), chosen, targets, casting.mod)


def _continues(casting: Casting, spell: str, targets: tuple[int, ...]) -> bool:
    return spell in ("", casting.spell) and targets in ((), casting.targets)


def _chosen(caster: Fighter, name: str) -> Spell:
    if not caster.sheet.spells:
        raise Refusal("error.no_spell", name=caster.name)
    return next((each for each in caster.sheet.spells if each.name == name), caster.sheet.spells[0])


def _begin(scene: Scene, caster: Fighter, spell: Spell, targets: tuple[int, ...]) -> Casting:
    if spell.harm and not targets:
        raise Refusal("dsa.spell_needs_target", spell=spell.name)
    for handle in targets if spell.harm else ():
        check_target(scene, scene.change(caster, from_afar=True), scene[handle])
    if caster.casting:
        break_off(scene, caster)
    spell = complete_gear(scene, caster, "spell", spell, "attributes", "cost")
    counter = purse(LAYOUT, caster, spell.pays)
    if spell.cost and (reason := shortfall(LAYOUT, scene[caster.id], counter, spell.cost)):
        scene.forbid(reason)
    return Casting(spell.name, targets or (caster.id,), 0, 0)


def _finish(scene: Scene, caster: Fighter, spell: Spell, targets: list[Fighter], mod: int) -> None:
    spell = _chosen(caster, spell.name)
    if (
        spell.cost
        and (reason := shortfall(LAYOUT, caster, purse(LAYOUT, caster, spell.pays), spell.cost))
        and spell.time > 1
    ):
        scene.forbid(reason)
    roll = _check(scene, caster, spell, targets, mod)
    if is_hopeless(roll):
        scene.forbid(msg("dsa.hopeless", check=roll.name))
    grade = scene.roll(roll)
    charge(scene, caster, spell, whole=bool(grade) and not is_critical(grade))
    if grade:
        announce(scene, "log.casts", caster, targets, spell.name)
        scene.then(_take_hold, caster.id, spell, tuple(each.id for each in targets), grade)
    else:
        helps = all(_helps(scene, spell, caster, each) for each in targets)
        announce(scene, "dsa.miscasts", caster, targets, spell.name, "miss", helps=helps)


def _helps(scene: Scene, spell: Spell, caster: Fighter, target: Fighter) -> bool:
    """A spell that says nothing of what it does is help among friends."""
    worth = _worth(scene.system, spell)
    return worth > 0 or (worth == 0 and not caster.opposes(target))


def _check(
    scene: Scene, caster: Fighter, spell: Spell, targets: list[Fighter], mod: int
) -> Roll[int]:
    rules, welcome = scene.rules, _worth(scene.system, spell) > 0
    unwilling = [
        each for each in targets if each.opposes(caster) or not (welcome or each is caster)
    ]
    resisting = [] if spell.against == "none" else unwilling
    resistance = max(
        (original.resistance(rules, c.sheet, spell.against) for c in resisting), default=0
    )
    talent = Talent(name=spell.name, attributes=spell.attributes, points=spell.fw)
    roll = talent_check(rules, "roll", caster, talent, -mod - resistance, "spell")
    if not resisting:
        return roll
    key = "mr" if rules.edition == "4.1" else spell.against
    scene.reckon(msg("log.named", name=label(key), value=resistance))
    # The attributes as they are tested would give the target's value away.
    secret = next((each for each in resisting if not each.known), None)
    return replace(roll, against=secret, open_name=spell.name)


def _take_hold(
    scene: Scene, caster_id: int, spell: Spell, targets: tuple[int, ...], grade: int
) -> None:
    """The dice of an effect are rolled once for all the targets."""
    caster = scene[caster_id]
    harm_dice, heal_dice, rounds = (
        at_grade(text or "", grade) for text in (spell.harm, spell.heal, spell.rounds)
    )
    tp = thrown(scene, caster, harm_dice) if harm_dice else ()
    if tp:
        scene.reckon(label("tp"), tp, of=caster)
    healing = amount(scene, caster, label("healing"), heal_dice) if heal_dice else 0
    lasting = (
        {"rounds": str(max(1, amount(scene, caster, label("rounds"), rounds)))}
        if rounds and spell.effect
        else {}
    )
    for handle in targets:
        scene.hit(scene[handle])
        if harm_dice:
            hurt(scene, "dsa.attack_hits", caster, scene[handle], total(tp), pierces=spell.pierces)
        if heal_dice:
            mend(scene, caster, scene[handle], healing)
        effect = _effect(scene.system, spell, grade, lasting) if spell.effect else None
        helps = _helps(scene, spell, caster, scene[handle])
        if effect and not effect.condition.secret:
            now = afflict(scene, scene[handle], effect)
            scene.tell(
                "dsa.effect",
                caster,
                scene[handle],
                tone="hit",
                public=True,
                helps=helps,
                effect=now,
            )
            scene.system.changed(scene, scene[handle])
            continue
        if not (harm_dice or heal_dice):
            scene.tell(
                "dsa.takes_hold", caster, scene[handle], tone="hit", public=True, helps=helps
            )
        if effect:
            afflict_and_tell(scene, scene[handle], effect)


def _effect(
    system: Ruleset[Fighter, Rules], spell: Spell, grade: int, lasting: Mapping[str, str] = {}
) -> Effect:
    # A level that grows with the QS stops at the highest there is.
    text = re.sub(r"(?i)\b(level|stufe)=QS\b", f"level={min(grade, limits.LEVELS)}", spell.effect)
    return read_effect(system, at_grade(text, grade), lasting)


def _worth(system: Ruleset[Fighter, Rules], spell: Spell) -> int:
    """Above 0 if a spell is good for its target."""
    if spell.harm or spell.heal or not spell.effect:
        return -1 if spell.harm else int(bool(spell.heal))
    return worth(_effect(system, spell, 1).condition)


def curse_of(system: Ruleset[Fighter, Rules], spell: Spell) -> str:
    """The condition that a spell sets, if that is bad for its target."""
    held = _effect(system, spell, 1).condition if spell.effect else None
    return (
        held.name
        if held and (worth(held) < 0 or held.name in system.conditions()) and worth(held) <= 0
        else ""
    )


def _for_friends(context: Context) -> bool:
    spells = context.actor.sheet.spells
    return (
        bool(spells)
        and _worth(context.system, _chosen(context.actor, context.args.get("spell", ""))) > 0
    )


def _is_fresh(context: Context) -> bool:
    return context.actor.casting is None


def casting_action(rules: Rules) -> Action:
    def blocked(fighter: Fighter) -> Msg | None:
        if not fighter.sheet.spells:
            return msg("dsa.no_spells", name=fighter.name)
        confused = fighter.level(hampering.CONFUSION) >= rules.hampering.confusion_stops_casting
        return (
            msg("dsa.too_confused", name=fighter.name)
            if confused and not fighter.has(hampering.UNFAZED)
            else None
        )

    target = Several("target", positional=True, enemy=True, friend=_for_friends, asked=_is_fresh)
    params = (spell_param(_is_fresh), target, MOD)
    return Action(
        "cast",
        cast,
        params,
        key="z",
        hotkey="z",
        cost=1,
        blocked=blocked,
        strikes=True,
        anytime=True,
        aim=lambda caster: caster.casting.targets if caster.casting else (),
    )
