"""Changing an earlier step, and playing the later ones again on top of it.

A later step is tried twice under today's rules, on the fight as it was and as it now is. If both
come out the same, the correction does not touch it, and it keeps the result that it has stored.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from encounters.commands.language import Command, Language
from encounters.core.model.events import Changed, Event, Joined, Left, Told, after
from encounters.core.model.sides import SIDES
from encounters.core.model.state import Fight
from encounters.core.params import Context, Several, Someone
from encounters.core.play.history import Correction, History, Step
from encounters.core.play.scene import Forbidden, OutsideWrite
from encounters.core.questions import Answer
from encounters.core.spelling import find
from encounters.core.wording import Msg, Refusal, msg, say
from encounters.log.entries import gist
from encounters.log.players import player_entries
from encounters.table.rehearsal import Asks, Stopped, Throw, rehearse


class Dropped(NamedTuple):
    number: int
    step: Step
    why: Msg


class CorrectionPreview(Struct, frozen=True):
    """A correction that has been worked out and not yet saved."""

    # With every die that it took, so that submitting it gives just this result.
    command: Command
    entry: Correction
    before: Fight
    after: Fight
    # The handle that each combatant of `before` has in `after`.
    handles: Mapping[int, int]
    dropped: Sequence[Dropped]
    writes: list[OutsideWrite]


def preview_correction(
    language: Language, history: History, command: Command, throw: Throw, asks: Asks
) -> CorrectionPreview:
    first, *later = history.steps(command.step) or [history.step(command.step)]
    replay = _Replay(language, history.before(command.step), command, throw, asks)
    writes = replay.replace(first)
    for number, step in enumerate(later, command.step + 1):
        replay.follow(number, step)
    entry = _noting(history, Correction(command.step, tuple(replay.steps)), replay.dropped)
    return CorrectionPreview(
        replay.command, entry, history.fight, replay.new, replay.handles, replay.dropped, writes
    )


class _Replay:
    """Walks the old story and the new one side by side."""

    def __init__(
        self, language: Language, start: Fight, command: Command, throw: Throw, asks: Asks
    ) -> None:
        self._language, self._throw, self._asks = language, throw, asks
        self.command = command
        self.old = self.new = start
        self.handles = {handle: handle for handle in range(1, len(start.roster) + 1)}
        self.steps: list[Step | int] = []
        self.dropped: list[Dropped] = []

    def replace(self, step: Step) -> list[OutsideWrite]:
        if self.command.verb not in self._language.actions:
            self._advance(step, None)
            return []
        new, _, writes = rehearse(self._language, self.new, self.command, self._throw, self._asks)
        self.command = self.command._replace(answers=new.dice)
        self._advance(step, replace(new, corrected=_mark(step, new)))
        return [] if new.line == step.line else writes

    def follow(self, number: int, step: Step) -> None:
        try:
            new = step if self.old == self.new else self._again(number, step)
        except Refusal as refusal:
            why = refusal.rule if isinstance(refusal, Forbidden) else refusal.reason
            if not self.command.drops:
                raise Refusal(
                    "error.later_step", number=number, what=gist(step), why=_unstopped(why)
                ) from None
            self.dropped.append(Dropped(number, step, why))
            new = None
        self._advance(step, new, number)

    def _advance(self, old: Step, new: Step | None, number: int = 0) -> None:
        joined = (_joiners(old), _joiners(new) if new else [])
        self.handles |= dict(zip(*joined, strict=False))
        converged = new is old and self.old is self.new
        self.old = after(self.old, old.events)
        if new:
            self.new = self.old if converged else after(self.new, new.events)
            self.steps.append(number if new == old and number else new)

    def _again(self, number: int, step: Step) -> Step:
        try:
            stored = self._language.parse(step.line)._replace(answers=step.dice)
            moved = self._moved(stored, step)
        except Refusal:
            # Today's rules no longer have the words for it.
            if self._fits(step):
                return step
            raise
        if self._fits(step) and self._outcome(self.old, stored) == self._outcome(self.new, moved):
            return step if moved == stored else replace(step, line=self._language.line(moved))
        moved = moved._replace(answers=self.command.later.get(number, moved.answers))
        try:
            new = rehearse(self._language, self.new, moved, self._throw, self._asks).step
        except Stopped as stopped:
            so_far = self._with_dice(number, stopped.pending.command.answers)
            raise Stopped(replace(stopped.pending, command=so_far, later=number)) from None
        self.command = self._with_dice(number, new.dice)
        return replace(new, corrected=step.corrected or ("openly" if step.amends else ""))

    def _with_dice(self, number: int, answers: tuple[Answer, ...]) -> Command:
        return self.command._replace(later={**self.command.later, number: answers})

    def _outcome(self, fight: Fight, command: Command) -> tuple[Event, ...] | Msg:
        try:
            return rehearse(
                self._language, fight, command, lambda roll: (1,) * roll.dice.number
            ).step.events
        except Refusal as refusal:
            return refusal.reason

    def _fits(self, step: Step) -> bool:
        """Whether all that the step has stored starts from the same values in both stories."""
        old, new = self.old, self.new
        roles = [role.id for told in step.told for role in (told.actor, told.target) if role]
        reads: list[tuple[int, tuple[str, ...]]] = [
            (handle, ("status", "name", "hidden")) for handle in (*roles, step.actor) if handle
        ]
        reads += [(e.id or 0, tuple(e.values)) for e in step.events if isinstance(e, Changed)]
        reads += [(event.id, ()) for event in step.events if isinstance(event, Left)]
        joiners = _joiners(step)
        for handle, keys in reads:
            was, now = (fight.combatants.get(handle) if handle else fight for fight in (old, new))
            known = not handle or self.handles.get(handle) == handle
            if handle not in joiners and not (
                known and now and all(getattr(was, k) == getattr(now, k) for k in keys)
            ):
                return False
        return not joiners or old.roster == new.roster

    def _moved(self, command: Command, step: Step) -> Command:
        """The command so that it means the same combatants, whatever they are called by now."""
        language = self._language
        was, now = (Context(language.system, fight, None, {}) for fight in (self.old, self.new))
        for param in language.actions[command.verb].params:
            if isinstance(param, Someone) and (words := command.args.get(param.name)):
                # A side or a group means whoever is in it now.
                bands = {*SIDES, *(who.group for who in self.new.lineup if who.group)}
                if not (isinstance(param, Several) and all(find(word, bands) for word in words)):
                    meant = tuple(map(self._handle, param.handles(words, was)))
                    if _meaning(param, words, now) != meant:
                        command = command.having(param.name, *(f"#{handle}" for handle in meant))
        if step.actor:
            actor, named = self._handle(step.actor), None
            with suppress(Refusal):
                named = language.actor(command, self.new)
            if named is None or named.id != actor:
                command = command._replace(by=f"#{actor}")
        return command._replace(answers=tuple(map(self._answer, command.answers)))

    def _handle(self, old: int) -> int:
        if self.handles.get(old) not in self.new.combatants:
            raise Refusal("error.not_there", name=self.old.combatants[old].name)
        return self.handles[old]

    def _answer(self, answer: Answer) -> Answer:
        if answer.kind == "target":
            answer = replace(answer, word=str(self.handles.get(int(answer.word), 0)))
        if answer.follows:
            roller, number = answer.follows
            answer = replace(answer, follows=(self.handles.get(roller, roller), number))
        return (
            replace(answer, who=self.handles.get(answer.who, answer.who)) if answer.who else answer
        )


def _meaning(param: Someone, words: Sequence[str], context: Context) -> tuple[int, ...]:
    try:
        return param.handles(words, context)
    except Refusal:
        return ()


def _joiners(step: Step) -> list[int]:
    return [event.combatant.id for event in step.events if isinstance(event, Joined)]


def _mark(old: Step, new: Step) -> Literal["", "secretly", "openly"]:
    """A roll that was bought again is play, and no correction."""
    if sum(a.rejected for a in new.answers) > sum(a.rejected for a in old.answers):
        return old.corrected
    seen_before = old.amends or old.corrected == "openly"
    return "openly" if seen_before or player_entries(old) != player_entries(new) else "secretly"


def _unstopped(why: Msg) -> str:
    return say(why).rstrip(".")


def _noting(history: History, entry: Correction, dropped: Sequence[Dropped]) -> Correction:
    """With a line for the GM on each dropped step, at the end of the story."""
    if not dropped or not (entry.steps or entry.first > 1):
        return entry
    if not entry.steps:
        entry = Correction(entry.first - 1, (entry.first - 1,))
    *steps, last = entry.steps
    last = history.step(last) if isinstance(last, int) else last
    notes = (
        Told(text=msg("log.dropped", number=each.number, line=each.step.line)) for each in dropped
    )
    return Correction(entry.first, (*steps, replace(last, events=(*last.events, *notes))))
