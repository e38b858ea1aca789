"""Putting changes on an entry that has been changed meanwhile: by another program, or by the GM."""

import re
from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bestiary.entry import Entry, bare, plain
from bestiary.spoken import spoken
from bestiary.supplies import taken_over
from encounters.core.model.fields import fields
from encounters.core.model.sheets import Gear, Record
from encounters.core.system import System
from encounters.core.wording import label, say

S = TypeVar("S", bound=Struct)


class Merge:
    """Field by field, and gear by its name. Where both changed the same, `mine` holds."""

    def __init__(self, system: System, base: Entry, mine: Entry, theirs: Entry) -> None:
        self.entry, self.theirs = mine, theirs
        # What the other side had in each field that both changed.
        self.clashes: list[str] = []
        entries = (base, mine, theirs)
        # What is faulty, or has become another kind of thing, has no fields to compare.
        if base.key[:2] == mine.key[:2] and not any(entry.fault(system) for entry in entries):
            about = self._fields(_heading(base), _heading(mine), _heading(theirs))
            old, own, other = (replace(entry, name=mine.name).record(system) for entry in entries)
            self.entry = replace(about, values=plain(self._record(old, own, other)))

    def _record(self, base: Record, mine: Record, theirs: Record, owner: str = "") -> Record:
        # A number that is not known changes nothing, and what stands in for it is no value.
        known = taken_over(mine, theirs)
        merged = self._fields(taken_over(base, theirs), known, theirs, owner)
        newly = [key for key in base.missing if key not in (*mine.missing, *theirs.missing)]
        for key, field in fields(type(mine)).items():
            other = getattr(theirs, field.attribute)
            if key in newly and getattr(merged, field.attribute) != other:
                self._clash(owner, key, other)
        return replace(merged, missing=known.missing)

    def _fields(self, base: S, mine: S, theirs: S, owner: str = "") -> S:
        changes: dict[str, object] = {}
        for key, field in fields(type(mine)).items():
            old, own, other = (getattr(each, field.attribute) for each in (base, mine, theirs))
            if own in (old, other):
                continue
            items = (*old, *own, *other) if isinstance(own, tuple) else ()
            if items and isinstance(items[0], Gear):
                own = self._gear(old, own, other)
            elif other != old and items and isinstance(items[0], str):
                own = _words(old, own, other, graded=key != "tags")
            elif other != old and key in ("notes", "description"):
                own = _lines(old, own, other)
            elif other != old:
                self._clash(owner, key, other)
            changes[field.attribute] = own
        return replace(theirs, **changes)

    def _clash(self, owner: str, key: str, value: object) -> None:
        words = (*owner.split(), say(label(key)), *(spoken(key, value).split() or ["–"]))
        self.clashes.append(" ".join(words))

    def _gear(
        self, base: Sequence[Gear], mine: Sequence[Gear], theirs: Sequence[Gear]
    ) -> tuple[Record, ...]:
        renamed = _renamings(base, mine, theirs)
        before, own, other = (
            {
                (name := renamed.get(piece.name, piece.name)): replace(piece, name=name)
                for piece in each
            }
            for each in (base, mine, theirs)
        )
        # The first piece is the one in hand.
        leads = before and next(iter(own), None) != next(iter(before))
        pieces: list[Record] = []
        for name in own | other if leads else other | own:
            old, ours, others = before.get(name), own.get(name), other.get(name)
            if ours and others:
                pieces.append(self._record(old or type(ours)(name=name), ours, others, name))
            elif (piece := ours or others) and not (old and piece == taken_over(old, piece)):
                # New on one side, or changed there while the other side removed it.
                pieces.append(piece)
        return tuple(pieces)


def _heading(entry: Entry) -> Entry:
    return replace(bare(entry), values={})


def _renamings(
    base: Sequence[Gear], mine: Sequence[Gear], theirs: Sequence[Gear]
) -> dict[str, str]:
    """A piece that `theirs` has under a new name still has all the numbers that it had."""
    taken, kept = {piece.name for piece in (*base, *mine)}, {piece.name for piece in theirs}
    new = [piece for piece in theirs if piece.name not in taken]
    renamed = {}
    for old in (piece for piece in base if piece.name not in kept):
        if found := next((piece for piece in new if _has_the_numbers(piece, old)), None):
            renamed[old.name] = found.name
            new.remove(found)
    return renamed


def _has_the_numbers(piece: Gear, old: Gear) -> bool:
    was, now = plain(taken_over(old, piece)), plain(piece)
    keys = was.keys() - {"missing", "description"}
    return bool(keys & plain(old).keys()) and all(now.get(key) == was[key] for key in keys)


def _words(
    base: Sequence[str], mine: Sequence[str], theirs: Sequence[str], *, graded: bool
) -> tuple[str, ...]:
    """`feint:2` takes the place of `feint`, if they are `graded`."""
    added = [word for word in mine if word not in (*base, *theirs)]
    outdone = {word.partition(":")[0] for word in added if graded}
    kept = (word for word in theirs if word in mine or word not in base)
    return (*(word for word in kept if word.partition(":")[0] not in outdone), *added)


def _lines(base: str, mine: str, theirs: str) -> str:
    """A list that has grown, as of a hero's abilities, takes the place of the shorter one."""
    old, own, other = (text.splitlines() for text in (base, mine, theirs))
    added = [line for line in own if line not in old and line not in other]
    lists = [set(re.split("[:,] ", line)) for line in added]
    kept = (line for line in other if line in own or line not in old)
    outgrown = {line for line in other if any(set(re.split("[:,] ", line)) < x for x in lists)}
    return "\n".join([*(line for line in kept if line not in outgrown), *added])
