"""An open fight: the one object that changes. Every change is saved before it is shown."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from operator import is_not
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from encounters.commands.amendment import check_own, resolved
from encounters.commands.language import REDO, STRIKE, UNDO, Command, Language
from encounters.commands.sources import Library, Sources
from encounters.core import limits
from encounters.core.dice import Faces
from encounters.core.model.state import Fight
from encounters.core.play.answers import never
from encounters.core.play.history import (
    Correction,
    History,
    HistoryChange,
    JournalEntry,
    Redo,
    Step,
    Undo,
)
from encounters.core.questions import Question, Roll, V
from encounters.core.spelling import pick
from encounters.core.system import System
from encounters.core.wording import Msg, Refusal, Text, label, msg, say
from encounters.party.files import PartyFile, party_path
from encounters.storage.fights import FightFile, FightHeader, new_header
from encounters.storage.home import Home
from encounters.storage.rules_file import RulesFile
from encounters.systems import SYSTEMS
from encounters.table.outside import Outside
from encounters.table.party_link import PartyLink
from encounters.table.rehearsal import Asks, Pending, Stopped, rehearse, with_news
from encounters.table.rulebook import Rulebook
from encounters.table.supposing import Supposed, stage_of
from encounters.table.verbs import is_verb

if TYPE_CHECKING:
    from encounters.table.correction import CorrectionPreview

# Lines of the command language, each after what a refusal is to call it.
Lines = Sequence[tuple[Text, str]]


def fight_file(home: Home, name: str) -> FightFile:
    return FightFile(home.fight(name), SYSTEMS)


def rules_file(home: Home, rules: str) -> RulesFile:
    key = pick(rules, SYSTEMS, "rules")
    return RulesFile(home.rules(key), SYSTEMS[key], partial(is_verb, key))


class Encounter:
    def __init__(
        self,
        home: Home,
        name: str,
        library: Library,
        *,
        rules: str | None = None,
        demo: bool = False,
        camp: bool = False,
        rng: Random | None = None,
    ) -> None:
        """Open a fight. Given `rules`, one that does not exist is made with its first save.

        With `camp`, `name` is a party's, and this is its record between fights.
        """
        self.home, self.name, self.library = home, name, library
        self._rng = rng or Random()
        self.is_camp, key = camp, pick(rules, SYSTEMS, "rules") if rules else None
        self._file = (
            PartyFile(party_path(home, key, name)) if camp and key else fight_file(home, name)
        )
        self._file.refresh()
        if not self._file.exists:
            if key is None:
                raise home.no_such_fight(name)
            self._file.header = new_header(key, demo=demo)
        elif key not in (None, self.header.rules):
            raise Refusal("error.other_rules", name=name, rules=label(self.header.rules))
        self._rules = rules_file(home, self.header.rules)
        # What the GM has yet to be told of the last saves.
        self._notices: list[Msg] = []
        self._learn()
        # A fight that is under way goes on without its party, until it ends.
        try:
            self._party.mend()
        except Refusal:
            if self.history.fight.phase == "preparing":
                raise
        self._fight = self.history.fight
        self._basis: object = None
        self.refresh()

    def _learn(self) -> None:
        # A party outlasts its fights, so it knows nothing of their own rules.
        self._party = party = PartyLink(self.home, self._file, self._rules.system(), self.library)
        self._book = Rulebook(
            self._rules, lambda system: Sources(system, self.library, party.view, self.is_camp)
        )
        self.language, self.ranking = self._book.now(self.history.fight)

    def language_for(self, command: Command) -> Language:
        if not command.step:
            return self.language
        history, number = self.history, command.step
        then = self._book.then(history, history.step(number), history.before(number))
        return then if command.verb in then.actions else self.language

    @property
    def header(self) -> FightHeader:
        return self._file.header

    @property
    def history(self) -> History:
        return self._file.history

    @property
    def fight(self) -> Fight:
        """As its next step will find it: until it starts, with its heroes as they are now."""
        return self._fight

    @property
    def system(self) -> System:
        return self.language.system

    @property
    def is_saved(self) -> bool:
        return self._file.exists

    @property
    def house_rules(self) -> dict[str, Any]:
        """What the GM's file says."""
        return self._rules.stated()

    def system_at(self, fight: Fight) -> System:
        return self._book.now(fight).language.system

    @property
    def sources(self) -> Sources:
        return self.language.sources

    def refresh(self) -> bool:
        """Take in what other processes did to the fight, its rules or its party. True if any."""
        before = self.history, self.system, self._fight
        self._file.refresh()
        if self.header.rules != self.system.key:
            self._rules = rules_file(self.home, self.header.rules)
        if self._rules.system() is not self._book.house:
            self._learn()
        self.language, self.ranking = self._book.now(self.history.fight)
        if self.history is not before[0]:
            self._fight = self.history.fight
        if self._fight.phase == "preparing":
            self._follow_party()
        return any(map(is_not, before, (self.history, self.system, self._fight)))

    def _follow_party(self) -> None:
        if (basis := (self.history, self.system, self._party.stamps())) != self._basis:
            now = with_news(self.language, self.history.fight)
            self._fight, self._basis = self._fight if now == self._fight else now, basis

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return [f"{say(notice)}." for notice in notices]

    def run(self, script: str) -> list[HistoryChange]:
        """Apply lines of the command language, all of them or none."""
        lines = [
            (msg("error.line", number=number), line)
            for number, line in enumerate(re.split(r"\r\n?|\n", script), 1)
            if line.strip() and not line.lstrip().startswith("#")
        ]
        return self.apply(lines)

    def apply(self, lines: Lines) -> list[HistoryChange]:
        return self._commit(partial(self._play, lines))

    def supposing(self, lines: Lines, seed: int = 0) -> Supposed:
        """The fight after lines that are not saved."""
        history, rng = self.history.fork(), self._rng
        try:
            self._party.trial, self._rng = history, Random(seed)
            self._play(lines, history, Outside(self.library, self._rules))
            language = self._book.now(history.fight).language
            return Supposed(language, with_news(language, history.fight), history)
        finally:
            self._party.trial, self._rng = None, rng

    def _play(self, lines: Lines, history: History, outside: Outside) -> list[HistoryChange]:
        if len(lines) > limits.STEPS:
            raise Refusal("error.steps", most=limits.STEPS)
        changes = []
        for where, line in lines:
            try:
                typed = self._book.now(history.fight).language.parse(line, history.fight)
                changes.append(self._enter(history, self.resolve(typed, history), never, outside))
            except Refusal as refusal:
                raise Refusal("error.at", where=where, why=refusal.reason) from None
        return changes

    def resolve(self, command: Command, history: History | None = None) -> Command:
        """The command itself or, for a correction, the one that is to take its step's place."""
        if "words" not in command.args:
            return command
        history = history or self.history
        return resolved(self._book.now(history.fight).language, history, command)

    def stage(self, command: Command) -> Fight:
        """The moment at which a command takes place."""
        return stage_of(self.language, self.history, self.fight, command)

    def submit(self, command: Command, asks: Asks = never) -> HistoryChange | Pending:
        """Carry out one command, unless it comes to a question that `asks` wants for the GM."""
        try:
            (change,) = self._commit(
                lambda history, outside: [self._enter(history, command, asks, outside)]
            )
            return change
        except Stopped as stopped:
            return stopped.pending

    def preview_correction(
        self, command: Command, asks: Asks = never
    ) -> "CorrectionPreview | Pending":
        """What a correction would change. Nothing is saved."""
        try:
            return self._correction(self.history, command, asks)
        except Stopped as stopped:
            return stopped.pending

    def _correction(self, history: History, command: Command, asks: Asks) -> "CorrectionPreview":
        # Imported here, so that the first frame does not wait for it.
        from encounters.table.correction import preview_correction

        def language_of(step: Step, fight: Fight) -> Language:
            then = self._book.then(history, step, fight)
            is_new = step is first and command.verb not in (*then.actions, STRIKE)
            return self._book.now(history.fight).language if is_new else then

        first = history.step(command.step)
        return preview_correction(language_of, history, command, self._throw, asks)

    def preview(self, command: Command) -> Question | None:
        """The first open question of a command. Nothing is rolled and nothing happens."""
        fight = self.history.before(command.step) if command.step else self.history.fight
        try:
            rehearse(self.language_for(command), fight, command, self._throw, lambda _: True)
        except Stopped as stopped:
            return stopped.pending.question
        return None

    def _throw(self, roll: Roll[V]) -> Faces:
        return roll.throw(self._rng)

    def _enter(
        self, history: History, command: Command, asks: Asks, outside: Outside
    ) -> HistoryChange:
        change = history.add(self._entry(history, command, asks, outside))
        if command.verb == UNDO and change.withdrawn:
            check_own(change.withdrawn)
        outside.follow(change)
        return change

    def _entry(
        self, history: History, command: Command, asks: Asks, outside: Outside
    ) -> JournalEntry:
        if command.verb == UNDO:
            if not history.can_undo:
                raise Refusal("error.nothing_to_undo")
            return Undo()
        if command.verb == REDO:
            if not history.can_redo:
                raise Refusal("error.nothing_to_redo")
            return Redo()
        # A full fight can still be ended.
        if history.size >= limits.STEPS and (command.verb != "end" or command.step):
            raise Refusal("error.steps", most=limits.STEPS)
        entry: Step | Correction
        if command.step:
            preview = self._correction(history, command, asks)
            entry, kept = preview.entry, preview.writes
        else:
            language = self._book.now(history.fight).language
            step, _, kept = rehearse(language, history.fight, command, self._throw, asks)
            entry = replace(step, rules=history.number_of(self._rules.stated()))
        for write in kept:
            if write.kind == "manoeuvre" and is_verb(self.system.key, write.name):
                raise Refusal("error.verb_taken", name=write.name)
        outside.numbers += [write for write in kept if write.kind == "number"]
        return entry

    def _commit(
        self, work: Callable[[History, Outside], list[HistoryChange]]
    ) -> list[HistoryChange]:
        """Try the work on a copy and save that. If another process was faster, start over."""
        saved = False
        while not saved:
            self.refresh()
            if self.fight.phase == "preparing":
                self._party.mend()
                self.refresh()
            history, outside = self.history.fork(), Outside(self.library, self._rules)
            try:
                self._party.trial = history
                changes = work(history, outside)
                outside.write()
                books = self._party.concerns_party(history, changes)
                saved = (not changes and self._file.exists) or self._party.save(
                    history, books=books
                )
            finally:
                self._party.trial = None
                if not saved:
                    outside.take_back()
        self._fight = self.history.fight
        outside.supply_numbers()
        self._notices += outside.notices
        if books:
            # An end, or a rest after it, goes without saying.
            revises = any(change.steps.old for change in changes) or history.journal[-1] == Redo()
            self._notices += self._party.book(says=revises)
        with suppress(Refusal):
            self.refresh()
        return changes
