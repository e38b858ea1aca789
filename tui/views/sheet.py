"""Everything about one combatant or bestiary entry, as a stat block."""

from collections.abc import Mapping

from bestiary.entry import BEINGS, Entry
from encounters.core.mechanics.counters import counters
from encounters.core.model.fields import written
from encounters.core.model.sheets import COUNTERS, Gear, Record, own_fields
from encounters.core.model.state import Combatant, Fight
from encounters.core.system import System
from encounters.core.wording import label, say, title, tr
from tui.kit.text import Line, flow, plain, wrap
from tui.views.grid import state


def pair(key: str, value: object) -> Line:
    if value is True:
        return plain(say(label(key)))
    text = written(value)
    return (f"{say(label(key))} ", "faint"), (say(label(text)) if text.isalpha() else text, "")


def _stated(record: Record, derived: Mapping[str, object]) -> list[Line]:
    """What differs from the default, what the rules work out, and what is still unknown."""
    values: dict[str, object] = {key: value for key, value in derived.items() if value is not False}
    for key, field in own_fields(type(record)).items():
        value = getattr(record, field.attribute)
        if key in record.missing:
            values[key] = "?"
        elif key not in values and (
            value != field.default or (isinstance(value, str) and "W" in value)
        ):
            values[key] = value
    return [pair(key, value) for key, value in values.items()]


def worked_out(system: System, who: Combatant) -> list[Line]:
    """The derived values that are not simply the main gear's."""
    gear_keys = set(system.layout.keys) - set(system.layout.fields)
    derived = system.derived(who)
    return [pair(key, value) for key, value in derived.items() if value and key not in gear_keys]


def _piece(piece: Gear, derived: Mapping[str, object], width: int, held: bool) -> list[Line]:
    name = plain(f"{'▶' if held else '–'} {piece.name}", "strong")
    return flow([name, *_stated(piece, derived)], width, hanging="   ")


def fighter_lines(system: System, who: Combatant, width: int) -> list[Line]:
    layout, derived = system.layout, system.derived(who)
    values: dict[str, object] = {}
    for key, field in layout.fields.items():
        value = getattr(who.sheet, field.attribute)
        if key in who.sheet.missing:
            values[key] = "?"
        elif key not in derived and (value != field.default or key in system.attack_keys) and value:
            values[key] = value
    for track in system.tracks:
        now, most = track.of(who)
        values[track.key] = most if now == most else f"{now}/{most}"
    own = [
        pair(key, values[key])
        for key in layout.fields
        if key in values and key not in layout.reserves
    ]
    own += [pair(each.name, f"{each.value}/{each.max}") for each in counters(layout, who)]
    lines = [*flow(own, width), *flow(worked_out(system, who), width)]
    main = layout.slot("weapon").main(who.sheet, who.wielded)
    for piece in (piece for slot, piece in layout.gear(who.sheet) if slot is not COUNTERS):
        lines += _piece(piece, system.gear_derived(who, piece), width, piece is main)
    return lines


def detail_lines(system: System, fight: Fight, who: Combatant, width: int) -> list[Line]:
    facts = [title(label(who.side)), tr("sheet.rolls", who=label(who.roller))]
    if who.group:
        facts.append(tr("sheet.group", name=who.group))
    lines = wrap(" · ".join(facts), width, "faint", hanging=" ")
    if words := state(system, fight, who):
        lines += wrap(", ".join(words), width, "warn", hanging=" ")
    for held in who.conditions:
        if held.modifiers:
            changes = [pair(key, f"{amount:+}") for key, amount in held.modifiers]
            lines += flow([plain(f"{say(label(held.name))}:"), *changes], width, hanging="   ")
    return [*lines, *fighter_lines(system, who, width)]


def entry_lines(system: System, entry: Entry, width: int) -> list[Line]:
    about = " · ".join([say(label(system.key)), say(label(entry.kind)), *entry.tags])
    lines = [*wrap(entry.name, width, "title"), *wrap(about, width, "faint")]
    if entry.kind in BEINGS:
        lines += fighter_lines(system, entry.fighter(system), width)
    else:
        lines += flow(_stated(entry.record(system), {}), width)
    notes = [line for text in entry.notes.splitlines() for line in wrap(text, width, hanging=" ")]
    return [*lines, *([(), *notes] if notes else [])]
