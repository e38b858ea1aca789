"""A fight's log as a document: title, date and cast, what happened, and the outcome."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from encounters.core.model.sides import SIDES
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.history import History, HistoryChange
from encounters.core.system import System
from encounters.core.wording import Text, label, msg, title, tr
from encounters.log import feed
from encounters.log.entries import LogEntry, gm_entries
from encounters.log.formats import Format, JsonLines
from encounters.log.players import (
    as_seen,
    heading,
    in_sight,
    is_held_back,
    player_entries,
    player_numbers,
    told_round,
)
from encounters.log.story.document import Story, day_of


class Transcript:
    def __init__(self, writer: Format, *, gm: bool = False, brief: bool = False) -> None:
        self._writer, self._gm, self._brief = writer, gm, brief
        self._read = gm_entries if gm else player_entries
        # To a program, a turn is no heading but news, with an actor of its own.
        self._every_turn = isinstance(writer, JsonLines)
        self._held: list[HistoryChange] = []
        # Whether the last heading was the one for deeds from hiding.
        self._in_hiding = False

    def so_far(
        self,
        name: str,
        system: System,
        history: History,
        ended: float | None,
        *,
        live: bool = False,
    ) -> str:
        """Without the outcome if it is `live`, since more is to follow."""
        if not self._gm:
            seen = as_seen(history)
            unseen = filter(is_held_back, history.steps(seen.length + 1))
            self._held = [HistoryChange(None, step) for step in unseen]
            history = seen
        if self._every_turn:
            entries = list(feed.so_far(history, self._read))
        else:
            entries = list(feed.backwards(history, self._read, live=live))[::-1]
        text = self._opening(name, history, ended)
        if live or self._every_turn:
            return text + self._written(entries)
        outcome = self._writer.closing(self._outcome(system, history.fight, entries))
        # The closing says it, and as a heading it would stand over nothing.
        if entries and feed.is_ending(entries[-1]) and not entries[-1].workings:
            entries.pop()
        return text + self._written(entries) + outcome

    def _opening(self, name: str, history: History, ended: float | None) -> str:
        # The day it ended, or today. The file's own date would move with a secret step.
        cast = self._cast(history.fight)
        facts = [
            day_of(ended),
            *(self._fact(label(side), [c for c in cast if c.side == side]) for side in SIDES),
            "" if self._brief else tr("log.legend"),
        ]
        return self._writer.opening(
            name if self._gm else heading(history.fight), list(filter(None, facts))
        )

    def news(self, system: System, history: History, changes: Iterable[HistoryChange]) -> str:
        read = self._read if self._every_turn else feed.by_turns(self._read)
        due = changes if self._gm else self._released(changes)
        return self._written(entry for each in due for entry in feed.news(each, read))

    def _released(self, changes: Iterable[HistoryChange]) -> Iterator[HistoryChange]:
        """As `as_seen` has it, for a reader who gets one change after the other."""
        for change in changes:
            if change.applied and is_held_back(change.applied):
                self._held.append(change)
            elif change.withdrawn and any(change.withdrawn == each.applied for each in self._held):
                self._held.pop()
            elif any(feed.news(change, player_entries)):
                yield from (*self._held, change)
                self._held = []

    def _written(self, entries: Iterable[LogEntry]) -> str:
        if self._brief:
            entries = (entry._replace(workings=()) for entry in entries)
        entries = entries if self._every_turn else self._headed(entries)
        return "".join(map(self._writer.entry, entries))

    def _headed(self, entries: Iterable[LogEntry]) -> Iterator[LogEntry]:
        """A deed from hiding stands under nobody's name."""
        for entry in entries:
            if entry.unseen and not self._in_hiding:
                yield LogEntry("turn", tr("story.from_hiding"))
            elif self._in_hiding and entry.actor and entry.target:
                yield LogEntry("turn", entry.actor)
            is_aftermath = entry.kind not in ("turn", "round") and not (
                entry.actor and entry.target
            )
            self._in_hiding = entry.unseen or (self._in_hiding and is_aftermath)
            yield entry

    def _cast(self, fight: Fight) -> list[Combatant]:
        if self._gm:
            return sorted(fight.lineup, key=lambda who: who.id)
        numbers = player_numbers(fight)
        return sorted(in_sight(fight), key=lambda who: numbers[who.id])

    def _outcome(self, system: System, fight: Fight, entries: Sequence[LogEntry]) -> list[str]:
        if fight.phase == "preparing":
            return [tr("log.not_begun")]
        endings = [f"{entry.text}." for entry in entries if feed.is_ending(entry)]
        if fight.phase == "running":
            endings = [tr("log.unfinished", round=fight.round if self._gm else told_round(fight))]
        fates = defaultdict[str, list[Combatant]](list)
        for who in self._cast(fight):
            if not who.arrives:
                collapsed = who.status == "active" and not system.can_act(who)
                fates["collapsed" if collapsed else who.status].append(who)
        names = {"active": msg("log.still_standing"), "collapsed": msg("log.unable")}
        return endings[-1:] + [
            self._fact(names.get(fate) or label(fate), fates[fate]) for fate in sorted(fates)
        ]

    def _fact(self, what: Text, company: Sequence[Combatant]) -> str:
        names = tuple(who.name if self._gm else who.alias or who.name for who in company)
        return tr("log.fact", what=title(what), names=names) if names else ""


def log_document(writer: Format, *, gm: bool, brief: bool) -> Transcript | Story:
    """For a program, a brief log keeps an entry for each deed."""
    if brief and not isinstance(writer, JsonLines):
        return Story(writer, gm=gm)
    return Transcript(writer, gm=gm, brief=brief)
