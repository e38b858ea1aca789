"""An open fight: the one object that changes. Every change is saved before it is shown."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from encounters.commands.amendment import resolved
from encounters.commands.language import REDO, UNDO, Command, Language
from encounters.commands.sources import Library, Party, Sources
from encounters.commands.updates import catch_up, outdated
from encounters.core import limits
from encounters.core.dice import Faces
from encounters.core.model.state import Fight
from encounters.core.play.answers import Answers, never
from encounters.core.play.history import Correction, History, HistoryChange, Redo, Step, Undo
from encounters.core.play.scene import OutsideWrite, Scene
from encounters.core.questions import Question, Roll, V
from encounters.core.spelling import find, pick
from encounters.core.system import System
from encounters.core.wording import Refusal, label
from encounters.party.parties import UNNAMED, Parties, camp_path, open_fight_file
from encounters.storage.fights import FightFile, FightHeader, new_header
from encounters.storage.home import Home
from encounters.storage.rules_file import RulesFile
from encounters.systems import SYSTEMS
from encounters.table.rehearsal import Asks, Pending, Stopped, rehearse
from encounters.table.verbs import is_verb
from encounters.tactics.proposals import auto_action
from encounters.tactics.ranking import Ranking

if TYPE_CHECKING:
    from encounters.table.correction import CorrectionPreview


def fight_file(home: Home, name: str) -> FightFile:
    return open_fight_file(home.fight(name))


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
        self._file = open_fight_file(
            camp_path(home, key, name) if camp and key else home.fight(name)
        )
        self._file.refresh()
        if not self._file.exists:
            if key is None:
                raise home.no_such_fight(name)
            self._file.header = new_header(key, demo=demo)
        elif key not in (None, self.header.rules):
            raise Refusal("error.other_rules", name=name, rules=label(self.header.rules))
        self._rules = rules_file(home, self.header.rules)
        self.parties = Parties(home, self.header.rules)
        self._learn(self._rules.system())

    def _learn(self, system: System) -> None:
        self.ranking = Ranking(system)
        self.language = Language(
            Sources(system, self.library, self.party, self.is_camp, self.parties.spellings),
            auto_action(self.ranking),
        )

    @property
    def header(self) -> FightHeader:
        return self._file.header

    @property
    def history(self) -> History:
        return self._file.history

    @property
    def fight(self) -> Fight:
        return self.history.fight

    @property
    def system(self) -> System:
        return self.language.system

    @property
    def sources(self) -> Sources:
        return self.language.sources

    def refresh(self) -> bool:
        """Take in what other processes did to the fight or its rules. True if there was any."""
        before = self.history, self.system
        self._file.refresh()
        if self.header.rules != self.system.key:
            self._rules = rules_file(self.home, self.header.rules)
        if (system := self._rules.system()) is not self.system:
            self._learn(system)
        return before != (self.history, self.system)

    def party(self, name: str = "") -> Party | None:
        """That of a fight or of that name, or else this fight's own, or the one played last."""
        if name == UNNAMED:
            return self.parties.party("")
        if name:
            named = find(name, self.parties.names())
            return (
                self.parties.party(named)
                if named and not self.home.fight(name).exists()
                else self.parties.of_fight(name)
            )
        if self.is_camp:
            return self.parties.party(self.name)
        if self.header.demo:
            return None
        own = [self.fight.party_name] if self.fight.party else self.parties.names()
        return next(filter(None, (self.parties.party(each, but=self.name) for each in own)), None)

    def catch_up(self) -> None:
        """Save what `up_to_date` differs in, as a step of its own."""
        if stale := outdated(self.sources, self.fight):
            self.submit(Command("update", {"who": tuple(f"#{handle}" for handle in stale)}))

    def up_to_date(self) -> Fight:
        """The fight as its next step will find it."""
        scene = Scene(self.system, self.fight, Answers((), self._throw))
        catch_up(self.sources, scene)
        return scene.fight

    def run(self, script: str) -> list[HistoryChange]:
        """Apply lines of the command language, all of them or none."""
        numbered = [(n, line) for n, line in enumerate(script.split("\n"), 1) if line.strip()]
        lines = [(n, line) for n, line in numbered if not line.lstrip().startswith("#")]
        if len(lines) > limits.STEPS:
            raise Refusal("error.steps", most=limits.STEPS)

        def work(history: History, writes: list[OutsideWrite]) -> list[HistoryChange]:
            changes = []
            for number, line in lines:
                try:
                    command = self.resolve(self.language.parse(line), history)
                    changes.append(self._enter(history, command, never, writes))
                except Refusal as refusal:
                    raise Refusal("error.in_line", line=number, why=refusal.reason) from None
            return changes

        return self._commit(work)

    def resolve(self, command: Command, history: History | None = None) -> Command:
        """The command itself or, for a correction, the one that is to take its step's place."""
        if "words" not in command.args:
            return command
        return resolved(self.language, history or self.history, command)

    def stage(self, command: Command) -> Fight:
        """The moment at which a command takes place."""
        return self.history.before(command.step) if command.step else self.fight

    def submit(self, command: Command, asks: Asks = never) -> HistoryChange | Pending:
        """Carry out one command, unless it comes to a question that `asks` wants for the GM."""
        try:
            return self._commit(lambda history, kept: [self._enter(history, command, asks, kept)])[
                0
            ]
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

        return preview_correction(self.language, history, command, self._throw, asks)

    def preview(self, command: Command) -> Question | None:
        """The first open question of a command. Nothing is rolled and nothing happens."""
        try:
            rehearse(self.language, self.stage(command), command, self._throw, lambda _: True)
        except Stopped as stopped:
            return stopped.pending.question
        return None

    def _throw(self, roll: Roll[V]) -> Faces:
        return roll.throw(self._rng)

    def _enter(
        self, history: History, command: Command, asks: Asks, writes: list[OutsideWrite]
    ) -> HistoryChange:
        if command.verb == UNDO:
            if not history.can_undo:
                raise Refusal("error.nothing_to_undo")
            return history.add(Undo())
        if command.verb == REDO:
            if not history.can_redo:
                raise Refusal("error.nothing_to_redo")
            return history.add(Redo())
        # A full fight can still be ended.
        if history.size >= limits.STEPS and (command.verb != "end" or command.step):
            raise Refusal("error.steps", most=limits.STEPS)
        entry: Step | Correction
        if command.step:
            preview = self._correction(history, command, asks)
            entry, kept = preview.entry, preview.writes
        else:
            entry, _, kept = rehearse(self.language, history.fight, command, self._throw, asks)
        for write in kept:
            if write.kind == "manoeuvre" and is_verb(self.system.key, write.name):
                raise Refusal("error.verb_taken", name=write.name)
        writes += kept
        return history.add(entry)

    def _commit(
        self, work: Callable[[History, list[OutsideWrite]], list[HistoryChange]]
    ) -> list[HistoryChange]:
        """Try the work on a copy and save that. If another process was faster, start over."""
        while True:
            self.refresh()
            history, writes = self.history.fork(), list[OutsideWrite]()
            changes = work(history, writes)
            if (not changes and self._file.exists) or self._file.save(history):
                break
        for kind, name, value in writes:
            if kind == "creature":
                self.library.keep(self.system, value)
            elif kind == "number":
                self.library.supply(self.system, name, *value)
            else:
                self._rules.add_manoeuvre(name, value)
                self.refresh()
        return changes
