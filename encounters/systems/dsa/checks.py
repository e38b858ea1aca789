"""The dice of DSA: the 1W20 check, and the 3W20 talent check."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar

from msgspec.structs import replace

from encounters.core.dice import W20, Dice, Faces, plain_minus
from encounters.core.mechanics.missing_numbers import complete_gear
from encounters.core.model.events import Term
from encounters.core.questions import Judge, Roll, total
from encounters.core.spelling import find, fitting, pick, spellings
from encounters.core.wording import Msg, Refusal, Text, label, msg, say, title
from encounters.systems.dsa import hampering, values
from encounters.systems.dsa.hampering import COMBAT_VALUES, Subject, hampered
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import ATTRIBUTES, Fighter, Scene, Talent
from encounters.systems.dsa.values import Terms

_SPOKEN = {"success": True, "failure": False}
SELF_CONTROL = "self_control"
# The talents that fights call for. Someone whose sheet lacks one has it with no points.
USUAL_TALENTS = {
    "body_control": "GE/GE/KO",
    "feat_of_strength": "KO/KK/KK",
    "riding": "CH/GE/KK",
    SELF_CONTROL: "MU/MU/KO",
    "perception": "KL/IN/IN",
    "stealth": "MU/IN/GE",
    "intimidation": "MU/IN/CH",
    "willpower": "MU/IN/CH",
    "treat_wounds": "KL/FF/FF",
}
ANYONES = (*ATTRIBUTES, *USUAL_TALENTS)
DEFENCES = {"pa": "parry", "aw": "dodge"}
_UNENCUMBERED = (SELF_CONTROL, "intimidation", "willpower")
_BODILY = {"ff", "ge", "ko", "kk"}


def passes(face: int, needed: int) -> bool:
    return face == 1 or (face != 20 and face <= needed)


class Check(Judge[int], frozen=True):
    needed: int
    # Whether it cannot be tried at 0 or less. An attack can.
    needs_points: bool = False

    def verdict(self, faces: Faces) -> bool:
        return passes(faces[0], self.needed)

    def botched(self, faces: Faces) -> bool:
        return faces == (20,)

    def spoken(self) -> Mapping[str, bool]:
        return _SPOKEN


class _ByDoubles(int):
    """A grade that two 1s or two 20s gave. It equals the plain one, so odds do not branch on it."""


def is_critical(grade: int) -> bool:
    return isinstance(grade, _ByDoubles) and grade > 0


class TalentCheck(Judge[int], frozen=True):
    """Its verdict is the QS or, with no `points_per_qs`, the points left. A failure is 0."""

    by_sum: ClassVar[bool] = False
    attributes: tuple[int, ...]
    points: int
    points_per_qs: int = 0
    best_qs: int = 0

    def verdict(self, faces: Faces) -> int:
        if self.botched(faces):
            return _ByDoubles(0)
        left = self.points - sum(self.over(faces))
        grade = min(self.best_qs, -(-left // self.points_per_qs)) if self.points_per_qs else left
        if faces.count(1) > 1:
            return _ByDoubles(max(1, grade))
        return 0 if left < 0 else max(1, grade)

    def over(self, faces: Faces) -> list[int]:
        return [max(0, face - value) for face, value in zip(faces, self.attributes, strict=True)]

    def botched(self, faces: Faces) -> bool:
        return faces.count(20) > 1

    def result(self, faces: Faces) -> None:
        return None

    def remark(self, verdict: int) -> Text:
        return self.figure(verdict) or label("failure")

    def figure(self, verdict: int) -> Msg | None:
        name = label("qs" if self.points_per_qs else "points_left")
        grade = msg("log.named", name=name, value=int(verdict)) if verdict else None
        if isinstance(verdict, _ByDoubles):
            return msg("dsa.critical_success", grade=grade) if grade else Msg("dsa.botch")
        return grade

    def spoken(self) -> Mapping[str, int]:
        return _SPOKEN


def check(
    kind: str, who: Fighter, name: Text, terms: tuple[Term, ...], against: Fighter | None = None
) -> Roll[int]:
    needed = total(terms)
    return Roll(kind, who, name, W20, Check(needed), terms, needed, against)


def with_means(what: str, gear: Text) -> Text:
    """The name of a roll that is made with, or for, a piece of gear."""
    return msg("log.with", what=label(what), means=gear)


def attributes_of(typed: str) -> list[str]:
    keys = [pick(part.strip(), ATTRIBUTES, "attribute") for part in typed.split("/")]
    if len(keys) != 3:
        raise Refusal("dsa.bad_check", typed=typed)
    return keys


def talent_check(
    rules: Rules,
    kind: str,
    who: Fighter,
    talent: Talent,
    shift: int,
    subject: Subject | None = None,
) -> Roll[int]:
    """`shift` is added, so a negative one is harder."""
    judge = _talent_judge(rules, who, talent, shift, subject)
    shown = "/".join(map(say, judge.attributes))
    name = msg("dsa.talent_check", name=talent.name, attributes=shown, points=judge.points)
    roll = Roll(kind, who, name, Dice(3, 20), judge)
    if who.conditions and judge != _talent_judge(
        rules, who.without_secrets(), talent, shift, subject
    ):
        return replace(roll, veiled=True, open_name=talent.name)
    return roll


def _talent_judge(
    rules: Rules, who: Fighter, talent: Talent, shift: int, subject: Subject | None
) -> TalentCheck:
    keys = attributes_of(talent.attributes)
    subject = subject or _subject(talent, keys)
    be = who.sheet.be if subject == "body" and rules.edition == "5" else 0
    shift += total(hampered(rules, who, subject, be))
    points, steps = talent.points, (rules.spellwork.points_per_qs, rules.spellwork.best_qs)
    if rules.edition == "4.1":
        # The modifier goes on the points, and what they cannot cover on each attribute.
        points, shift, steps = max(0, points + shift), min(0, points + shift), (0, 0)
    attributes = tuple(hampering.attribute(rules, who, key) + shift for key in keys)
    return TalentCheck(attributes, points, *steps)


def _subject(talent: Talent, keys: list[str]) -> Subject:
    """Bodily talents and crafts are told by their attributes, since sheets give no group."""
    usual = find(talent.name, USUAL_TALENTS)
    bodily = usual == "stealth" or sum(key in _BODILY for key in keys) > 1
    return "body" if bodily and usual not in _UNENCUMBERED else "talent"


def is_hopeless(roll: Roll[int]) -> bool:
    """There is no check with an attribute at 0 or less."""
    if isinstance(roll.judge, Check):
        return roll.judge.needs_points and roll.judge.needed <= 0
    return isinstance(roll.judge, TalentCheck) and min(roll.judge.attributes) <= 0


def attempt(scene: Scene, roll: Roll[int]) -> int:
    if is_hopeless(roll):
        scene.reckon(
            msg("dsa.hopeless", check=roll.open_name or roll.name),
            of=scene[roll.who.id] if roll.who else None,
        )
        return 0
    return scene.roll(roll)


def talents_of(who: Fighter, company: Iterable[Fighter] = ()) -> dict[str, Talent]:
    """Those on the sheet and, with no points, the usual ones and those that others there have."""
    talents = {talent.name: talent for talent in who.sheet.talents}
    for key, attributes in USUAL_TALENTS.items():
        own = next((talents[name] for name in talents if find(name, [key])), None)
        if own and own.attributes == Talent(name=own.name).attributes:
            own = talents[own.name] = replace(own, attributes=attributes)
        talents[key] = own or Talent(name=title(label(key)), attributes=attributes)
    for talent in (talent for other in company for talent in other.sheet.talents):
        if not find(talent.name, talents):
            talents[talent.name] = replace(talent, points=0)
    return talents


def _parts(typed: str) -> tuple[str, int]:
    parts = re.fullmatch(r"(.+?)\s*([+-]\s*\d{1,2})?", plain_minus(typed).strip())
    if parts is None:
        raise Refusal("dsa.bad_check", typed=typed)
    return parts[1], int((parts[2] or "0").replace(" ", ""))


def named_check(
    scene: Scene, kind: str, who: Fighter, typed: str, mod: int = 0, divisor: int = 1
) -> tuple[Text, Roll[int]]:
    """A check as the GM writes it: `12`, `at-2`, `GE+1`, `MU/GE/KK:7-2`, or a talent's name."""
    rules, (subject, shift) = scene.rules, _parts(typed)
    shift -= mod
    if spelt := re.fullmatch(r"(\w+/\w+/\w+)(?::(\d{1,2}))?", subject):
        talent = Talent(name=spelt[1].upper(), attributes=spelt[1], points=int(spelt[2] or 0))
        return talent.name, talent_check(rules, kind, who, talent, shift)
    situation = ((label("mod"), shift),)
    if re.fullmatch(r"[0-9]{1,2}", subject):
        key = subject
        terms = (label("check"), int(subject)), *hampered(rules, who, "attribute"), *situation
    else:
        talents = talents_of(who, scene.fight.lineup)
        forms = {form: key for key in talents for form in spellings(key)}
        key = find(subject, [*ATTRIBUTES, *COMBAT_VALUES, *talents]) or ""
        if not key and len({talents[forms[form]] for form in fitting(subject, forms)}) == 1:
            key = forms[fitting(subject, forms)[0]]
        key = key or pick(subject, [*ATTRIBUTES, *COMBAT_VALUES, *talents], "check")
        if key in talents:
            talent = complete_gear(scene, who, "talent", talents[key], "attributes")
            return talent.name, talent_check(rules, kind, who, talent, shift)
        terms = value_terms(rules, who, key, situation, divisor)
    name = label("resist" if kind == "defence" else "check")
    judge = Check(total(terms), needs_points=key not in ("at", "fk"))
    return label(key), replace(check(kind, who, name, terms), judge=judge)


