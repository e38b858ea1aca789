"""A fight after commands that are not saved."""

from typing import NamedTuple

from encounters.commands.amendment import resolved
from encounters.commands.language import Command, Language
from encounters.core.model.state import Fight
from encounters.core.play.history import History
from encounters.core.wording import Refusal
from encounters.table.rehearsal import with_news


class Supposed(NamedTuple):
    language: Language
    fight: Fight
    history: History

    def staged(self, line: str) -> tuple[Language, Command, Fight]:
        """An action or the correction of one, and the moment at which it would take place."""
        language, command = self.language, self.language.parse(line, self.fight)
        if "words" in command.args:
            command = resolved(language, self.history, command)
        if command.verb not in language.actions:
            raise Refusal("error.no_odds", verb=command.verb)
        return language, command, stage_of(language, self.history, self.fight, command)


def stage_of(language: Language, history: History, now: Fight, command: Command) -> Fight:
    if not command.step:
        return now
    return with_news(language, history.before(command.step), command.read or {})
