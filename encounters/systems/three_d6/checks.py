"""A check outside an attack: 3W6 against a value less the SG, like every roll of the system."""

import re

from encounters.core.dice import plain_minus
from encounters.core.mechanics.conditions import modifiers
from encounters.core.model.events import Term
from encounters.core.model.sheets import Trait
from encounters.core.questions import Roll, total
from encounters.core.spelling import find, pick
from encounters.core.system import Result
from encounters.core.wording import Refusal, label, msg, say
from encounters.systems.three_d6.blow import THREE_W6, AttackRoll
from encounters.systems.three_d6.defence import resistance, use_up
from encounters.systems.three_d6.sheet import Fighter, Scene

VALUES = ("stae", "kon", "anw", "manw")
RESISTANCES = ("krw", "mvew")


def _parts(what: str) -> tuple[str, int]:
    parts = re.fullmatch(r"(.*?)\s*([+-]\s*\d{1,2})?", plain_minus(what))
    assert parts is not None
    return parts[1], int((parts[2] or "0").replace(" ", ""))


def check_for_anyone(what: str) -> None:
    if not re.fullmatch(r"[0-9]{1,2}", subject := _parts(what)[0]):
        among(subject, VALUES[:-1], "hold")


def among(typed: str, words: tuple[str, ...], key: str) -> str:
    if found := find(typed, words):
        return found
    allowed = msg("allowed.one_of", words=tuple(map(label, words)))
    raise Refusal("error.value", key=key, typed=typed, allowed=allowed)


def resists(scene: Scene, bearer: Fighter, target: Fighter, trait: Trait) -> bool:
    """8.4.2: nobody rolls to resist. The trait's bearer rolls against KRW or MVEW."""
    key = among(trait.resist, RESISTANCES, "resist")
    power = bearer.sheet.anw if trait.power is None else trait.power
    guard = ((name, -points) for name, points in resistance(scene.rules, target, key))
    terms = ((label("power"), power), *guard)
    judge = AttackRoll(total(terms), 0)
    works = scene.roll(
        Roll("roll", bearer, trait.name, THREE_W6, judge, terms, judge.needed, target)
    )
    if key == "krw":
        use_up(scene, target, "internal")
    return not works


def check(scene: Scene, who: Fighter, what: str, mod: int, *, secret: bool) -> Result:
    subject, shift = _parts(what)
    terms: tuple[Term, ...]
    if re.fullmatch(r"[0-9]{1,2}", subject):
        name, terms = subject, ((label("check"), int(subject)),)
    else:
        key = pick(subject, VALUES, "check")
        name = say(label(key))
        if getattr(who.sheet, key) is None:
            raise Refusal("3w6.no_value", name=who.name, key=label(key))
        terms = ((label(key), getattr(who.sheet, key)), *modifiers(who, key))
    terms += ((label("mod"), shift - mod),)
    needed = total(terms)
    roll = Roll(
        "roll", who, label("check"), THREE_W6, AttackRoll(needed, 0), terms, needed, chore=secret
    )
    return Result(name, min(1, scene.roll(roll)))
