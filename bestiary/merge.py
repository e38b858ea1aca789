"""Putting an edit on an entry that another program has changed meanwhile."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bestiary.entry import Entry, plain
from encounters.core.model.fields import fields, written
from encounters.core.model.sheets import Gear
from encounters.core.system import System
from encounters.core.wording import label, say

S = TypeVar("S", bound=Struct)


class Merge:
    """Field by field, and gear by its name. Where both changed the same, `mine` holds."""

    def __init__(self, system: System, base: Entry, mine: Entry, theirs: Entry) -> None:
        self.entry, self.theirs = mine, theirs
        # What the other program wrote in each field that both changed.
        self.clashes: list[str] = []
        entries = (base, mine, theirs)
        # What is faulty, or has become another kind of thing, has no fields to compare.
        if base.key[:2] == mine.key[:2] and not any(entry.fault(system) for entry in entries):
            about = self._record(*map(_heading, entries))
            records = (replace(entry, name=mine.name).record(system) for entry in entries)
            self.entry = replace(about, values=plain(self._record(*records)))

    def _record(self, base: S, mine: S, theirs: S) -> S:
        changes: dict[str, object] = {}
        for key, field in fields(type(mine)).items():
            old, own, other = (getattr(each, field.attribute) for each in (base, mine, theirs))
            if own in (old, other):
                continue
            items = (*old, *own, *other) if isinstance(own, tuple) else ()
            if items and isinstance(items[0], Gear):
                own = self._gear(old, own, other)
            elif other != old and items and isinstance(items[0], str):
                kept = [word for word in other if word in own or word not in old]
                own = (*kept, *(word for word in own if word not in (*old, *kept)))
            elif other != old:
                self.clashes.append(f"{say(label(key))} {' '.join(written(other).split()) or '–'}")
            changes[field.attribute] = own
        return replace(theirs, **changes)

    def _gear(
        self, base: Sequence[Gear], mine: Sequence[Gear], theirs: Sequence[Gear]
    ) -> tuple[Gear, ...]:
        before, own, other = (
            {piece.name: piece for piece in each} for each in (base, mine, theirs)
        )
        pieces: list[Gear] = []
        for name in own | other:
            old, ours, others = before.get(name), own.get(name), other.get(name)
            if ours and others:
                pieces.append(self._record(old or type(ours)(name=name), ours, others))
            elif (piece := ours or others) and piece != old:
                # New on one side, or changed there while the other side removed it.
                pieces.append(piece)
        return tuple(pieces)


def _heading(entry: Entry) -> Entry:
    return Entry(
        rules=entry.rules, kind=entry.kind, name=entry.name, tags=entry.tags, notes=entry.notes
    )
