"""The journal of a fight: every step, undo and redo in the order they happened.

The journal only grows, so a second process or a follower catches up by reading its tail.
"""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from encounters.core.model.events import Event, Fact, Told, after
from encounters.core.model.state import Fight
from encounters.core.questions import Answer

# Keeping every state would cost steps × combatants in memory; replaying a few steps is instant.
_CHECKPOINT = 64
_NOTHING = -1


class Step(Fact, frozen=True, kw_only=True):
    line: str
    events: tuple[Event, ...]
    actor: int | None = None
    answers: tuple[Answer, ...] = ()
    forced: bool = False
    # It stands in for the step before it.
    amends: bool = False

    @property
    def told(self) -> list[Told]:
        return [event for event in self.events if isinstance(event, Told)]


class Undo(Fact, frozen=True):
    pass


class Redo(Fact, frozen=True):
    pass


JournalEntry = Step | Undo | Redo


class Turnover(NamedTuple):
    """What an entry took out of the fight and what it put in."""

    withdrawn: Step | None
    applied: Step | None


class _Node(NamedTuple):
    step: Step
    # Where undo leads, and which state the step builds on. They differ for an amendment.
    previous: int
    base: int
    depth: int


class History:
    def __init__(self) -> None:
        self.journal: list[JournalEntry] = []
        self._nodes: list[_Node] = []
        self._head = _NOTHING
        self._undone: list[int] = []
        self._checkpoints: dict[int, Fight] = {_NOTHING: Fight()}
        self._latest = (_NOTHING, self._checkpoints[_NOTHING])

    def fork(self) -> History:
        """A copy to try things on."""
        twin = copy(self)
        vars(twin).update({name: copy(part) for name, part in vars(self).items()})
        return twin

    @property
    def size(self) -> int:
        return len(self._nodes)

    @property
    def fight(self) -> Fight:
        self._latest = self._head, self._state(self._head)
        return self._latest[1]

    @property
    def last(self) -> Step | None:
        return None if self._head == _NOTHING else self._nodes[self._head].step

    @property
    def before_last(self) -> Fight:
        return self._state(self._nodes[self._head].base)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def backwards(self) -> Iterator[Step]:
        """The steps that count, the newest first."""
        index = self._head
        while index != _NOTHING:
            yield self._nodes[index].step
            index = self._nodes[index].base

    def steps(self) -> list[Step]:
        return list(self.backwards())[::-1]

    def since(self, other: History) -> list[Turnover]:
        """The way here from a history that this one does not continue."""
        old, new, shared = other.steps(), self.steps(), 0
        while shared < min(len(old), len(new)) and old[shared] == new[shared]:
            shared += 1
        withdrawn = [Turnover(step, None) for step in reversed(old[shared:])]
        return withdrawn + [Turnover(None, step) for step in new[shared:]]

    def add(self, entry: JournalEntry) -> Turnover:
        before = self.last
        if isinstance(entry, Undo):
            assert before is not None
            self._undone.append(self._head)
            self._head = self._nodes[self._head].previous
            turnover = Turnover(before, self.last if before.amends else None)
        else:
            self._head = self._undone.pop() if isinstance(entry, Redo) else self._grow(entry)
            step = self._nodes[self._head].step
            turnover = Turnover(before if step.amends else None, step)
        self.journal.append(entry)
        return turnover

    def _grow(self, step: Step) -> int:
        base = self._nodes[self._head].base if step.amends else self._head
        depth = 1 if base == _NOTHING else self._nodes[base].depth + 1
        self._nodes.append(_Node(step, self._head, base, depth))
        self._undone.clear()
        return len(self._nodes) - 1

    def _state(self, index: int) -> Fight:
        pending = []
        while index != self._latest[0] and index not in self._checkpoints:
            pending.append(index)
            index = self._nodes[index].base
        fight = self._checkpoints.get(index, self._latest[1])
        events: list[Event] = []
        for index in reversed(pending):
            events += self._nodes[index].step.events
            if self._nodes[index].depth % _CHECKPOINT == 0:
                fight = self._checkpoints[index] = after(fight, events)
                events = []
        return after(fight, events) if events else fight
