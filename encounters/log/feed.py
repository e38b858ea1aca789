"""The log of a whole fight, and of what happens to it from then on."""

from collections import Counter
from collections.abc import Callable, Iterator

from encounters.core.play.history import History, HistoryChange, Revision, Step
from encounters.core.wording import tr
from encounters.log.entries import LogEntry, gm_entries, headline, listed, marked_once

# `gm_entries` or `player_entries`.
Narrator = Callable[[Step], list[LogEntry]]


# A correction's line names at most this many sentences of each kind.
_MOST = 8


def so_far(history: History, read: Narrator) -> Iterator[LogEntry]:
    for number, step in enumerate(history.steps(), 1):
        yield from _numbered(read(step), number, read)


def by_turns(read: Narrator) -> Narrator:
    """The same narrator, with one heading for a group's turn."""

    def grouped(step: Step) -> list[LogEntry]:
        entries: list[LogEntry] = []
        place, names = 0, list[str]()
        for entry in marked_once(read(step)):
            if entry.kind == "turn" and names:
                names.append(entry.text)
                workings = entries[place].workings + entry.workings
                entries[place] = LogEntry("turn", listed(names), workings)
                continue
            if entry.kind == "turn":
                place, names = len(entries), [entry.text]
            elif entry.kind in ("round", "fall"):
                names = []
            entries.append(entry)
        return entries

    return grouped


def backwards(history: History, read: Narrator, *, live: bool = False) -> Iterator[LogEntry]:
    """The log for people, newest first and with no empty heading. If `live`, one may yet fill."""
    read = by_turns(read)
    filled = {"turn": live, "round": live}
    for entry in (entry for step in history.backwards() for entry in reversed(read(step))):
        if entry.kind not in filled:
            filled = {"turn": True, "round": True}
            yield entry
            continue
        kept = filled[entry.kind] or bool(entry.workings) or is_ending(entry)
        filled = {"turn": False, "round": entry.kind == "turn" and (kept or filled["round"])}
        if kept:
            yield entry


def is_ending(entry: LogEntry) -> bool:
    """The fight's end has the kind of a round's heading."""
    return entry.kind == "round" and not entry.text.startswith(tr("log.round", round=""))


def news(change: HistoryChange, read: Narrator) -> Iterator[LogEntry]:
    """What is printed cannot be taken back, so a change is announced, if it can be seen."""
    entries = []
    if change.revision:
        entries = _revised(change.revision, read)
    if change.withdrawn and (seen := read(change.withdrawn)):
        entries.append(LogEntry("correction", tr("log.taken_back", what=headline(seen))))
    if change.applied:
        entries += read(change.applied)
    yield from _numbered(entries, change.number, read)


def _numbered(entries: list[LogEntry], number: int, read: Narrator) -> list[LogEntry]:
    return [entry._replace(step=number) for entry in entries] if read is gm_entries else entries


def _revised(revision: Revision, read: Narrator) -> list[LogEntry]:
    """One line, made only of what the reader has seen or would now see."""
    old, new = ([e._replace(marks=()) for step in steps for e in read(step)] for steps in revision)
    if old == new:
        return []
    gone, come = _only_in(old, new), _only_in(new, old)
    same = set(old)
    reworked = next((entry for entry in new if entry not in same), None)
    if gone or come:
        key = "log.revised" if gone and come else "log.revised_in" if come else "log.taken_back"
        text = tr(key, now=" ".join(come), what=" ".join(gone))
    else:
        text = tr("log.revised_alike", now=reworked.text) if reworked else tr("log.revised_order")
    return [LogEntry("correction", text, reworked.workings if reworked else ())]


def _only_in(these: list[LogEntry], others: list[LogEntry]) -> list[str]:
    """Without the headings of turns and rounds, which only follow from the rest."""
    counts = (
        Counter(e.text for e in each if e.kind not in ("turn", "round")) for each in (these, others)
    )
    texts = list((next(counts) - next(counts)).elements())
    return [*texts[:_MOST], "…"] if texts[_MOST:] else texts
