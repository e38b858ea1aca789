"""Changing an earlier step, and playing the later ones again on top of it.

A later step is tried twice, on the fight as it was and as it now is, with the house rules and the
sheets that it read then. If both come out the same, it keeps the result that it has stored.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import starmap
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from encounters.commands.amendment import check_own
from encounters.commands.language import BOOKED, STRIKE, Command, Language
from encounters.commands.news import NEWS
from encounters.core.model.events import Changed, Event, Joined, Left, Noted, Told, after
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
from encounters.party.ledger import booked_again
from encounters.table.rehearsal import Asks, Stopped, Throw, rehearse, with_news

# The verbs under the house rules that a step was played with, and the own rules of a fight.
Languages = Callable[[Step, Fight], Language]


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
    languages: Languages, history: History, command: Command, throw: Throw, asks: Asks
) -> CorrectionPreview:
    first, *later = history.steps(command.step) or [history.step(command.step)]
    replay = _Replay(languages, history.before(command.step), command, throw, asks)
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
        self, languages: Languages, start: Fight, command: Command, throw: Throw, asks: Asks
    ) -> None:
        self._languages, self._throw, self._asks = languages, throw, asks
        # What a step that is gone had taken in from the party, for the next one to take in.
        self._news: list[object] = []
        self.command = command
        self.old = self.new = start
        self.handles = {handle: handle for handle in range(1, len(start.roster) + 1)}
        self.steps: list[Step | int] = []
        self.dropped: list[Dropped] = []

    def replace(self, step: Step) -> list[OutsideWrite]:
        language, command = self._languages(step, self.new), self.command
        if command.verb == STRIKE:
            check_own(step)
            self._advance(step, None)
            return []
        if (language.line(command), command.answers) == (step.line, step.dice):
            self._advance(step, step)
            return []
        new, _, writes = rehearse(language, self.new, command, self._throw, self._asks)
        self.command = command._replace(answers=new.dice)
        self._advance(step, replace(new, corrected=_mark(step, new), rules=step.rules))
        return [] if new.line == step.line else writes

    def follow(self, number: int, step: Step) -> None:
        try:
            new = step if self.old == self.new and not self._news else self._again(number, step)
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
        self._news = [] if new else [*self._news, *old.read.get(NEWS, ())]
        if new:
            self.new = self.old if converged else after(self.new, new.events)
            self.steps.append(number if new == old and number else new)

    def _again(self, number: int, step: Step) -> Step:
        was, language = (self._languages(step, fight) for fight in (self.old, self.new))
        if step.line == BOOKED:
            return booked_again(language.system, self.new, step, self._news)
        read = step.read | ({NEWS: [*self._news, *step.read.get(NEWS, ())]} if self._news else {})
        try:
            stored = was.stored(step)
            moved = self._moved(was, stored, step, read)
        except Refusal:
            # For a step of version 2, today's rules may no longer have the words.
            if self._fits(step):
                return step
            raise
        # A manoeuvre goes with the rule that brought it.
        language.verb(moved.verb)
        tried = starmap(self._outcome, ((was, self.old, stored), (language, self.new, moved)))
        if not self._news and self._fits(step) and next(tried) == next(tried):
            return step if moved == stored else replace(step, line=language.line(moved))
        moved = moved._replace(answers=self.command.later.get(number, moved.answers))
        try:
            new = rehearse(language, self.new, moved, self._throw, self._asks).step
        except Stopped as stopped:
            so_far = self._with_dice(number, stopped.pending.command.answers)
            raise Stopped(replace(stopped.pending, command=so_far, later=number)) from None
        self.command = self._with_dice(number, new.dice)
        corrected = step.corrected or ("openly" if step.amends else "")
        return replace(new, corrected=corrected, rules=step.rules)

    def _with_dice(self, number: int, answers: tuple[Answer, ...]) -> Command:
        return self.command._replace(later={**self.command.later, number: answers})

    def _outcome(
        self, language: Language, fight: Fight, command: Command
    ) -> tuple[Event, ...] | Msg:
        try:
            return rehearse(
                language, fight, command, lambda roll: (1,) * roll.dice.number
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
        reads += [(event.id, ()) for event in step.events if isinstance(event, Left | Noted)]
        joiners = _joiners(step)
        for handle, keys in reads:
            was, now = (fight.combatants.get(handle) if handle else fight for fight in (old, new))
            known = not handle or self.handles.get(handle) == handle
            if handle not in joiners and not (
                known and now and all(getattr(was, k) == getattr(now, k) for k in keys)
            ):
                return False
        return not joiners or old.roster == new.roster

    def _moved(
        self, language: Language, command: Command, step: Step, read: dict[str, Any]
    ) -> Command:
        """The command so that it means the same combatants, whatever they are called by now."""
        old, new = (
            with_news(language, *each) for each in ((self.old, step.read), (self.new, read))
        )
        was, now = (Context(language.system, fight, None, {}) for fight in (old, new))
        # Those who come with the step's own news.
        coming = (
            range(len(a.roster) + 1, len(b.roster) + 1)
            for a, b in ((self.old, old), (self.new, new))
        )
        self.handles |= dict(zip(*coming, strict=False))
        handle = partial(self._handle, old, new)
        for param in language.actions[command.verb].params:
            if isinstance(param, Someone) and (words := command.args.get(param.name)):
                # A side or a group means whoever is in it now.
                bands = {*SIDES, *(who.group for who in self.new.lineup if who.group)}
                if not (isinstance(param, Several) and all(find(word, bands) for word in words)):
                    meant = tuple(map(handle, param.handles(words, was)))
                    if _meaning(param, words, now) != meant:
                        command = command.having(param.name, *(f"#{each}" for each in meant))
        if step.actor:
            actor, named = handle(step.actor), None
            with suppress(Refusal):
                named = language.actor(command, new)
            if named is None or named.id != actor:
                command = command._replace(by=f"#{actor}")
        return command._replace(answers=tuple(map(self._answer, command.answers)), read=read)

    def _handle(self, old: Fight, new: Fight, handle: int) -> int:
        if self.handles.get(handle) not in new.combatants:
            raise Refusal("error.not_there", name=old.combatants[handle].name)
        return self.handles[handle]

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
