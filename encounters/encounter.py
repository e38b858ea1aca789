"""An open fight: the one object that changes. Every change is saved before it is shown."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from encounters.commands.amendment import amended
from encounters.commands.language import AMEND, REDO, UNDO, Command, Language
from encounters.commands.sources import Library, Party, Sources
from encounters.core import limits
from encounters.core.model.state import Fight
from encounters.core.play.answers import Answers, Unanswered, never
from encounters.core.play.history import History, Redo, Step, Turnover, Undo
from encounters.core.play.recording import RecordedScene
from encounters.core.play.scene import Keepsake
from encounters.core.questions import Answer, Question
from encounters.core.spelling import find, pick
from encounters.core.system import System
from encounters.core.wording import Refusal, label
from encounters.storage.fights import FightFile, FightHeader, new_header
from encounters.storage.home import Home
from encounters.storage.rules_file import RulesFile
from encounters.systems import SYSTEMS

Asks = Callable[[Question], bool]


class Pending(NamedTuple):
    """An action that stopped at a question. Nothing of it has happened yet."""

    question: Question
    # What has been answered so far, the program's own dice included.
    answers: tuple[Answer, ...]
    # Dice given beforehand that have not been needed yet.
    unused: tuple[Answer, ...]
    scene: RecordedScene


def fight_file(home: Home, name: str) -> FightFile:
    return FightFile(home.fight(name), {key: system.fighter for key, system in SYSTEMS.items()})


def rules_file(home: Home, rules: str) -> RulesFile:
    key = pick(rules, SYSTEMS, "rules")
    return RulesFile(home.rules(key), SYSTEMS[key])


class Encounter:
    def __init__(
        self,
        home: Home,
        name: str,
        library: Library,
        *,
        rules: str | None = None,
        demo: bool = False,
        rng: Random | None = None,
    ) -> None:
        """Open a fight. Given `rules`, one that does not exist is made with its first save."""
        self.home, self.name, self.library = home, name, library
        self._rng = rng or Random()
        self._file = fight_file(home, name)
        self._file.refresh()
        key = pick(rules, SYSTEMS, "rules") if rules else None
        if not self._file.exists:
            if key is None:
                raise home.no_such_fight(name)
            self._file.header = new_header(key, demo=demo)
        elif key not in (None, self.header.rules):
            raise Refusal("error.other_rules", name=name, rules=label(self.header.rules))
        self._rules = rules_file(home, self.header.rules)
        self._parties: dict[str, FightFile] = {}
        self.language = Language(Sources(self._rules.system(), library, self.party))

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
            self.language = Language(self.sources._replace(system=system))
        return before != (self.history, self.system)

    def party(self, name: str = "") -> Party | None:
        if not name and self.header.demo:
            return None
        if not name:
            ended = [
                (header.ended, fight.name)
                for fight in self.home.fights()
                if isinstance(header := fight.header, FightHeader) and fight.name != self.name
                if header.ended and header.rules == self.header.rules and not header.demo
            ]
            parties = (self.party(each) for _, each in sorted(ended, reverse=True))
            return next(filter(None, parties), None)
        file = self._parties.setdefault(name, fight_file(self.home, name))
        file.refresh()
        if not file.exists:
            raise self.home.no_such_fight(name)
        if file.header.rules != self.header.rules:
            raise Refusal("error.other_rules", name=name, rules=label(file.header.rules))
        lineup = file.history.fight.lineup
        heroes = [who for who in lineup if who.side == "heroes" and who.status != "dead"]
        stamp = f"{file.header.id}/{len(file.history.journal)}"
        return Party(name, stamp, sorted(heroes, key=lambda hero: hero.id)) if heroes else None

    def run(self, script: str) -> list[Turnover]:
        """Apply lines of the command language, all of them or none."""
        numbered = [(n, line) for n, line in enumerate(script.splitlines(), 1) if line.strip()]
        lines = [(n, line) for n, line in numbered if not line.lstrip().startswith("#")]
        if len(lines) > limits.STEPS:
            raise Refusal("error.steps", most=limits.STEPS)

        def work(history: History, keepsakes: list[Keepsake]) -> list[Turnover]:
            turnovers = []
            for number, line in lines:
                try:
                    command = self.resolve(self.language.parse(line), history)
                    table = self._table(command, never)
                    turnovers.append(self._enter(history, command, table, keepsakes))
                except Refusal as refusal:
                    raise Refusal("error.in_line", line=number, why=refusal.reason) from None
            return turnovers

        return self._commit(work)

    def resolve(self, command: Command, history: History | None = None) -> Command:
        """The command itself or, for `amend`, the last one with its changes."""
        if command.verb != AMEND:
            return command
        last = (history or self.history).last
        if last is None:
            raise Refusal("error.nothing_to_amend")
        return amended(self.language, last, command.args["words"])

    def stage(self, command: Command, history: History | None = None) -> Fight:
        """The moment at which a command takes place."""
        history = history or self.history
        return history.before_last if command.amends else history.fight

    def submit(self, command: Command, asks: Asks = never) -> Turnover | Pending:
        """Carry out one command, unless it comes to a question that `asks` wants for the GM."""
        try:
            return self._commit(
                lambda history, keepsakes: [
                    self._enter(history, command, self._table(command, asks), keepsakes)
                ]
            )[0]
        except _Stopped as stopped:
            return stopped.pending

    def preview(self, command: Command) -> Question | None:
        """The first open question of a command. Nothing is rolled and nothing happens."""
        try:
            self._play(self.stage(command), command, self._table(command, lambda _: True))
        except _Stopped as stopped:
            return stopped.pending.question
        return None

    def _table(self, command: Command, asks: Asks) -> Answers:
        return Answers(command.answers, lambda roll: roll.dice.throw(self._rng), asks)

    def _play(self, fight: Fight, command: Command, table: Answers) -> RecordedScene:
        scene = RecordedScene(self.system, fight, table, force=command.force)
        try:
            self.language.plan(command, fight).perform(scene)
        except Unanswered as stop:
            raise _Stopped(
                Pending(stop.question, tuple(table.used), tuple(table.unused), scene)
            ) from None
        return scene

    def _enter(
        self, history: History, command: Command, table: Answers, keepsakes: list[Keepsake]
    ) -> Turnover:
        if command.verb == UNDO:
            if history.last is None:
                raise Refusal("error.nothing_to_undo")
            return history.add(Undo())
        if command.verb == REDO:
            if not history.can_redo:
                raise Refusal("error.nothing_to_redo")
            return history.add(Redo())
        if history.size >= limits.STEPS:
            raise Refusal("error.steps", most=limits.STEPS)
        fight = self.stage(command, history)
        scene = self._play(fight, command, table)
        for keepsake in scene.keepsakes:
            if keepsake.kind == "manoeuvre" and find(keepsake.name, self.language.verbs):
                raise Refusal("error.verb_taken", name=keepsake.name)
        keepsakes += scene.keepsakes
        actor = self.language.actor(command, fight)
        step = Step(
            line=self.language.line(command),
            events=tuple(scene.events),
            actor=actor.id if actor else None,
            answers=tuple(table.used),
            forced=scene.forced,
            amends=command.amends,
        )
        return history.add(step)

    def _commit(self, work: Callable[[History, list[Keepsake]], list[Turnover]]) -> list[Turnover]:
        """Try the work on a copy and save that. If another process was faster, start over."""
        while True:
            self.refresh()
            history, keepsakes = self.history.fork(), list[Keepsake]()
            turnovers = work(history, keepsakes)
            if (not turnovers and self._file.exists) or self._file.save(history):
                break
        for kind, name, value in keepsakes:
            if kind == "creature":
                self.library.keep(self.system, value)
            else:
                self._rules.add_manoeuvre(name, value)
                self.refresh()
        return turnovers


class _Stopped(Exception):
    def __init__(self, pending: Pending) -> None:
        self.pending = pending
