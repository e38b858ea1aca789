"""Dice in German and English notation, and the arithmetic that goes with them."""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache
from math import floor
from random import Random
from typing import NamedTuple

from encounters.core import limits
from encounters.core.wording import Refusal

Faces = tuple[int, ...]

_TERM = r"(?:(\d{0,9})[wd](\d{0,9})|(\d{1,9}))"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")
_MULTIPLE = r"(?i)(?:(\d{1,2})[x×*]?|\b)(?:%s)(?:[x×*](\d{1,2}))?(?![a-ce-vx-z])"
_DASHES = str.maketrans(dict.fromkeys("−–—", "-"))


def plain_minus(text: str) -> str:
    return text.translate(_DASHES)


def round_half_up(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


class Dice(NamedTuple):
    """`2W6+3`. With no dice at all it is a plain number."""

    number: int
    sides: int = 6
    bonus: int = 0

    def __str__(self) -> str:
        if not self.number:
            return str(self.bonus)
        return f"{self.number}W{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def bare(self) -> Dice:
        return Dice(self.number, self.sides)

    def throw(self, rng: Random) -> Faces:
        if self.number == 1:
            return (floor(rng.random() * self.sides) + 1,)
        return tuple([floor(rng.random() * self.sides) + 1 for _ in range(self.number)])


W6 = Dice(1, 6)
W20 = Dice(1, 20)


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    """Read `2W6+3`, `1d6 + 4`, `1W+4`, `12+W6` or `7`."""
    compact = re.sub(r"\s*([+\-wd])\s*", r"\1", plain_minus(text).strip().lower())
    if len(compact) > limits.NAME or not _SUM.fullmatch(compact):
        raise Refusal("error.dice", typed=text[: limits.NAME])
    number, bonus, kinds = 0, 0, set()
    for sign, count, sides, constant in re.findall(rf"([+-]?){_TERM}", compact):
        if constant:
            bonus += int(sign + constant)
        elif sign == "-" or int(count or 1) == 0:
            raise Refusal("error.dice", typed=text)
        else:
            number += int(count or 1)
            kinds.add(int(sides or 6))
    if len(kinds) > 1:
        raise Refusal("error.dice_mixed", typed=text)
    dice = Dice(number, kinds.pop() if kinds else 6, bonus)
    if (
        number > limits.DICE
        or not 2 <= dice.sides <= limits.DIE_SIDES
        or abs(bonus) > limits.NUMBER
    ):
        raise Refusal(
            "error.dice_limit", dice=limits.DICE, sides=limits.DIE_SIDES, bonus=limits.NUMBER
        )
    return dice


@lru_cache(maxsize=1024)
def parse_pool(text: str) -> tuple[Dice, ...]:
    """Damage may mix dice, as in `1W6+1W3+2`. Each kind is a roll, and the last has the bonus."""
    kinds: dict[str, str] = {}
    compact = re.sub(r"\s*([+\-wd])\s*", r"\1", plain_minus(text).strip().lower())
    if len(compact) > limits.NAME or not _SUM.fullmatch(compact):
        raise Refusal("error.dice", typed=text[: limits.NAME])
    for term in re.findall(r"[+-]?[^+-]+", compact):
        die = re.search(r"[wd](\d*)", term)
        sides = str(int(die[1] or 6)) if die else ""
        kinds[sides] = kinds.get(sides, "") + (term if term[0] in "+-" else f"+{term}")
    bonus, rolls = kinds.pop("", ""), list(kinds.values()) or [""]
    return tuple(map(parse_dice, [*rolls[:-1], rolls[-1] + bonus]))


def at_grade(text: str, grade: int) -> str:
    """With a number for each `QS`, `2QS` or `QSx2`. A `COST` that is still there counts as 1."""
    return _multiplied(at_cost(text, 1), "QS", grade)


def at_cost(text: str, cost: int) -> str:
    return _multiplied(text, "COST|KOSTEN", cost)


def _multiplied(text: str, word: str, by: int) -> str:
    def product(found: re.Match[str]) -> str:
        return str(int(found[1] or 1) * int(found[2] or 1) * by)

    return re.sub(_MULTIPLE % word, product, text)


def totals(dice: Dice) -> Counter[int]:
    """In how many ways the dice show each total, the bonus aside."""
    ways = Counter({0: 1})
    for _ in range(dice.number):
        before, ways, window = ways, Counter(), 0
        for total in range(min(before) + 1, max(before) + dice.sides + 1):
            window += before[total - 1] - before[total - 1 - dice.sides]
            ways[total] = window
    return ways
