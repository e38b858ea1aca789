"""The one way into the bestiary for files and pastes: read, compare, report, save."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from bestiary.comparison import Arrival, EntryChanges
from bestiary.entry import Entry, Key
from bestiary.formats.findings import Finding, Found, Skipped
from bestiary.formats.reading import PRINTED, read
from bestiary.library import Bestiary, Changes
from encounters.core.spelling import clean
from encounters.core.wording import Msg, Refusal, Text, label, msg, say, tr

PASTE = "-"


class Receipt(NamedTuple):
    saved: list[Entry]
    undo: Changes
    # Those that were not saved, because another program came in between.
    overtaken: tuple[str, ...]


@dataclass
class Intake:
    """What the sources hold, and what saving it would do."""

    sources: list[tuple[Msg, list[Arrival | Skipped | Msg]]] = field(default_factory=list)

    @property
    def convertible(self) -> bool:
        return any(dict(heading.args)["why"] == PRINTED for heading, _ in self.sources)

    @property
    def arrivals(self) -> list[Arrival]:
        return [item for _, items in self.sources for item in items if isinstance(item, Arrival)]

    @property
    def conflicts(self) -> int:
        """How many would change an entry that is there."""
        return sum(arrival.standing == "changed" for arrival in self.arrivals)

    def _due(self, replace: bool) -> list[Arrival]:
        wanted = ("new", "changed") if replace else ("new",)
        return [arrival for arrival in self.arrivals if arrival.standing in wanted]

    def entries(self, replace: bool) -> list[Entry]:
        return [arrival.found.entry for arrival in self._due(replace)]

    def save(self, bestiary: Bestiary, replace: bool) -> Receipt:
        """Only over what the report was made from."""
        due, saved, overtaken = self._due(replace), list[Entry](), list[str]()

        def changes() -> Changes:
            listed = cache(bestiary.entries)
            for (entry, *_), _, old in due:
                if listed(entry.rules).get(entry.key) == old:
                    saved.append(entry)
                else:
                    overtaken.append(entry.name)
            return bestiary.changes(saved)

        undo = bestiary.revise(changes) if due else {}
        return Receipt(saved, undo, tuple(overtaken))

    def report(self, replace: bool) -> list[str]:
        lines, tally = [], Counter[str]()
        for heading, items in self.sources:
            lines.append(say(heading))
            for item in items:
                if isinstance(item, Arrival):
                    held_back = item.standing == "changed" and not replace
                    tally["skipped" if held_back else item.standing] += 1
                    lines += _lines(item.found, "exists" if held_back else item.standing)
                elif isinstance(item, Skipped):
                    tally["skipped"] += 1
                    lines.append(f"  {tr('importing.skipped', what=item.reason)}")
                else:
                    lines.append(f"  {say(item)}")
        counts = {key: tally[key] for key in ("new", "changed", "unchanged", "skipped")}
        return [*lines, tr("importing.tally", **counts)]


def _lines(found: Found, standing: str) -> Iterator[str]:
    entry = found.entry
    what = msg("importing.entry", name=entry.name, kind=label(entry.kind), rules=label(entry.rules))
    yield f"  {tr(f'importing.{standing}', what=what)}"
    yield from (f"    {say(remark)}" for remark in found.remarks)


def read_sources(
    bestiary: Bestiary,
    sources: Sequence[tuple[str, bytes]],
    rules: str | None,
    *,
    convert: bool = False,
) -> Intake:
    """`rules` is for sources that do not say. One unreadable source refuses them all."""
    reading, seen = Intake(), set[Key]()
    comparison = cache(partial(EntryChanges, bestiary, seen))
    for source, data in sources:
        name = tr("importing.paste") if source == PASTE else clean(source)
        form, findings = read(bestiary, name, data, rules, convert=convert)
        _require_entries(name, findings)
        items = [
            comparison(it.entry.rules).weigh(it) if isinstance(it, Found) else it for it in findings
        ]
        if convert and form != PRINTED:
            items.append(Msg("importing.not_converted"))
        others = {it.entry.rules for it in findings if isinstance(it, Found)} - {rules}
        if rules and others:
            items.append(msg("importing.other_rules", rules=label(others.pop())))
        reading.sources.append((msg("error.in_file", path=name, why=form), items))
    return reading


def _require_entries(name: str, findings: Sequence[Finding]) -> None:
    if not any(isinstance(finding, Found) for finding in findings):
        reasons = (finding.reason for finding in findings if isinstance(finding, Skipped))
        why: Text = next(reasons, Msg("importing.no_entries"))
        raise Refusal("importing.nothing", path=name, why=why)
