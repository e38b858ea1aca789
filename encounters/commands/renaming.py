"""Gear that gets another name, and everything that knew it by the old one."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from encounters.core.model.sheets import COUNTERS, Layout, S, Sheet
from encounters.core.model.state import Combatant
from encounters.core.spelling import clean, find
from encounters.core.wording import Refusal

# For each kind of gear, the new names by the old ones.
Renamings = dict[str, dict[str, str]]
# The fields of gear that name a counter.
DRAWS_ON = ("ammo", "pays")


def following(who: Combatant, renamings: Renamings) -> Combatant:
    """Still holding, missing and having spent the same things. The sheet is left alone."""
    weapons, stocks = renamings.get("weapon", {}), renamings.get(COUNTERS.kind, {})
    # A counter that was taken off the sheet may have left its name to another.
    spent = {name: points for name, points in who.spent if name not in (*stocks, *stocks.values())}
    spent |= {stocks[name]: points for name, points in who.spent if name in stocks}
    names = {old: new for pairs in renamings.values() for old, new in pairs.items()}
    who = replace(
        who,
        wielded=weapons.get(who.wielded, who.wielded),
        lost=tuple(weapons.get(name, name) for name in who.lost),
        spent=tuple(sorted(spent.items())),
        uses=tuple(replace(use, name=names.get(use.name, use.name)) for use in who.uses),
        fired=tuple(names.get(name, name) for name in who.fired),
    )
    return who.with_gear_renamed(renamings)


def redirected(layout: Layout, sheet: S, renamings: Renamings) -> S:
    """With the gear that named a renamed counter or weapon still naming it."""
    stocks, weapons = renamings.get(COUNTERS.kind, {}), renamings.get("weapon", {})
    for slot, piece in layout.gear(sheet):
        for key, names in (*((key, stocks) for key in DRAWS_ON), ("with_", weapons)):
            if old := find(getattr(piece, key, ""), names):
                sheet = slot.put(sheet, replace(piece, **{key: names[old]}))
    return sheet


def typed_renamings(
    layout: Layout, before: Sheet, after: Sheet, values: Mapping[str, str]
) -> Renamings:
    """What pairs such as `Sword.name=Blade` have done."""
    renamings: Renamings = {}
    for gear, name in _names_given(values):
        # A piece that came with the same command has nothing to keep.
        with suppress(Refusal):
            slot, piece = layout.piece(before, gear)
            if all(each.name != piece.name for each in slot.on(after)):
                renamings.setdefault(slot.kind, {})[piece.name] = name
    return renamings


def _names_given(values: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for key, typed in values.items():
        gear, _, field = key.rpartition(".")
        if gear and find(field, ["name"]):
            yield gear, clean(typed)


def evident_renamings(layout: Layout, before: Sheet, after: Sheet) -> Renamings:
    """Pieces that differ in nothing but their words, as starter gear does in the other language."""
    return {
        slot.kind: {
            old.name: new.name
            for old, new in zip(slot.on(before), slot.on(after), strict=False)
            if replace(old, name=new.name, description=new.description) == new
            and all(piece.name != old.name for piece in slot.on(after))
        }
        for slot in layout.slots
    }


def write_renamings(renamings: Renamings) -> str:
    """As a step holds them beside a form's patch, which cannot tell a new name from a new piece."""
    return msgspec.json.encode(renamings).decode() if renamings else ""


def read_renamings(text: str) -> Renamings:
    try:
        return msgspec.json.decode(text, type=Renamings)
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("error.bad_sheet") from None
