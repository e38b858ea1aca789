"""The journal of a fight: every step, correction, undo and redo in the order they happened.

The journal only grows, so a second process or a follower catches up by reading its tail.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import islice
from typing import Any, Literal, NamedTuple, Self

from msgspec import Struct, field

from encounters.core.model.events import Event, Fact, Told, after
from encounters.core.model.state import Fight
from encounters.core.play.scene import OutsideWrite
from encounters.core.questions import Answer, placed
from encounters.core.wording import Refusal

# Keeping every state would cost steps × combatants in memory; replaying a few steps is instant.
_CHECKPOINT = 64
_NOTHING = -1


class Step(Fact, frozen=True, kw_only=True):
    line: str
    events: tuple[Event, ...]
    actor: int | None = None
    answers: tuple[Answer, ...] = ()
    # Dice that it was given and did not need. A correction may find a use for them.
    spare: tuple[Answer, ...] = ()
    forced: bool = False
    # Whether the GM has corrected it, and whether players could tell.
    corrected: Literal["", "secretly", "openly"] = ""
    # In version 1, a corrected step stood in for the step before it.
    amends: bool = False
    # All that it read from outside the fight, and what it stored there.
    read: dict[str, Any] = field(default_factory=dict)
    writes: tuple[OutsideWrite, ...] = ()
    # The number of the house rules that it was played under. Versions 1 and 2 kept none.
    rules: int = 0

    @property
    def dice(self) -> tuple[Answer, ...]:
        """All its answers, to play it again with."""
        return *placed(self.answers), *self.spare

    @property
    def told(self) -> list[Told]:
        return [event for event in self.events if isinstance(event, Told)]


class Undo(Fact, frozen=True):
    pass


class Redo(Fact, frozen=True):
    pass


class Correction(Fact, frozen=True):
    """The steps from number `first` on, as they now stand. A number is that step as it stood."""

    first: int
    steps: tuple[Step | int, ...]


JournalEntry = Step | Correction | Undo | Redo


class Revision(NamedTuple):
    """The end of the story, from where it differs, before and after a correction."""

    old: Sequence[Step]
    new: Sequence[Step]


class HistoryChange(Struct, frozen=True, gc=False):
    """What an entry took out of the fight and what it put in."""

    withdrawn: Step | None
    applied: Step | None
    # The number of that step, or of the first that was revised.
    number: int = 0
    revision: Revision | None = None

    @property
    def steps(self) -> Revision:
        """All that it took out and put in, whichever kind of change it is."""
        return self.revision or Revision(
            *([s] if s else [] for s in (self.withdrawn, self.applied))
        )


class _Node(Struct, frozen=True, gc=False):
    # None marks the end of a correction, which undo takes back as a whole.
    step: Step | None
    # Where undo leads, and which state the step builds on. They differ for a correction.
    previous: int
    base: int
    depth: int


class History:
    def __init__(self) -> None:
        self.journal: list[JournalEntry] = []
        # Each state of the house rules that a step was played under, in plain data.
        self.house_rules: list[dict[str, Any]] = []
        self._nodes: list[_Node] = []
        self._head = _NOTHING
        # How many steps and corrections there are, undone ones included.
        self.size = 0
        self._undone: list[int] = []
        self._checkpoints: dict[int, Fight] = {_NOTHING: Fight()}
        self._latest = (_NOTHING, self._checkpoints[_NOTHING])

    def fork(self) -> Self:
        """A copy to try things on."""
        twin = copy(self)
        vars(twin).update({name: copy(part) for name, part in vars(self).items()})
        return twin

    def up_to(self, entries: int) -> Self:
        """As it was when the journal had that many."""
        earlier = type(self)()
        for entry in self.journal[:entries]:
            earlier.add(entry)
        return earlier

    def without_last(self, steps: int) -> Self:
        """A copy to read, in which that many steps have yet to happen."""
        earlier = copy(self)
        earlier._head = self._ancestor(self._head, self.length - steps)
        return earlier

    def extends(self, other: Self) -> bool:
        """Whether steps have only been added since, so that the others keep their numbers."""
        known = len(other.journal)
        continues = self.journal[:known][-1:] == other.journal[-1:]
        return continues and all(isinstance(each, Step) for each in self.journal[known:])

    def number_of(self, house_rules: dict[str, Any]) -> int:
        if house_rules not in self.house_rules:
            self.house_rules.append(house_rules)
        return self.house_rules.index(house_rules) + 1

    @property
    def length(self) -> int:
        """How many steps stand, which is the number of the last."""
        return self._depth(self._head)

    @property
    def fight(self) -> Fight:
        if self._latest[0] != self._head:
            self._latest = self._head, self._state(self._head)
        return self._latest[1]

    @property
    def last(self) -> Step | None:
        return next(self.backwards(), None)

    def step(self, number: int) -> Step:
        if not 1 <= number <= self.length:
            raise Refusal("error.no_step", number=number, most=self.length)
        return next(islice(self.backwards(), self.length - number, None))

    def before(self, number: int) -> Fight:
        """The fight as that step found it."""
        return self._state(self._ancestor(self._head, number - 1))

    @property
    def can_undo(self) -> bool:
        return self._head != _NOTHING

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def backwards(self) -> Iterator[Step]:
        """The steps that count, the newest first."""
        return self._from(self._head)

    def _from(self, index: int) -> Iterator[Step]:
        while index != _NOTHING:
            node = self._nodes[index]
            if node.step:
                yield node.step
            index = node.base

    def steps(self, first: int = 1) -> list[Step]:
        return self._tail(self._head, first)

    def _tail(self, index: int, first: int) -> list[Step]:
        return list(islice(self._from(index), self._depth(index) - first + 1))[::-1]

    def since(self, other: Self) -> list[HistoryChange]:
        """The way here from a history that this one does not continue."""
        old, new, shared = other.steps(), self.steps(), 0
        while shared < min(len(old), len(new)) and old[shared] == new[shared]:
            shared += 1
        withdrawn = [HistoryChange(old[n], None, n + 1) for n in reversed(range(shared, len(old)))]
        return withdrawn + [HistoryChange(None, new[n], n + 1) for n in range(shared, len(new))]

    def add(self, entry: JournalEntry) -> HistoryChange:
        old = self._head
        if isinstance(entry, Undo):
            assert self.can_undo
            self._undone.append(old)
            self._head = self._nodes[old].previous
        elif isinstance(entry, Redo):
            self._head = self._undone.pop()
        else:
            self._head = self._revise(entry) if isinstance(entry, Correction) else self._grow(entry)
            self._undone.clear()
            self.size += 1
        self.journal.append(entry)
        return self._change(old, self._head)

    def _change(self, old: int, new: int) -> HistoryChange:
        if new != _NOTHING and (node := self._nodes[new]).base == old and node.step:
            return HistoryChange(None, node.step, node.depth)
        if old != _NOTHING and (node := self._nodes[old]).base == new and node.step:
            return HistoryChange(node.step, None, node.depth)
        # A node is younger than its base, so the larger of two cannot be where they meet.
        one, other = old, new
        while one != other:
            one, other = self._nodes[max(one, other)].base, min(one, other)
        first = self._depth(one) + 1
        return HistoryChange(
            None, None, first, Revision(self._tail(old, first), self._tail(new, first))
        )

    def _grow(self, step: Step) -> int:
        base = self._nodes[self._head].base if step.amends else self._head
        return self._node(step, base)

    def _revise(self, correction: Correction) -> int:
        first = correction.first
        assert 1 <= first <= self.length
        old, base = dict(enumerate(self.steps(first), first)), self._ancestor(self._head, first - 1)
        for step in correction.steps:
            base = self._node(old[step] if isinstance(step, int) else step, base)
        return self._node(None, base)

    def _node(self, step: Step | None, base: int) -> int:
        self._nodes.append(_Node(step, self._head, base, self._depth(base) + bool(step)))
        return len(self._nodes) - 1

    def _depth(self, index: int) -> int:
        return 0 if index == _NOTHING else self._nodes[index].depth

    def _ancestor(self, index: int, depth: int) -> int:
        while self._depth(index) > depth:
            index = self._nodes[index].base
        return index

    def _state(self, index: int) -> Fight:
        pending = []
        while index != self._latest[0] and index not in self._checkpoints:
            pending.append(index)
            index = self._nodes[index].base
        fight = self._checkpoints.get(index, self._latest[1])
        events: list[Event] = []
        for index in reversed(pending):
            node = self._nodes[index]
            events += node.step.events if node.step else ()
            if node.depth % _CHECKPOINT == 0:
                fight = self._checkpoints[index] = after(fight, events)
                events = []
        return after(fight, events) if events else fight
