"""Magical attacks: MANW or a Zauberwert against the mind, or against mind and body (8.1.3)."""

from typing import Any

from encounters.core.actions import Action
from encounters.core.mechanics.conditions import modifiers
from encounters.core.model.events import Term
from encounters.core.params import Flag, Pick, Several
from encounters.core.targets import carried, check_target
from encounters.core.wording import Msg, label, msg, title
from encounters.systems.three_d6.blow import Blow, strike
from encounters.systems.three_d6.pools import shares
from encounters.systems.three_d6.sheet import Fighter, Scene, Spell
from encounters.systems.three_d6.situation import PARAMS, Situation, penalties


def cast(
    scene: Scene,
    caster: Fighter,
    target: tuple[int, ...],
    spell: str = "",
    internal: bool = False,
    **announced: Any,
) -> None:
    known = caster.sheet.spells or (Spell(name=title(label("spell"))),)
    chosen = next((each for each in known if each.name == spell), known[0])
    if chosen.max_targets and len(target) > chosen.max_targets:
        scene.forbid(msg("3w6.too_many_targets", spell=chosen.name, most=chosen.max_targets))
    if chosen.zauberwert is None and caster.sheet.manw is None and caster.sheet.spells:
        scene.forbid(msg("3w6.no_magic", name=caster.name))
    blow = _spell_blow(scene, caster, chosen, Situation(**announced), internal=internal)
    for handle in target:
        if chosen.harms:
            check_target(scene, caster, scene[handle])
        scene.then(_reach, caster.id, handle, blow)


def _reach(scene: Scene, caster: int, target: int, blow: Blow) -> None:
    strike(scene, scene[caster], scene[target], blow)


def _spell_blow(
    scene: Scene, caster: Fighter, spell: Spell, situation: Situation, *, internal: bool
) -> Blow:
    sheet = caster.sheet
    value: tuple[Term, ...]
    if spell.zauberwert is None:
        value = (
            (label("manw"), sheet.manw or 0),
            (label("bg"), shares(scene.rules, caster, "bg")[0]),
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
        penalties=tuple(penalties(scene, caster, situation)),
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
        harms=spell.harms,
        effect=spell.effect,
        rounds=spell.rounds,
    )


def _no_magic(fighter: Fighter) -> Msg | None:
    able = fighter.sheet.spells or fighter.sheet.manw is not None
    return None if able else msg("3w6.no_magic", name=fighter.name)


CAST = Action(
    "cast",
    cast,
    (
        Several("target", positional=True, required=True, enemy=True),
        Pick("spell", carried("spell"), key="w"),
        Flag("internal", key="i"),
        *PARAMS,
    ),
    key="z",
    hotkey="z",
    cost=1,
    blocked=_no_magic,
    strikes=True,
)
