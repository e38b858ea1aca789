"""How two editions of an entry differ, as a short list of old → new."""

from collections.abc import Iterator
from itertools import starmap

from msgspec import inspect

from bestiary.entry import Entry
from bestiary.spoken import spoken
from encounters.core.model.sheets import Gear, Record, Sheet, Slot, own_fields
from encounters.core.system import System
from encounters.core.wording import Msg, Text, label, msg, title

_QUOTED = 60


def differences(system: System, old: Entry, new: Entry) -> Iterator[Msg]:
    before, after = old.record(system), new.record(system)
    slots = system.layout.slots if isinstance(after, Sheet) else ()
    about = (
        _shift(key, *(spoken(key, getattr(entry, key)) for entry in (old, new)))
        for key in ("name", "kind", "tags")
        if getattr(old, key) != getattr(new, key)
    )
    if values := (*about, *_values(before, after)):
        yield msg("assumed.read", values=values)
    for slot in slots:
        yield from _gear(slot, before, after)
    was, now = old.notes.splitlines(), new.notes.splitlines()
    yield from (msg("differs.note_gone", line=_short(line)) for line in was if line not in now)
    yield from (msg("differs.note_new", line=_short(line)) for line in now if line not in was)


def additions(system: System, source: Entry, entry: Entry) -> Iterator[Text]:
    """What the entry has that its source does not."""
    layout, read, sheet = system.layout, source.record(system), entry.record(system)
    known = {(slot.kind, piece.name): piece for slot, piece in layout.gear(read)}
    yield from (label(key) for key, _, _ in _changed(read, sheet) if key in layout.fields)
    for slot, piece in layout.gear(sheet):
        if (old := known.get((slot.kind, piece.name))) is None:
            yield piece.name
        elif keys := tuple(label(key) for key, _, _ in _changed(old, piece)):
            yield msg("differs.of", name=piece.name, keys=keys)
    yield from (label(k) for k in ("tags", "notes") if getattr(source, k) != getattr(entry, k))


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _QUOTED else f"{text[: _QUOTED // 2]}…{text[-_QUOTED // 2 :]}"


def _shift(key: str, old: str, new: str) -> Msg:
    return msg("differs.value", key=label(key), old=_short(old) or "–", new=_short(new) or "–")


def _changed(before: Record, after: Record) -> Iterator[tuple[str, str, str]]:
    """Each value that differs, with its key. Gear is no value."""
    for key, field in own_fields(type(after)).items():
        if not isinstance(getattr(field.kind, "item_type", None), inspect.StructType):
            old, new = (
                "?" if key in each.missing else spoken(key, getattr(each, field.attribute))
                for each in (before, after)
            )
            if old != new:
                yield key, old, new


def _values(before: Record, after: Record) -> Iterator[Msg]:
    return starmap(_shift, _changed(before, after))


def _gear(slot: Slot, before: Sheet, after: Sheet) -> Iterator[Msg]:
    was, now = ({piece.name: piece for piece in slot.on(sheet)} for sheet in (before, after))
    kind = title(label(slot.kind))
    changed = {name: tuple(_values(was[name], now[name])) for name in now if name in was}
    yield from (msg("assumed.gear", name=name, values=v) for name, v in changed.items() if v)
    if new := tuple(_named(slot, now[name]) for name in now if name not in was):
        yield msg("differs.new", kind=kind, names=new)
    if gone := tuple(name for name in was if name not in now):
        yield msg("differs.gone", kind=kind, names=gone)
    first, second = slot.main(before), slot.main(after)
    if slot.keys and first and second and first.name != second.name and first.name in now:
        yield msg("differs.main", kind=kind, old=first.name, new=second.name)


def _named(slot: Slot, piece: Gear) -> str:
    return f"{piece.name} {getattr(piece, slot.grade)}" if slot.grade else piece.name
