"""Questions of "what if": commands that are not saved, and one of them with several values."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from encounters.core import limits
from encounters.core.model.state import Fight
from encounters.core.spelling import clean
from encounters.core.system import System
from encounters.core.wording import Msg, Refusal, msg
from encounters.odds import Odds, odds_for_each
from encounters.table.encounter import Encounter
from encounters.table.supposing import Supposed

_BRACES = re.compile(r"([^{}]*)\{ ?([^{} ][^{}]*)\}([^{}]*)")
_RANGE = re.compile(r"(-?[0-9]{1,9}) *(?:\.\.\.?|…) *(-?[0-9]{1,9})(?: *\.\. *([1-9][0-9]{0,8}))?")


class Alternative(NamedTuple):
    value: str
    line: str


class Case(NamedTuple):
    """One row of a table."""

    value: str
    supposed: Supposed
    # What had to be done besides the GM's commands.
    assumed: tuple[Msg, ...] = ()

    @property
    def system(self) -> System:
        return self.supposed.language.system

    @property
    def fight(self) -> Fight:
        return self.supposed.fight

    def blamed(self, refusal: Refusal) -> Refusal:
        where = msg("error.with_value", value=self.value)
        return Refusal("error.at", where=where, why=refusal.reason) if self.value else refusal


def has_braces(line: str) -> bool:
    return "{" in line or "}" in line


def alternatives(line: str, most: int = limits.CASES) -> list[Alternative]:
    """The line once for each value of its `{10..16}`, `{10..16..2}`, `{a,b}` or `{1,2;3,4}`."""
    if len(line) > limits.LINE:
        raise Refusal("error.long_line", most=limits.LINE)
    if not (parts := _BRACES.fullmatch(clean(line))):
        raise Refusal("error.braces", line=clean(line))
    before, inside, after = parts.groups()
    values: Sequence[object]
    if span := _RANGE.fullmatch(inside.strip()):
        first, last, step = (int(number or 1) for number in span.groups())
        values = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    else:
        values = [value.strip() for value in inside.split(";" if ";" in inside else ",")]
    if len(values) > most:
        raise Refusal("error.too_many_values", count=len(values), most=most)
    return [Alternative(str(value), f"{before}{value}{after}".strip()) for value in values]


def cases(encounter: Encounter, given: Sequence[str], vary: str | None, seed: int) -> list[Case]:
    """Dice that the commands need fall alike in each."""
    varied = [Alternative("", "")] if vary is None else alternatives(vary)
    return [
        _case(encounter, value, [each for each in (*given, line) if each.strip()], seed)
        for value, line in varied
    ]


def _case(encounter: Encounter, value: str, typed: Sequence[str], seed: int) -> Case:
    lines = [(msg("error.quoted", text=clean(line)[:200]), line) for line in typed]
    supposed = encounter.supposing(lines, seed)
    fight, known = supposed.fight, len(encounter.fight.roster)
    # No command can follow the one that is varied, and off the map they would reach everyone.
    new = [f"#{c.id}" for c in fight.lineup if c.id > known and not (c.position or c.arrives)]
    if not (fight.board and new):
        return Case(value, supposed)
    lined_up = msg("assumed.lined_up")
    batches = (new[first : first + 500] for first in range(0, len(new), 500))
    lines += [(lined_up, " ".join(["deploy", *each])) for each in batches]
    return Case(value, encounter.supposing(lines, seed), (lined_up,))


def columns(command: str) -> list[Alternative]:
    if has_braces(command):
        return alternatives(command, limits.COLUMNS)
    return [Alternative("", command)]


def odds_in(case: Case, line: str, cancelled: Callable[[], bool] = lambda: False) -> list[Odds]:
    """For each target of that command."""
    try:
        language, command, fight = case.supposed.staged(line)
        plan = language.plan(command, fight)
        return odds_for_each(
            language.system, fight, plan, command.answers, force=command.force, cancelled=cancelled
        )
    except Refusal as refusal:
        raise case.blamed(refusal) from None
