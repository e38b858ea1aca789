"""Size, from DSA 5: what is hard to hit, and what is too heavy to fend off."""

from typing import get_args

from encounters.core.wording import Msg, label, msg
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import Fighter, Size, Weapon
from encounters.systems.dsa.values import Terms

# The ways of defending that are no use against a melee blow.
_TOO_HEAVY = {"large": ("parry",), "huge": ("parry", "shield")}


def _counts(rules: Rules, who: Fighter) -> bool:
    return who.sheet.size != "medium" and rules.sizes.count and rules.edition == "5"


def to_hit(rules: Rules, weapon: Weapon, target: Fighter) -> Terms:
    if not _counts(rules, target):
        return ()
    size = target.sheet.size
    if weapon.ranged:
        return ((label(size), rules.sizes.shots[get_args(Size).index(size)]),)
    return ((label(size), rules.sizes.tiny_melee),) if size == "tiny" else ()


def too_heavy(rules: Rules, way: str, attacker: Fighter, weapon: Weapon) -> Msg | None:
    size = attacker.sheet.size
    if way in _TOO_HEAVY.get(size, ()) and _counts(rules, attacker) and not weapon.ranged:
        return msg(f"dsa.too_{size}", name=attacker.name)
    return None
