"""What a rule can ask for, a roll, a choice or a missing number, and what comes back."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from operator import itemgetter
from random import Random
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.dice import Dice, Faces, totals
from encounters.core.model.events import Term
from encounters.core.model.fields import Field
from encounters.core.model.state import Combatant
from encounters.core.wording import Msg, Text

V = TypeVar("V")

# What a player who did the sum may say instead of the dice.
VERDICTS = ("success", "failure", "critical")


# The kind of a roll's second try.
REROLL = "reroll"

_AMOUNT = itemgetter(1)


def total(terms: tuple[Term, ...]) -> int:
    return sum(map(_AMOUNT, terms))


class Judge(Struct, Generic[V], frozen=True, gc=False, cache_hash=True):
    """Turns faces into the verdict that a rule acts on.

    Rules never see the faces, so exact odds branch once per verdict and not once per throw.
    """

    by_sum: ClassVar[bool] = True

    def verdict(self, faces: Faces) -> V:
        raise NotImplementedError

    def result(self, faces: Faces) -> int | None:
        return sum(faces)

    def succeeds(self, verdict: V) -> bool:
        return bool(verdict)

    def remark(self, verdict: V) -> Text:
        """What the log adds to the faces."""
        return ""

    def botched(self, faces: Faces) -> bool:
        return False

    def spoken(self) -> Mapping[str, V]:
        return {}

    def hear(self, answer: "Answer") -> V:
        return self.spoken()[answer.word] if answer.word else self.verdict(answer.faces)


class Total(Judge[int], frozen=True):
    def verdict(self, faces: Faces) -> int:
        return sum(faces)


class Roll(Struct, Generic[V], frozen=True, gc=False):
    # The key under which a command gives these dice.
    kind: str
    who: Combatant | None
    name: Text
    dice: Dice
    judge: Judge[V]
    terms: tuple[Term, ...] = ()
    needed: int | None = None
    # Whose numbers, besides the roller's, are among the terms.
    against: Combatant | None = None
    # Whom it is aimed at, for the question's heading.
    target: Combatant | None = None
    secret: bool = False
    # Whether players see only the faces, whomever it is against.
    veiled: bool = False
    # What players are told instead of `name`, if that holds such a number.
    open_name: Text = ""
    # Bookkeeping, which the program rolls unless told otherwise.
    chore: bool = False
    # Nothing later in the action depends on it, so odds need not branch.
    final: bool = False
    # Whether `terms` are added to the dice, so that a player may give the whole sum instead.
    adds_up: bool = False
    # For a second try: the faces that stay, with 0 for each die that is thrown again.
    keeps: Faces = ()
    # For a second try of one die only: what the first showed, as faces or as a total.
    first: Faces = ()
    # Whether it is no feat of the roller's, and so cannot be bought again.
    binding: bool = False

    def throw(self, rng: Random) -> Faces:
        faces = self.dice.throw(rng)
        if self.keeps:
            return tuple([kept or face for kept, face in zip(self.keeps, faces, strict=True)])
        return faces

    def chance(self) -> float:
        return _chance(self.dice, self.judge)


class Option(Struct, frozen=True):
    value: str
    name: Text
    key: str = ""
    # The roll that this option leads to.
    roll: Roll[Any] | None = None
    blocked: Msg | None = None
    # Another word that picks it, if no earlier option has the same.
    alias: str = ""
    # For one that is switched on in levels: how many, and the group of which only one can be on.
    levels: int = 1
    group: str = ""
    # What choosing it gives up.
    cost: Msg | None = None
    # What a player is offered instead of `name`, if that tells of a foe's values.
    open_name: Text = ""


class Choice(Struct, frozen=True):
    kind: str
    who: Combatant
    name: Text
    options: tuple[Option, ...]
    # What the program takes, and suggests.
    best: Option
    against: Combatant | None = None


def likeliest(options: Sequence[Option]) -> Option:
    """The open option with the best odds, and of equals the first."""
    return max(options, key=lambda o: -1 if o.blocked else o.roll.chance() if o.roll else 0)


class Blank(Struct, frozen=True):
    """A number that an import could not supply, and that is needed now."""

    kind: str
    who: Combatant
    gear: str
    field: Field


Question = Roll[Any] | Choice | Blank


def as_shown(question: Question) -> object:
    """What the GM reads in a question, without the state of those whom it is about."""
    if isinstance(question, Choice):
        return [(o.value, o.blocked, o.cost, o.roll and as_shown(o.roll)) for o in question.options]
    if isinstance(question, Roll):
        return question.kind, question.name, question.dice, question.judge, question.terms
    return question.kind


class Answer(Struct, frozen=True, omit_defaults=True):
    kind: str
    # Every face, or just the total.
    faces: Faces = ()
    word: str = ""
    # Whose question it answered. What a command gives goes to whoever is asked first.
    who: int | None = None
    table: bool = False
    # Whether the number is the dice together with all that is added to them.
    summed: bool = False
    # Whether its owner paid to have it rolled again.
    rejected: bool = False
    # Whether that is ruled out.
    binding: bool = False
    # Whether the GM wants to be asked again, with this as the suggestion.
    reopened: bool = False
    # For one that is given again: whose roll it came after, and which of theirs that was.
    follows: tuple[int, int] | None = None


def placed(answers: Iterable[Answer]) -> Iterator[Answer]:
    """Each tied to its attack, so that of several attacks none gets another's damage."""
    rolled, latest = Counter[int](), None
    for answer in answers:
        if answer.kind == "roll":
            rolled[who := answer.who or 0] += 1
            latest = who, rolled[who]
        yield answer if answer.kind == "roll" else replace(answer, follows=latest)


class Answerer(Protocol):
    """Play, odds and simulation differ only in this."""

    def roll(self, roll: Roll[V]) -> Answer: ...

    def choose(self, choice: Choice) -> str: ...

    def fill(self, blank: Blank) -> str: ...


@lru_cache(maxsize=4096)
def branches(dice: Dice, judge: Judge[V]) -> tuple[tuple[Faces, int], ...]:
    """For each verdict, one throw that gives it and the number of throws that do."""
    throws: Mapping[Faces, int]
    if judge.by_sum:
        throws = {(shown,): ways for shown, ways in totals(dice).items()}
    else:
        throws = dict.fromkeys(product(range(1, dice.sides + 1), repeat=dice.number), 1)
    found: dict[object, tuple[Faces, int]] = {}
    for faces, ways in throws.items():
        verdict = judge.verdict(faces)
        example, before = found.get(verdict, (faces, 0))
        found[verdict] = example, before + ways
    return tuple(found.values())


@lru_cache(maxsize=4096)
def _chance(dice: Dice, judge: Judge[V]) -> float:
    good = sum(
        ways for faces, ways in branches(dice, judge) if judge.succeeds(judge.verdict(faces))
    )
    return good / sum(ways for _, ways in branches(dice, judge))
