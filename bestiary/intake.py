"""The one way into the bestiary for files and pastes: read, compare, report. Nothing is written."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bestiary import formats
from bestiary.entry import Entry, Key
from bestiary.formats.findings import Finding, Found, Skipped
from bestiary.library import Bestiary
from encounters.core.spelling import clean
from encounters.core.wording import Msg, Refusal, Text, label, msg, say, tr

PASTE = "-"


class Arrival(NamedTuple):
    found: Found
    standing: Literal["new", "changed", "unchanged"]


@dataclass
class Intake:
    """What the sources hold, and what saving it would do."""

    sources: list[tuple[Msg, list[Arrival | Skipped | Msg]]] = field(default_factory=list)

    @property
    def arrivals(self) -> list[Arrival]:
        return [item for _, items in self.sources for item in items if isinstance(item, Arrival)]

    @property
    def conflicts(self) -> int:
        """How many would replace an entry that differs from them."""
        return sum(arrival.standing == "changed" for arrival in self.arrivals)

    def entries(self, replace: bool) -> list[Entry]:
        """What to give to `Bestiary.save`."""
        wanted = ("new", "changed") if replace else ("new",)
        return [found.entry for found, standing in self.arrivals if standing in wanted]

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
    bestiary: Bestiary, sources: Sequence[tuple[str, bytes]], rules: str | None
) -> Intake:
    """`rules` is for sources that do not say. One unreadable source refuses them all."""
    reading, seen = Intake(), set[Key]()
    for source, data in sources:
        name = tr("importing.paste") if source == PASTE else clean(source)
        form, findings = formats.read(bestiary, name, data, rules)
        _require_entries(name, findings)
        items = [_weigh(bestiary, it, seen) if isinstance(it, Found) else it for it in findings]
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


def _weigh(bestiary: Bestiary, found: Found, seen: set[Key]) -> Arrival | Skipped:
    entry = found.entry
    if entry.key in seen:
        return Skipped(found.place, msg("importing.twice", name=entry.name))
    seen.add(entry.key)
    old = bestiary.find(entry.rules, entry.kind, entry.name)
    if old is None:
        return Arrival(found, "new")
    # Records are compared, since stored values may spell out what is only a default.
    system = bestiary.system(entry.rules)
    before, after = ((e.kind, e.name, e.tags, e.notes, e.record(system)) for e in (old, entry))
    return Arrival(found, "unchanged" if before == after else "changed")
