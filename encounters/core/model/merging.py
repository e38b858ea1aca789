"""Laying what happened to a sheet in play over a newer edition of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from encounters.core.model.sheets import Filled, Gear, Layout, S


def merged(layout: Layout, base: S, played: S, edited: S) -> S:
    """`played` and `edited` both came from `base`. Where both changed a value, the edit wins."""
    gear = {
        slot.attribute: _pieces(*(slot.on(each) for each in (base, played, edited)))
        for slot in layout.slots
    }
    return replace(_record(base, played, edited), **gear)


def _record(base: Filled, played: Filled, edited: Filled) -> Filled:
    changed = (
        key for key in edited.__struct_fields__ if getattr(edited, key) != getattr(base, key)
    )
    values = {key: getattr(edited, key) for key in changed}
    qs = [getattr(each, "qs", None) for each in (base, played, edited)]
    if qs[0] is not None and qs[1] is not None and qs[2] not in (None, qs[0]) and qs[1] != qs[0]:
        # Wear stays as many steps.
        values |= {"qs": max(0, values["qs"] + qs[1] - qs[0]), "qs_original": qs[2]}
    return replace(played, **values)


def _pieces(
    base: Sequence[Gear], played: Sequence[Gear], edited: Sequence[Gear]
) -> tuple[Gear, ...]:
    # A piece that only has another name, as starter gear does in the other language, is the same.
    pairs = zip(base, edited, strict=False)
    renamed = {
        old.name: now.name
        for old, now in pairs
        if replace(old, name=now.name, description=now.description) == now
        and now.name not in (each.name for each in base)
    }
    was, held = (
        {(name := renamed.get(piece.name, piece.name)): replace(piece, name=name) for piece in each}
        for each in (base, played)
    )
    new = {piece.name: piece for piece in edited}
    order = (*held, *new) if list(was) == list(new) else (*new, *held)
    kept = []
    for name in dict.fromkeys(order):
        if name not in was:
            kept.append(new.get(name) or held[name])
        elif name in held and name in new:
            kept.append(_record(was[name], held[name], new[name]))
    return tuple(kept)
