"""Spells and liturgies: one 3W20 check, with the last of their actions."""

import re

from msgspec.structs import replace

from encounters.core import limits
from encounters.core.actions import Action
from encounters.core.areas import Aim, aimed_at, check_aim, inside
from encounters.core.dice import at_grade
from encounters.core.effects import Effect, afflict, is_spared, read_effect, worth
from encounters.core.health import amount
from encounters.core.map.board import Cell
from encounters.core.mechanics.cooldowns import check_ready
from encounters.core.mechanics.counters import purse, shortfall
from encounters.core.mechanics.missing_numbers import complete_gear, complete_sheet
from encounters.core.mechanics.sight import out_of_sight
from encounters.core.model.state import Condition
from encounters.core.params import Several
from encounters.core.play.scene import Ruleset
from encounters.core.questions import Roll, total
from encounters.core.spells import (
    announce,
    announce_at,
    mend,
    note_casting,
    only_summons,
    paid_with,
    pay_param,
    spell_param,
)
from encounters.core.sustaining import kept_by, next_casting, summon, unnamed_effect
from encounters.core.targets import MOD, check_target
from encounters.core.wording import Msg, Refusal, label, msg
from encounters.systems.dsa import hampering, original
from encounters.systems.dsa.checks import is_critical, is_hopeless, talent_check
from encounters.systems.dsa.concentration import break_off, charge, spell_under_way
from encounters.systems.dsa.damage import hurt, thrown
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import LAYOUT, Casting, Context, Fighter, Scene, Spell, Talent


def cast(
    scene: Scene,
    caster: Fighter,
    spell: str = "",
    target: tuple[int, ...] = (),
    mod: int | None = None,
    pay: int = 0,
    aim: tuple[Cell, ...] = (),
) -> None:
    casting = caster.casting
    if not (casting and spell_under_way(caster) and _continues(casting, spell, target) and not aim):
        casting = _begin(scene, caster, paid_with(_chosen(caster, spell), pay), target, pay, aim)
    chosen = spell_under_way(replace(scene[caster.id], casting=casting))
    assert chosen is not None
    casting = replace(
        casting, done=casting.done + 1, rests=False, mod=casting.mod if mod is None else mod
    )
    targets = [scene[handle] for handle in casting.targets if handle in scene.fight.combatants]
    if casting.aim and chosen.area and caster.position:
        targets = inside(scene.fight, caster, chosen.area, casting.aim)
    if not (targets or casting.aim):
        break_off(scene, caster)
    elif casting.done < chosen.time and scene.fight.phase == "running" and not scene.looks_ahead:
        scene.change(caster, casting=casting)
        scene.reckon(
            msg("dsa.casting", spell=chosen.name, done=casting.done, time=chosen.time), of=caster
        )
        announce(scene, "dsa.works_on", caster, [caster] if casting.aim else targets, chosen.name)
    else:
        _finish(scene, scene.change(caster, casting=None), chosen, targets, casting)


def _continues(casting: Casting, spell: str, targets: tuple[int, ...]) -> bool:
    return spell in ("", casting.spell) and targets in ((), casting.targets)


def _chosen(caster: Fighter, name: str) -> Spell:
    if not caster.sheet.spells:
        raise Refusal("error.no_spell", name=caster.name)
    return next((each for each in caster.sheet.spells if each.name == name), caster.sheet.spells[0])


def _begin(
    scene: Scene,
    caster: Fighter,
    spell: Spell,
    targets: tuple[int, ...],
    pay: int,
    aim: tuple[Cell, ...],
) -> Casting:
    check_ready(scene, caster, spell)
    if cell := aimed_at(scene.fight, caster, spell.area, aim, targets):
        check_aim(scene, caster, spell.name, spell.area, cell)
    elif spell.harm and not targets:
        raise Refusal("dsa.spell_needs_target", spell=spell.name)
    for target in () if cell else (scene[handle] for handle in targets):
        if spell.harm:
            check_target(scene, scene.change(caster, from_afar=True), target)
        if reason := out_of_sight(scene.fight.board, caster, target):
            scene.forbid(reason)
    if caster.casting:
        break_off(scene, caster)
    spell = complete_gear(scene, caster, "spell", spell, "attributes", "cost")
    caster = complete_sheet(scene, caster, spell.pays.lower())
    counter = purse(LAYOUT, caster, spell.pays)
    if spell.cost and (reason := shortfall(LAYOUT, scene[caster.id], counter, spell.price)):
        scene.forbid(reason)
    return Casting(spell.name, targets or (() if cell else (caster.id,)), 0, 0, pay=pay, aim=cell)


