"""The line that adds combatants, as in `4 ork hidden`, with the bestiary narrowing down."""

import re
from contextlib import suppress
from functools import partial

from bestiary.entry import BEINGS
from encounters.commands.language import Command
from encounters.core.model.sheets import VARIANTS
from encounters.core.spelling import fold, split_words
from encounters.core.wording import Refusal, label, title, tr
from tui.kit.keys import Binding, Intent, arrows, bind
from tui.kit.prompts import TextPrompt
from tui.kit.text import Line, plain, rule
from tui.pages.fight.intents import Cancel, Run
from tui.pages.fight.session import Session
from tui.pages.finder import Finder


class AddPrompt(TextPrompt):
    def __init__(self, session: Session) -> None:
        super().__init__(title(label("add")), "+", self._add)
        self._session, system = session, session.system
        bestiary = session.workspace.bestiary
        self._finder = Finder(bestiary, system.key, lambda entry: entry.kind in BEINGS)
        self._life = system.tracks[0].key

    def bindings(self) -> list[Binding]:
        move = partial(self._finder.move, self._query())
        keys = [*super().bindings(), arrows(tr("key.choose"), move, letters=False)]
        return [*keys, bind("backspace", tr("key.back"), Cancel, quiet=True)]

    def _parts(self) -> tuple[Command, str]:
        """The command so far, and the name in it."""
        counted = re.fullmatch(r"([0-9]{0,9})(?:x )?\s*(.*)", self.editor.text.strip())
        assert counted is not None
        command = Command("add", {"count": (counted[1],)} if counted[1] else {})
        with suppress(Refusal):
            command = self._session.language.extend(command, split_words(counted[2]))
        command = self._with_variant(command)
        return command, " ".join(command.args.get("name", ()))

    def _with_variant(self, command: Command) -> Command:
        """`ork vet` or `veteran ork`, unless that is the beginning of an entry's own name."""
        words, system = command.args.get("name", ()), self._session.system
        library = self._session.workspace.bestiary
        if len(words) < 2 or "variant" in command.args:
            return command
        if any(
            fold(name).startswith(fold(" ".join(words))) for name in library.creature_names(system)
        ):
            return command
        variants = library.shelf(system)(VARIANTS.kind)
        for word, rest in ((words[-1], words[:-1]), (words[0], words[1:])):
            meant = {variants[name].name for name in variants if fold(name).startswith(fold(word))}
            if len(word) > 2 and len(meant) == 1:
                return command.having("name", *rest).having("variant", *meant)
        return command

    def _query(self) -> str:
        """Of several names, the one that is being typed."""
        return re.sub(r"^(.*,)? *([0-9]+x? )?", "", self._parts()[1])

    def _add(self, text: str) -> Intent:
        # Once more without suppressing, to say what is wrong with the line.
        self._session.language.extend(Command("add"), split_words(text), self._session.fight)
        command, name = self._parts()
        # With life given, a name that is not an entry's own is someone new.
        words = command.args.get("values", ())
        invents = "blank" in command.args or any(
            w.lower().startswith(f"{self._life}=") for w in words
        )
        library = self._session.workspace.bestiary
        if "," in name and not library.creature(self._session.system, name):
            # A number in front counts for the first of the list alone.
            first = " ".join((*command.args.get("count", ()), name))
            names = (
                self._meant(each.strip(), invents=invents)
                for each in first.split(",")
                if each.strip()
            )
            return Run(command.having("count").having("name", ", ".join(names)))
        return Run(command.having("name", *filter(None, [self._meant(name, invents=invents)])))

    def _meant(self, typed: str, *, invents: bool) -> str:
        name = re.sub(r"^[0-9]+x? ", "", typed)
        entry = self._finder.chosen(name)
        in_party = self._session.encounter.sources.parties.hero(name)
        is_meant = self._finder.cursor or not (invents or in_party)
        return typed.removesuffix(name) + entry.name if entry and is_meant else typed

    def info(self, width: int) -> list[Line]:
        if variant := self._parts()[0].args.get("variant"):
            return [plain(f" {title(label('variant'))}: {' '.join(variant)}", "key")]
        return [plain(f" {tr('fight.add_how', life=self._life)}", "faint")]

    def overlay(self, width: int, height: int) -> list[Line]:
        heading = rule(tr("key.bestiary").capitalize(), width)
        return [heading, *self._finder.lines(self._query(), width, height - 1)]
