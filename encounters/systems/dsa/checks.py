"""The dice of DSA: the 1W20 check, and the 3W20 talent check."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar

from encounters.core.dice import W20, Dice, Faces, plain_minus
from encounters.core.model.events import Term
from encounters.core.questions import Judge, Roll, total
from encounters.core.spelling import pick
from encounters.core.wording import Refusal, Text, label, msg
from encounters.systems.dsa import values
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import ATTRIBUTES, Fighter, Talent

_COMBAT_VALUES = ("at", "fk", "pa", "aw")
_SPOKEN = {"success": True, "failure": False}


def passes(face: int, needed: int) -> bool:
    return face == 1 or (face != 20 and face <= needed)


class Check(Judge[bool], frozen=True):
    needed: int

    def verdict(self, faces: Faces) -> bool:
        return passes(faces[0], self.needed)

    def spoken(self) -> Mapping[str, bool]:
        return _SPOKEN


class TalentCheck(Judge[bool], frozen=True):
    by_sum: ClassVar[bool] = False

    attributes: tuple[int, ...]
    points: int

    def verdict(self, faces: Faces) -> bool:
        if faces.count(1) > 1 or faces.count(20) > 1:
            return faces.count(1) > 1
        over = (max(0, face - value) for face, value in zip(faces, self.attributes, strict=True))
        return sum(over) <= self.points

    def result(self, faces: Faces) -> None:
        return None

    def remark(self, verdict: bool) -> Text:
        return label("success" if verdict else "failure")

    def spoken(self) -> Mapping[str, bool]:
        return _SPOKEN


def check(
    kind: str, who: Fighter, name: Text, terms: tuple[Term, ...], against: Fighter | None = None
) -> Roll[bool]:
    needed = total(terms)
    return Roll(kind, who, name, W20, Check(needed), terms, needed, against)


@lru_cache(maxsize=1024)
def with_means(what: str, gear: str) -> Text:
    """The name of a roll that is made with, or for, a piece of gear."""
    return msg("log.with", what=label(what), means=gear)


def talent_check(rules: Rules, kind: str, who: Fighter, talent: Talent, shift: int) -> Roll[bool]:
    """`shift` is added, so a negative one is harder."""
    keys = [pick(part, ATTRIBUTES, "attribute") for part in talent.attributes.split("/")]
    if len(keys) != 3:
        raise Refusal("dsa.bad_check", typed=talent.attributes)
    shift += total(values.hampered(rules, who))
    points = talent.points
    if rules.edition == "4.1":
        # The modifier goes on the points, and what they cannot cover on each attribute.
        points, shift = max(0, points + shift), min(0, points + shift)
    attributes = tuple(who.sheet.attribute(key) + shift for key in keys)
    shown = "/".join(map(str, attributes))
    name = msg("dsa.talent_check", name=talent.name, attributes=shown, points=points)
    return Roll(kind, who, name, Dice(3, 20), TalentCheck(attributes, points))


def _parts(typed: str) -> tuple[str, int]:
    parts = re.fullmatch(r"(.+?)\s*([+-]\s*\d{1,2})?", plain_minus(typed).strip())
    if parts is None:
        raise Refusal("dsa.bad_check", typed=typed)
    return parts[1], int((parts[2] or "0").replace(" ", ""))


def written_check(rules: Rules, kind: str, who: Fighter, typed: str, mod: int = 0) -> Roll[bool]:
    """A check as the GM writes it: `12`, `at-2`, `GE+1`, `MU/GE/KK:7-2`, or a talent's name."""
    subject, shift = _parts(typed)
    shift -= mod
    talents = {talent.name: talent for talent in who.sheet.talents}
    if spelt := re.fullmatch(r"(\w+/\w+/\w+)(?::(\d{1,2}))?", subject):
        talent = Talent(name=spelt[1].upper(), attributes=spelt[1], points=int(spelt[2] or 0))
        return talent_check(rules, kind, who, talent, shift)
    if re.fullmatch(r"[0-9]{1,2}", subject):
        terms = ((label("check"), int(subject)), *values.hampered(rules, who))
    else:
        key = pick(subject, [*ATTRIBUTES, *_COMBAT_VALUES, *talents], "check")
        if key in talents:
            return talent_check(rules, kind, who, talents[key], shift)
        terms = value_terms(rules, who, key)
    name = label("resist" if kind == "defence" else "check")
    return check(kind, who, name, (*terms, (label("mod"), shift)))


def value_terms(rules: Rules, who: Fighter, key: str) -> tuple[Term, ...]:
    if key in ATTRIBUTES:
        return (label(key), who.sheet.attribute(key)), *values.hampered(rules, who)
    if key == "aw":
        return values.dodge(rules, who)
    if key == "pa":
        return values.parry(rules, who, values.in_hand(who))
    return values.attack(rules, who, values.in_hand(who))