def _finish(
    scene: Scene, caster: Fighter, spell: Spell, targets: list[Fighter], casting: Casting
) -> None:
    if (
        spell.cost
        and (reason := shortfall(LAYOUT, caster, purse(LAYOUT, caster, spell.pays), spell.price))
        and spell.time > 1
    ):
        scene.forbid(reason)
    roll, aim = _check(scene, caster, spell, targets, casting.mod), casting.aim
    if aim and spell.against != "none":
        roll = replace(roll, veiled=True, open_name=spell.name)
    if is_hopeless(roll):
        scene.forbid(msg("dsa.hopeless", check=roll.name))
    grade = scene.roll(roll)
    note_casting(scene, caster, spell)
    charge(scene, caster, spell, whole=bool(grade) and not is_critical(grade))
    if aim:
        announce_at(scene, "log.casts_at" if grade else "dsa.miscasts_at", caster, aim, spell.name)
    elif grade:
        announce(scene, "log.casts", caster, targets, spell.name)
    else:
        helps = all(_helps(scene, spell, caster, each) for each in targets)
        announce(scene, "dsa.miscasts", caster, targets, spell.name, "miss", helps=helps)
    if grade:
        scene.then(_take_hold, caster.id, spell, tuple(each.id for each in targets), grade)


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
    caster, kept = scene[caster_id], next_casting(scene.fight, scene[caster_id], spell)
    harm_dice, heal_dice, lasts = (
        at_grade(text or "", grade) for text in (spell.harm, spell.heal, spell.rounds)
    )
    tp = thrown(scene, caster, harm_dice) if harm_dice else ()
    if tp:
        scene.reckon(label("tp"), tp, of=caster)
    healing = amount(scene, caster, label("healing"), heal_dice) if heal_dice else 0
    effect = _effect(scene.system, spell, grade) if spell.effect else unnamed_effect(spell)
    counts_rounds = lasts and (effect or spell.summons)
    rounds = max(1, amount(scene, caster, label("rounds"), lasts)) if counts_rounds else 0
    effect = effect and kept_by(caster, kept, effect._replace(rounds=rounds or effect.rounds))
    if spell.area:
        # Or else the dice would stand under a line that players may not see.
        scene.append_workings()
    if spell.summons:
        summon(scene, caster, spell.summons, kept, rounds)
    for target in (scene[handle] for handle in targets):
        scene.hit(target)
        helps = _helps(scene, spell, caster, target)
        if harm_dice:
            points, kinds = total(tp), spell.kinds
            hurt(scene, "dsa.attack_hits", caster, target, points, kinds, pierces=spell.pierces)
        if heal_dice:
            mend(scene, caster, scene[target.id], healing)
        is_open = effect and not effect.condition.secret
        if not (harm_dice or heal_dice or is_open or spell.summons):
            scene.tell("dsa.takes_hold", caster, target, tone="hit", public=True, helps=helps)
        if effect and not is_spared(scene, target, effect):
            now, target = afflict(scene, target, effect), scene[target.id]
            scene.tell(
                "dsa.effect",
                caster,
                target,
                tone="hit",
                public=bool(is_open),
                helps=helps,
                effect=now,
            )
            scene.system.changed(scene, target)


def _effect(system: Ruleset[Fighter, Rules], spell: Spell, grade: int) -> Effect:
    # A level that grows with the QS stops at the highest there is.
    text = re.sub(r"(?i)\b(level|stufe)=QS\b", f"level={min(grade, limits.LEVELS)}", spell.effect)
    return read_effect(system, at_grade(text, grade))


def _worth(system: Ruleset[Fighter, Rules], spell: Spell) -> int:
    """Above 0 if a spell is good for its target."""
    if spell.harm or spell.heal or not spell.effect:
        return -1 if spell.harm else int(bool(spell.heal))
    return worth(_effect(system, spell, 1).condition)


def curse_of(system: Ruleset[Fighter, Rules], spell: Spell) -> Condition | None:
    """The condition that a spell sets, if that is bad for its target."""
    if not spell.effect:
        return None
    held = _effect(system, spell, 1).condition
    is_bad = worth(held) < 0 or (not worth(held) and held.name in system.conditions())
    return held if is_bad else None


def _for_friends(context: Context) -> bool:
    spells = context.actor.sheet.spells
    return (
        bool(spells)
        and _worth(context.system, _chosen(context.actor, context.args.get("spell", ""))) > 0
    )


def _is_fresh(context: Context) -> bool:
    return context.actor.casting is None


def _is_aimed(context: Context) -> bool:
    return _is_fresh(context) and not (only_summons(context) or "aim" in context.args)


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

    target = Several("target", positional=True, enemy=True, friend=_for_friends, asked=_is_aimed)
    params = (
        spell_param(_is_fresh),
        pay_param(_is_fresh),
        Aim("aim", of="spell", asked=_is_fresh),
        target,
        MOD,
    )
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
