"""A spell that takes several actions, and what breaks it off."""

from encounters.core.dice import round_half_up
from encounters.core.mechanics.counters import find_counter, purse, shift_counter
from encounters.core.spells import paid_with
from encounters.core.wording import Text, msg
from encounters.systems.dsa.checks import SELF_CONTROL, attempt, written_check
from encounters.systems.dsa.sheet import LAYOUT, Fighter, Scene, Spell


def spell_under_way(caster: Fighter) -> Spell | None:
    name = caster.casting.spell if caster.casting else None
    spell = next((spell for spell in caster.sheet.spells if spell.name == name), None)
    if spell and caster.casting and spell.cost == "any":
        return paid_with(spell, caster.casting.pay or 1)
    return spell


def price(spell: Spell, *, whole: bool) -> int:
    """A failure costs half, rounded up."""
    return spell.price if whole else (spell.price + 1) // 2


def charge(scene: Scene, caster: Fighter, spell: Spell, *, whole: bool) -> None:
    counter = purse(LAYOUT, caster, spell.pays)
    if spell.cost and find_counter(LAYOUT, caster, counter):
        shift_counter(scene, caster, counter, -price(spell, whole=whole))


def cost_of_defending(caster: Fighter) -> Text:
    if not (spell := spell_under_way(caster)):
        return ""
    cost, counter = price(spell, whole=False), purse(LAYOUT, caster, spell.pays)
    return msg("dsa.would_break_off", spell=spell.name, cost=cost, counter=counter)


def break_off(scene: Scene, caster: Fighter) -> None:
    spell = spell_under_way(scene[caster.id])
    scene.change(caster, casting=None)
    if spell:
        charge(scene, caster, spell, whole=False)
        scene.tell("dsa.breaks_off", scene[caster.id], public=True, spell=spell.name)


def keep_composure(scene: Scene, caster: Fighter, damage: int) -> None:
    harder = max(1, round_half_up(damage, scene.rules.spellwork.concentration_divisor))
    if attempt(scene, written_check(scene, "roll", caster, SELF_CONTROL, harder)):
        scene.tell("dsa.keeps_casting", caster, public=True)
    else:
        break_off(scene, caster)
