"""The verbs and tactics of one fight, under whichever rules hold at a moment of it."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from encounters.commands.language import Language
from encounters.commands.sources import Sources
from encounters.core.model.state import Fight
from encounters.core.play.history import History, Step
from encounters.core.system import System
from encounters.core.wording import Refusal
from encounters.storage import house_rules
from encounters.storage.rules_file import RulesFile
from encounters.table.fight_rules import rule_action
from encounters.tactics.proposals import auto_action
from encounters.tactics.ranking import Ranking


class InForce(NamedTuple):
    language: Language
    ranking: Ranking


class Rulebook:
    """It holds for one state of the GM's file."""

    def __init__(self, file: RulesFile, sources: Callable[[System], Sources]) -> None:
        self.house, self._stated = file.system(), file.stated()
        self._file, self._sources = file, sources
        self._known: dict[tuple[str, str], InForce] = {}

    def now(self, fight: Fight) -> InForce:
        return self._in_force(self._stated, fight.own_rules)

    def then(self, history: History, step: Step, fight: Fight) -> Language:
        """With the file as it was when that step was played."""
        stated = history.house_rules[step.rules - 1] if step.rules else self._stated
        return self._in_force(stated, fight.own_rules).language

    def _in_force(self, stated: dict[str, Any], own: str) -> InForce:
        key = "" if stated == self._stated else repr(stated), own
        if key not in self._known:
            try:
                system = self._system(stated, own)
            except Refusal as refusal:
                path = str(self._file.path)
                raise Refusal("error.rules_misfit", path=path, why=refusal.reason) from None
            sources, ranking = self._sources(system), Ranking(system)
            rule = rule_action(partial(self._system, stated), in_camp=sources.in_camp)
            self._known[key] = InForce(Language(sources, auto_action(ranking), rule), ranking)
        return self._known[key]

    def _system(self, stated: dict[str, Any], own: str) -> System:
        if own:
            return self._file.with_own(stated, own)
        return self.house if stated == self._stated else house_rules.under(type(self.house), stated)