def check_for_anyone(typed: str) -> None:
    """A talent that fights do not usually call for is given by its attributes."""
    subject = _parts(typed)[0]
    if spelt := re.fullmatch(r"(\w+/\w+/\w+)(?::\d{1,2})?", subject):
        attributes_of(spelt[1])
    elif not (re.fullmatch(r"[0-9]{1,2}", subject) or find(subject, [*COMBAT_VALUES, *ANYONES])):
        raise Refusal("dsa.no_common_check", typed=typed, words=tuple(map(label, ANYONES)))


def written_check(scene: Scene, kind: str, who: Fighter, typed: str, mod: int = 0) -> Roll[int]:
    return named_check(scene, kind, who, typed, mod)[1]


def value_terms(
    rules: Rules, who: Fighter, key: str, situation: Terms = (), divisor: int = 1
) -> tuple[Term, ...]:
    """An attack or a defence has the value that it would have in an exchange of blows."""
    if key in ATTRIBUTES:
        own = label(key), hampering.attribute(rules, who, key)
        return own, *hampered(rules, who, "attribute"), *situation
    if key in DEFENCES:
        return values.defence(rules, who, DEFENCES[key], situation, divisor)
    return values.attack(rules, who, values.in_hand(who), situation)


def combat_value(typed: str) -> str | None:
    """The one that a check is on, if it is on any."""
    return find(_parts(typed)[0], COMBAT_VALUES)
