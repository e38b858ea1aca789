"""Damage: its dice, and what armour and the target's nature leave of it."""

from msgspec.structs import replace

from encounters.core.dice import parse_pool
from encounters.core.health import harm
from encounters.core.mechanics.missing_numbers import complete_gear
from encounters.core.mechanics.resistances import (
    after_armour,
    before_armour,
    tell_how_it_took,
    why_unharmed,
)
from encounters.core.model.events import Manner
from encounters.core.model.vocabulary import Kinds
from encounters.core.questions import Roll, Total, total
from encounters.core.wording import label, msg
from encounters.systems.dsa import values
from encounters.systems.dsa.quality import wear
from encounters.systems.dsa.sheet import LEP, Fighter, Scene
from encounters.systems.dsa.values import Terms


def thrown(
    scene: Scene,
    who: Fighter,
    notation: str,
    added: Terms = (),
    *,
    final: bool = False,
    target: Fighter | None = None,
    binding: bool = False,
) -> Terms:
    """Roll damage such as 1W6+2."""
    *others, dice = parse_pool(notation)
    if not dice.number:
        return (label("tp"), dice.bonus), *added
    name = label("damage")
    earlier: Terms = ()
    for each in others:
        earlier += (
            (
                "",
                scene.roll(
                    Roll("damage", who, name, each, Total(), target=target, binding=binding)
                ),
            ),
        )
    added = (*earlier, ("", dice.bonus), *added)
    roll = Roll("damage", who, name, dice, Total(), added, target=target, final=final, adds_up=True)
    return ("", scene.roll(replace(roll, binding=True) if binding else roll)), *added


def hurt(
    scene: Scene,
    sentence: str,
    attacker: Fighter,
    target: Fighter,
    tp: int,
    kinds: Kinds,
    past_armour: Terms = (),
    *,
    final: bool = True,
    pierces: bool = False,
    means: str = "",
    manner: Manner | None = None,
) -> None:
    """Take the armour off the TP, and the rest off the target's LeP."""
    worn = () if pierces else scene[target.id].sheet.worn_armour
    armour = [complete_gear(scene, target, "armour", piece, "rs") for piece in worn]
    target = scene[target.id]
    rs = 0 if pierces else values.rs(target)
    felt = before_armour(scene, target, kinds, tp)
    terms = _less_armour(felt, rs, past_armour)
    scene.reckon(label("damage"), terms, floor=0)
    points = after_armour(scene, target, kinds, total(terms))
    if points > 0:
        harm(scene, sentence, attacker, target, LEP, points, kinds, means=means, manner=manner)
        if target.conditions:
            tell_how_it_took(scene, target, points, total(_less_armour(tp, rs, past_armour)))
    else:
        stopped = why_unharmed(target, kinds)
        scene.absorbed(target, stopped or msg("dsa.soaks", rs=rs))
        key = "log.no_effect" if stopped and total(terms) > 0 else "dsa.absorbed"
        scene.tell(key, attacker, target, tone="glance", means=means, manner=manner, public=True)

    # Waffenqualität: armour may wear after its wearer has taken damage.
    if points > 0 or scene.rules.quality.armour_wears == "every_hit":
        for piece in armour:
            wear(scene, target, "armour", piece, final=final)


def _less_armour(tp: int, rs: int, past_armour: Terms) -> Terms:
    """What counts after the armour is not eaten by RS that the TP left over."""
    stopped = min(tp, rs) if total(past_armour) else rs
    return (label("tp"), tp), (label("rs"), -stopped), *past_armour
