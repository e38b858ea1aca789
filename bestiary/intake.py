"""The one way into the bestiary for files and pastes: read, compare, report. Nothing is written."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from bestiary import formats
from bestiary.entry import BEINGS, Entry, Key
from bestiary.formats.findings import Finding, Found, Skipped
from bestiary.library import Bestiary
from bestiary.supplies import Precedents, has_gaps
from encounters.core.spelling import clean
from encounters.core.wording import Msg, Refusal, Text, label, msg, say, tr
from encounters.systems import SYSTEMS

PASTE = "-"


class Arrival(NamedTuple):
    found: Found
    standing: Literal["new", "changed", "unchanged"]


@dataclass
class Intake:
    """What the sources hold, and what saving it would do."""

    sources: list[tuple[Msg, list[Arrival | Skipped | Msg]]] = field(default_factory=list)

    @property
    def convertible(self) -> bool:
        return any(dict(heading.args)["why"] == formats.PRINTED for heading, _ in self.sources)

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
    bestiary: Bestiary,
    sources: Sequence[tuple[str, bytes]],
    rules: str | None,
    *,
    convert: bool = False,
) -> Intake:
    """`rules` is for sources that do not say. One unreadable source refuses them all."""
    reading, seen = Intake(), set[Key]()
    precedents = cache(lambda key: Precedents(bestiary.system(key), bestiary.own(key)))
    for source, data in sources:
        name = tr("importing.paste") if source == PASTE else clean(source)
        form, findings = formats.read(bestiary, name, data, rules, convert=convert)
        _require_entries(name, findings)
        items = [
            _weigh(bestiary, _completed(it, precedents), seen) if isinstance(it, Found) else it
            for it in findings
        ]
        if convert and form != formats.PRINTED:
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


def _completed(found: Found, precedents: Callable[[str], Precedents]) -> Found:
    """With the numbers that the bestiary has for its gaps, and a word on those that remain."""
    if not has_gaps(found.entry):
        return found
    entry, names = precedents(found.entry.rules).complete(found.entry)
    taken = [msg("assumed.taken_over", names=tuple(names))] if names else []
    return Found(entry, found.place, (*found.remarks, *taken, *_gaps(entry)))


def _gaps(entry: Entry) -> Iterator[Msg]:
    owners: dict[tuple[str, ...], list[str]] = {}
    if keys := entry.values.get("missing"):
        owners[tuple(keys)] = [entry.name]
    for slot in SYSTEMS[entry.rules].layout.slots:
        lacking = [piece for piece in entry.values.get(slot.attribute, ()) if "missing" in piece]
        if lacking and slot.kind == "talent":
            yield msg("assumed.no_check", names=tuple(piece["name"] for piece in lacking))
            continue
        for piece in lacking:
            owners.setdefault(tuple(piece["missing"]), []).append(piece["name"])
    for keys, names in owners.items():
        yield msg("assumed.missing", name="; ".join(names), keys=tuple(map(label, keys)))


def _weigh(bestiary: Bestiary, found: Found, seen: set[Key]) -> Arrival | Skipped:
    entry = found.entry
    if entry.key in seen:
        return Skipped(found.place, msg("importing.twice", name=entry.name))
    seen.add(entry.key)
    system = bestiary.system(entry.rules)
    if entry.kind in BEINGS and (doubts := system.doubts(entry.record(system))):
        found = found._replace(remarks=(*found.remarks, *doubts))
    old = bestiary.find(entry.rules, entry.kind, entry.name)
    if old is None:
        return Arrival(found, "new")
    if fault := old.fault(system):
        return Arrival(found._replace(remarks=(*found.remarks, fault)), "changed")
    # Records are compared, since stored values may spell out what is only a default.
    before, after = ((e.kind, e.name, e.tags, e.notes, e.record(system)) for e in (old, entry))
    return Arrival(found, "unchanged" if before == after else "changed")
