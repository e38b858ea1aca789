"""The story as a document: of one fight, as it goes on, or of a whole evening."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from encounters.core.play.history import History, HistoryChange
from encounters.core.system import System
from encounters.core.wording import tr
from encounters.log import feed
from encounters.log.entries import LogEntry, gm_entries
from encounters.log.formats import Format
from encounters.log.players import heading, player_entries
from encounters.log.story.highlights import highlights, tallies
from encounters.log.story.rounds import Round, rounds_of
from encounters.log.story.standing import cast_of, standing


def day_of(moment: float | None) -> str:
    year, month, day = time.strftime("%Y %m %d", time.localtime(moment)).split()
    return tr("log.date", year=year, month=month, day=day)


class Story:
    """One fight. It answers as `Transcript` does."""

    def __init__(self, writer: Format, *, gm: bool = False) -> None:
        self._writer, self._gm = writer, gm
        self._printed: list[LogEntry] = []

    def so_far(
        self,
        name: str,
        system: System,
        history: History,
        ended: float | None,
        *,
        live: bool = False,
    ) -> str:
        rounds = rounds_of(system, history, gm=self._gm)
        fight = rounds[-1].end[2]
        facts = list(filter(None, (day_of(ended), cast_of(fight, gm=self._gm))))
        text = self._writer.opening(name if self._gm else heading(fight), facts)
        if live:
            self._printed = _finished(rounds)
            return text + _written(self._writer, self._printed)
        return text + _told(self._writer, system, rounds, gm=self._gm)

    def news(self, system: System, history: History, changes: Iterable[HistoryChange]) -> str:
        """What is printed cannot be taken back, so a change to it is announced."""
        rounds = rounds_of(system, history, gm=self._gm)
        old, now = self._printed, _finished(rounds)
        self._printed = now
        same = next((n for n, e in enumerate(old) if now[n : n + 1] != [e]), len(old))
        news = now[same:]
        if same < len(old):
            read = gm_entries if self._gm else player_entries
            said = (entry for change in changes for entry in feed.news(change, read))
            corrections = [entry for entry in said if entry.kind == "correction"]
            taken = LogEntry("correction", tr("log.taken_back", what=old[-1].text))
            # An undo may only have opened a turn again, whose line then comes once more.
            news = (corrections or [taken]) + now[len(old) :]
        text = _written(self._writer, news)
        ends = any(each.ends_fight and each.closing in news for each in rounds)
        found = highlights(rounds) if ends else []
        return text + (self._writer.closing(found) if found else "")


def _finished(rounds: Sequence[Round]) -> list[LogEntry]:
    lines = (entry for each in rounds for entry in each.entries(fold=False, unfinished=False))
    return [entry._replace(workings=()) for entry in lines]


def _written(writer: Format, entries: Iterable[LogEntry], *, workings: bool = False) -> str:
    return "".join(
        writer.line(each if workings else each._replace(workings=())) for each in entries
    )


def _told(
    writer: Format, system: System, rounds: Sequence[Round], *, gm: bool, workings: bool = False
) -> str:
    """The lines, the outcome with its highlights, and what was done after it."""
    last = max((n for n, each in enumerate(rounds) if each.number or each.ends_fight), default=None)
    if last is None:
        before = _written(writer, rounds[0].entries(), workings=workings)
        return before + writer.closing([tr("log.not_begun")])
    entries = [entry for each in rounds[: last + 1] for entry in each.entries()]
    final = rounds[last]
    now = standing(system, final.end[2], final.number, gm=gm, over=False)
    outcome = writer.closing([entries.pop().text if final.ends_fight else now, *highlights(rounds)])
    afterwards = (entry for each in rounds[last + 1 :] for entry in each.entries())
    before, after = (_written(writer, each, workings=workings) for each in (entries, afterwards))
    return before + outcome + after


class Episode(NamedTuple):
    """A fight of a chronicle, and what the party did before the next."""

    system: System
    history: History
    ended: float | None
    afterwards: Sequence[LogEntry] = ()


def chronicle(
    writer: Format, episodes: Sequence[Episode], name: str = "", *, workings: bool = False
) -> Iterator[str]:
    """For the players. Several fights get a list of contents."""
    fights = [rounds_of(each.system, each.history) for each in episodes]
    names = [heading(rounds[-1].end[2]) for rounds in fights]
    names = [f"{each} {n}" if names.count(each) > 1 else each for n, each in enumerate(names, 1)]
    days = list(dict.fromkeys(day_of(each.ended) for each in episodes))
    span = " – ".join(dict.fromkeys((days[0], days[-1])))
    yield writer.opening(name or tr("story.chronicle"), [span])
    yield writer.contents(names) if names[1:] else ""
    for n, (episode, rounds) in enumerate(zip(episodes, fights, strict=True), 1):
        facts = [day_of(episode.ended) if days[1:] else "", cast_of(rounds[-1].end[2], gm=False)]
        yield writer.section(n, names[n - 1], list(filter(None, facts)))
        yield _told(writer, episode.system, rounds, gm=False, workings=workings)
        if episode.afterwards:
            between = [LogEntry("round", tr("story.between")), *episode.afterwards]
            yield _written(writer, between, workings=workings)
    if lines := tallies(fights):
        yield writer.section(len(fights) + 1, tr("story.tally"), lines)
