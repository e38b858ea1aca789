"""Everything about one combatant or bestiary entry, as a stat block."""

from collections.abc import Mapping, Sequence

from bestiary.entry import BEINGS, Entry
from encounters.core.mechanics.conditions import describe
from encounters.core.mechanics.counters import counters
from encounters.core.model.sheets import COUNTERS, Reserve, Trait
from encounters.core.model.state import Combatant, Condition, Fight
from encounters.core.system import System
from encounters.core.wording import label, say, title, tr
from tui.kit.text import Line, flow, plain, wrap
from tui.views.figures import pair, spoken, stated
from tui.views.gear import (
    description,
    details,
    flowed,
    piece_lines,
    shifted,
    talent_lines,
    trait_lines,
    weapon_table,
)
from tui.views.traits import sentence, withstands

# Whatever the system's own order, these come after arms and armour.
_LATER = {"spell": 1, "trait": 2, "talent": 3}


def _attributes(items: Sequence[Line], width: int) -> list[Line]:
    """In one row or, where that is too long, in two of the same length."""
    lines, half = flow(items, width), len(items) // 2
    return lines if len(lines) < 2 else [*flow(items[:half], width), *flow(items[half:], width)]


def value_rows(system: System, who: Combatant, derived: Mapping[str, object]) -> list[list[Line]]:
    """The attributes first. A row may be empty."""
    layout, look = system.layout, system.presentation
    own = {k: v for k, v in stated(who.sheet, {}).items() if k in layout.fields}
    attributes = stated(who.sheet, {}, look.attributes)
    shown = look.attributes if own.keys() & set(look.attributes) else ()
    values = stated(who.sheet, {}, look.essential)
    for key in (key for row in look.rows for key in row if key not in who.sheet.missing):
        now = derived.get(look.effective.get(key, ""))
        base = derived.get(key, values.get(key, now if key not in layout.fields else None))
        if base is not None and (base or key in own or key in look.essential):
            values[key] = shifted(base, now)
    for track in system.tracks:
        left, most = track.of(who)
        if track.key not in who.sheet.missing:
            values[track.key] = most if left == most else f"{left}/{most}"
    placed = {*look.attributes, *layout.reserves, *(key for row in look.rows for key in row)}
    rows = (*look.rows, [key for key in own if key not in placed])
    return [
        [pair(key, attributes[key]) for key in shown],
        *([pair(key, values[key]) for key in row if key in values] for row in rows),
    ]


def _counters(system: System, who: Combatant, width: int) -> list[Line]:
    items: list[Line] = [
        ((f"{stock.name} ", "faint"), (stock.share, "")) for stock in counters(system.layout, who)
    ]
    unknown = (each for key, each in system.layout.reserves.items() if key in who.sheet.missing)
    items += [((f"{reserve.name} ", "faint"), ("?", "")) for reserve in unknown]
    heading = plain(tr("block.counter"), "key")
    lines = flowed([heading, *items], width, hanging="   ") if items else []
    described: list[Reserve] = [each for each in who.sheet.counters if each.description]
    for each in described:
        lines += wrap(f"{each.name}: {' '.join(each.description.split())}", width, "faint", "   ")
    return lines


def fighter_lines(system: System, who: Combatant, width: int) -> list[Line]:
    derived = system.derived(who)
    now = {key: derived.get(other) for key, other in system.presentation.effective.items()}
    attributes, *rows = value_rows(system, who, derived)
    lines = [
        *_attributes(attributes, width),
        *(line for row in rows for line in flowed(row, width)),
    ]
    slots = (slot for slot in system.layout.slots if slot.on(who.sheet) and slot is not COUNTERS)
    for slot in sorted(slots, key=lambda slot: _LATER.get(slot.kind, 0)):
        if slot.kind == "weapon":
            lines += weapon_table(system, who, slot, now, width)
        elif slot.kind == "trait":
            lines += trait_lines(system, who.sheet.traits, width)
        elif slot.kind == "talent":
            lines += talent_lines(system, who, slot, width)
        else:
            lines += piece_lines(system, who, slot, now, width)
    lines += _counters(system, who, width)
    doubts = (wrap(say(doubt), width, "warn", " ! ") for doubt in system.doubts(who.sheet))
    return [*lines, *(line for doubt in doubts for line in doubt)]


def _condition(system: System, fight: Fight, who: Combatant, held: Condition) -> list[Line]:
    items = [plain(say(describe(held, who, fight)), "warn")]
    items += [pair(key, f"{amount * (held.level or 1):+}") for key, amount in held.modifiers]
    if harm := system.harm_of(who, held):
        items.append(plain(tr("block.harm", dice=harm)))
    if held.heal:
        items.append(plain(tr("block.heal", dice=held.heal)))
    if held.hold:
        items.append(pair("hold", spoken("resist", held.hold)))
    return [*items, *map(plain, withstands(held))]


def _conditions(system: System, fight: Fight, who: Combatant, width: int) -> list[Line]:
    each = [_condition(system, fight, who, held) for held in who.acquired]
    brief = [items[0] for items in each if len(items) == 1]
    brief += [plain(say(badge), "warn") for badge in system.badges(who)]
    if not (each or brief):
        return []
    lines = flowed([plain(tr("block.conditions"), "key"), *brief], width, hanging="   ")
    explained = (flowed(items, width, "   ", "     ") for items in each if len(items) > 1)
    return [*lines, *(line for part in explained for line in part)]


def _notes(text: str, width: int) -> list[Line]:
    lines = [line for part in text.splitlines() for line in wrap(part, width, "", "   ", "   ")]
    return [plain(f" {tr('block.notes')}", "key"), *lines] if lines else []


def detail_lines(system: System, fight: Fight, who: Combatant, width: int) -> list[Line]:
    facts = [title(label(who.side)), tr("sheet.rolls", who=label(who.roller))]
    if who.group:
        facts.append(tr("sheet.group", name=who.group))
    absence = [say(label(who.status))] if who.status != "active" else []
    if who.arrives:
        absence.append(f"{say(label('arrives'))} {who.arrives}")
    elif who.hidden:
        absence.append(say(label("hidden")))
    return [
        *wrap(" · ".join(facts), width, "faint", hanging=" "),
        *flow((plain(word, "warn") for word in absence), width),
        *fighter_lines(system, who, width),
        *_conditions(system, fight, who, width),
        *_notes(who.note, width),
    ]


def entry_lines(system: System, entry: Entry, width: int) -> list[Line]:
    about = " · ".join([say(label(system.key)), say(label(entry.kind)), *entry.tags])
    lines = [*wrap(entry.name, width, "title"), *wrap(about, width, "faint")]
    if entry.kind in BEINGS:
        lines += fighter_lines(system, entry.fighter(system), width)
    elif isinstance(piece := entry.record(system), Trait):
        lines += [
            *wrap(sentence(system, piece), width, hanging=" "),
            *description(piece, width, " "),
        ]
    else:
        look = system.presentation
        items = details(system, stated(piece, {}, look.headline.get(entry.kind, ())))
        if entry.kind == "talent" and not look.talent_uses(system.rules, entry.name):
            items.append(plain(tr("block.idle"), "faint"))
        lines += [*flowed(items, width), *description(piece, width, " ")]
    return [*lines, *_notes(entry.notes, width)]
