"""A hero's stat block for their own phone, in the words of the GM's."""

from collections.abc import Iterable

from encounters.core.mechanics.counters import counter_named
from encounters.core.model.sheets import Gear, Reserve, Slot, Trait
from encounters.core.model.state import Combatant
from encounters.core.system import System
from encounters.core.wording import tr
from encounters.log.glossary import translated
from encounters.web.seat_view import SheetLine, SheetPart
from tui.kit.text import Line
from tui.views.gear import details, piece_values, shifted
from tui.views.sheet import value_rows
from tui.views.traits import sentence


def describe(system: System, who: Combatant) -> list[SheetPart]:
    rows = filter(None, value_rows(system, who, system.derived(who)))
    parts = [SheetPart("", [SheetLine("", _facts(row)) for row in rows])]
    for slot in sorted(system.layout.slots, key=lambda slot: slot.kind in ("spell", "talent")):
        if lines := [_line(system, who, slot, piece) for piece in slot.on(who.sheet)]:
            parts.append(SheetPart(tr(f"block.{slot.kind}"), lines))
    return parts


def _line(system: System, who: Combatant, slot: Slot, piece: Gear) -> SheetLine:
    values = piece_values(system, who, slot, piece)
    if piece is slot.main(who.sheet, who.wielded):
        derived, effective = system.derived(who), system.presentation.effective
        for key in values.keys() & effective.keys() if slot.kind == "weapon" else ():
            values[key] = shifted(values[key], derived.get(effective[key]))
    facts = _facts(
        details(system, {k: v for k, v in values.items() if k not in ("max", "limitless")})
    )
    if isinstance(piece, Trait):
        facts = [("", sentence(system, piece))]
    elif isinstance(piece, Reserve):
        facts.insert(0, ("", counter_named(system.layout, who, piece.name).share))
    return SheetLine(translated(piece.name), facts, piece.description)


def _facts(items: Iterable[Line]) -> list[tuple[str, str]]:
    return [("".join(text for text, _ in item[:-1]).strip(), item[-1][0]) for item in items]
