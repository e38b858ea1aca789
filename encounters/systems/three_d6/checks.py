"""A check outside an attack: 3W6 against a value less the SG, like every roll of the system."""

import re

from encounters.core.dice import plain_minus
from encounters.core.mechanics.conditions import modifiers
from encounters.core.model.events import Term
from encounters.core.questions import Roll, total
from encounters.core.spelling import pick
from encounters.core.system import Result
from encounters.core.wording import Refusal, label, say
from encounters.systems.three_d6.blow import THREE_W6, AttackRoll
from encounters.systems.three_d6.sheet import Fighter, Scene

VALUES = ("stae", "kon", "anw", "manw")


def check(scene: Scene, who: Fighter, what: str, mod: int, *, secret: bool) -> Result:
    parts = re.fullmatch(r"(.+?)\s*([+-]\s*\d{1,2})?", plain_minus(what))
    assert parts is not None
    terms: tuple[Term, ...]
    if re.fullmatch(r"[0-9]{1,2}", parts[1]):
        name, terms = parts[1], ((label("check"), int(parts[1])),)
    else:
        key = pick(parts[1], VALUES, "check")
        name = say(label(key))
        if getattr(who.sheet, key) is None:
            raise Refusal("3w6.no_value", name=who.name, key=label(key))
        terms = ((label(key), getattr(who.sheet, key)), *modifiers(who, key))
    terms += ((label("mod"), int((parts[2] or "0").replace(" ", "")) - mod),)
    needed = total(terms)
    roll = Roll(
        "roll", who, label("check"), THREE_W6, AttackRoll(needed, 0), terms, needed, chore=secret
    )
    return Result(name, min(1, scene.roll(roll)))
