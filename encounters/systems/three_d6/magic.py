"""Spells: MANW or a Zauberwert against the mind, or against mind and body (8.1.3)."""

from typing import Any

from encounters.core.actions import Action
from encounters.core.areas import Aim, aimed_at, check_aim, in_focus, inside
from encounters.core.dice import at_grade
from encounters.core.effects import read_effect, worth
from encounters.core.map.board import Cell
from encounters.core.mechanics import counters
from encounters.core.mechanics.conditions import modifiers
from encounters.core.mechanics.cooldowns import check_ready
from encounters.core.mechanics.sight import out_of_sight
from encounters.core.model.events import Term
from encounters.core.params import Flag, Several
from encounters.core.play.scene import Ruleset
from encounters.core.spells import (
    announce,
    announce_at,
    note_casting,
    only_summons,
    paid_with,
    pay_param,
    spell_param,
)
from encounters.core.sustaining import next_casting
from encounters.core.targets import check_target
from encounters.core.wording import Msg, Refusal, label, msg, title
from encounters.systems.three_d6.blow import Blow, strike, strike_all
from encounters.systems.three_d6.pools import draw_on
from encounters.systems.three_d6.rules import Rules
from encounters.systems.three_d6.sheet import LAYOUT, Context, Fighter, Scene, Spell
from encounters.systems.three_d6.situation import (
    PARAMS,
    Situation,
    board_that_counts,
    check_ad_hoc,
    penalties,
)


def cast(
    scene: Scene,
    caster: Fighter,
    target: tuple[int, ...] = (),
    spell: str = "",
    internal: bool = False,
    once: bool = False,
    pay: int = 0,
    aim: tuple[Cell, ...] = (),
    **announced: Any,
) -> None:
    chosen = paid_with(_chosen(caster, spell), pay)
    if cell := aimed_at(scene.fight, caster, chosen.area, aim, target):
        check_aim(scene, caster, chosen.name, chosen.area, cell)
    elif not (target or chosen.summons):
        raise Refusal("3w6.spell_needs_target", spell=chosen.name)
    target = target or (caster.id,)
    check_ready(scene, caster, chosen)
    if chosen.max_targets and len(target) > chosen.max_targets:
        scene.forbid(msg("3w6.too_many_targets", spell=chosen.name, most=chosen.max_targets))
    if chosen.zauberwert is None and caster.sheet.manw is None and caster.sheet.spells:
        scene.forbid(msg("3w6.no_magic", name=caster.name))
    blow = _spell_blow(scene, caster, chosen, Situation(**announced), internal=internal)
    targets = [scene[handle] for handle in target]
    for each in () if cell else targets:
        if chosen.wounds:
            check_target(scene, caster, each)
        if reason := out_of_sight(board_that_counts(scene), caster, each):
            scene.forbid(reason)
    if chosen.cost:
        counters.pay(scene, caster, counters.purse(LAYOUT, caster, chosen.pays), chosen.price)
    note_casting(scene, caster, chosen)
    if cell and chosen.area:
        announce_at(scene, "log.casts_at", caster, cell, chosen.name)
        caught = in_focus(scene, inside(scene.fight, caster, chosen.area, cell))
        strike_all(scene, scene[caster.id], caught, blow, veiled=True)
        return
    announce(scene, "log.casts", caster, targets, chosen.name)
    if (once or chosen.area) and len(targets) > 1:
        strike_all(scene, scene[caster.id], targets, blow)
    else:
        for handle in target:
            scene.then(_reach, caster.id, handle, blow)


def _chosen(caster: Fighter, name: str) -> Spell:
    known = caster.sheet.spells or (Spell(name=title(label("spell"))),)
    return next((each for each in known if each.name == name), known[0])


def _worth(system: Ruleset[Fighter, Rules], spell: Spell) -> int:
    """Above 0 if a spell is good for its target, below 0 if it is bad, and 0 if nothing says."""
    if spell.wounds or spell.heal or not spell.effect:
        return -1 if spell.wounds else int(bool(spell.heal))
    return worth(read_effect(system, at_grade(spell.effect, 1)).condition, bad=("own_sg",))


def _for_friends(context: Context) -> bool:
    return _worth(context.system, _chosen(context.actor, context.args.get("spell", ""))) > 0


def _is_aimed(context: Context) -> bool:
    return not (only_summons(context) or "aim" in context.args)


def _reach(scene: Scene, caster: int, target: int, blow: Blow) -> None:
    strike(scene, scene[caster], scene[target], blow)


def _spell_blow(
    scene: Scene, caster: Fighter, spell: Spell, situation: Situation, *, internal: bool
) -> Blow:
    check_ad_hoc(scene, situation)
    sheet = caster.sheet
    value: tuple[Term, ...]
    if spell.zauberwert is None:
        value = (
            (label("manw"), sheet.manw or 0),
            (label("bg"), draw_on(scene, caster, "bg")),
        )
    else:
        value = ((label("zauberwert"), spell.zauberwert),)
    return Blow(
        name=spell.name,
        reach="internal" if internal or spell.internal else "mental",
        value=(
            *value,
            (label("spell"), spell.bonus),
            (label("fokus"), sheet.fokus),
            (label("situation"), situation.bonus),
            *modifiers(caster, "manw"),
        ),
        penalties=tuple(penalties(scene.rules, caster, situation)),
        rd=(
            (label("spell"), spell.rd),
            (label("magie_mod"), sheet.magie_mod),
            (label("rd_bonus"), situation.pierce),
            *modifiers(caster, "rd"),
        ),
        damage=(
            (label("sb"), spell.sb),
            (label("extra"), situation.extra),
            *modifiers(caster, "sb"),
        ),
        lethal=situation.kills(spell.lethal),
        ignores_defence=spell.ignores_defence,
        harms=spell.wounds,
        heal=at_grade(spell.heal or "", 1),
        kinds=spell.kinds,
        spell=spell,
        kept=next_casting(scene.fight, caster, spell),
        welcome=_worth(scene.system, spell) >= 0,
        effect=at_grade(spell.effect, 1),
        rounds=spell.rounds,
    )


def _no_magic(fighter: Fighter) -> Msg | None:
    able = fighter.sheet.spells or fighter.sheet.manw is not None
    return None if able else msg("3w6.no_magic", name=fighter.name)


CAST = Action(
    "cast",
    cast,
    (
        spell_param(),
        pay_param(),
        Aim("aim", of="spell"),
        Several("target", positional=True, enemy=True, friend=_for_friends, asked=_is_aimed),
        Flag("once", key="e", preset="yes"),
        Flag("internal", key="i"),
        *PARAMS,
    ),
    key="z",
    hotkey="z",
    cost=1,
    blocked=_no_magic,
    strikes=True,
    anytime=True,
)
