"""The gear in a stat block: a table of weapons, and a line for any other piece."""

from collections.abc import Mapping, Sequence

from encounters.commands.variants import changes_of
from encounters.core.mechanics.hands import DISARMED, is_bare
from encounters.core.model.fields import written
from encounters.core.model.sheets import Gear, Slot, Trait, Variant
from encounters.core.model.state import Combatant
from encounters.core.system import System
from encounters.core.wording import Refusal, tr
from tui.kit.text import Line, flow, left, length, plain, right, size, wrap
from tui.views.figures import caption, effect_in_brief, pair, stated
from tui.views.traits import sentence

_INDENT = "     "
_LEAST_NAME = 4


def shifted(base: object, now: object) -> str:
    """`12→10`, for a value that counts as another just now."""
    return written(base) if now is None or base in (now, "?") else f"{written(base)}→{now}"


def details(system: System, values: Mapping[str, object]) -> list[Line]:
    items: list[Line] = []
    values = dict(values)
    values.pop("description", None)
    if values.get("cost") and "pays" in values:
        values["cost"] = f"{values['cost']} {values.pop('pays')}"
    if values.get("qs_original") == values.get("qs"):
        values.pop("qs_original", None)
    # An effect stands last, with its numbers in brackets and its duration after it.
    for key in sorted(values, key=lambda key: key in ("effect", "rounds")):
        value = effect_in_brief(system, str(values[key])) if key == "effect" else values[key]
        items += _changes(system, str(value)) if key == "changes" else [pair(key, value)]
    return items


def _changes(system: System, text: str) -> list[Line]:
    """A variant's, as `ANW +2`."""
    try:
        changes = changes_of(system, Variant(name="?", changes=text))
    except Refusal:
        return [plain(text, "warn")]
    return [pair(key, value.replace("=", "", 1)) for key, value in changes.items()]


def description(piece: Gear, width: int, indent: str = _INDENT) -> list[Line]:
    paragraphs = piece.description.splitlines()
    return [line for text in paragraphs for line in wrap(text, width, "faint", indent, indent)]


def flowed(items: Sequence[Line], width: int, first: str = " ", hanging: str = " ") -> list[Line]:
    """An item too long for a line gives up its looks, so that it can be broken."""
    room = width - len(hanging)
    fitting = (i if length(i) <= room else plain("".join(text for text, _ in i)) for i in items)
    return flow(fitting, width, first=first, hanging=hanging)


def piece_values(system: System, who: Combatant, slot: Slot, piece: Gear) -> dict[str, object]:
    look = system.presentation
    values = stated(piece, system.gear_derived(who, piece), look.headline.get(slot.kind, ()))
    return {key: value for key, value in values.items() if key not in look.workings}


def weapon_table(
    system: System, who: Combatant, slot: Slot, now: Mapping[str, object], width: int
) -> list[Line]:
    weapons = slot.on(who.sheet)
    bare = who.has(DISARMED) or (who.wielded and is_bare(who.wielded))
    held = None if bare else slot.main(who.sheet, who.wielded)
    rows = [piece_values(system, who, slot, weapon) for weapon in weapons]
    keys = [k for k in system.presentation.headline[slot.kind] if any(k in r for r in rows)]
    table = [
        [
            shifted(row.pop(k), now.get(k) if weapon is held else None) if k in row else "–"
            for k in keys
        ]
        for weapon, row in zip(weapons, rows, strict=True)
    ]
    heads = [caption(key) for key in keys]
    widths = [2 + max(map(size, column)) for column in zip(heads, *table, strict=True)]
    heading = tr(f"block.{slot.kind}")
    longest = max(size(heading) - 2, *(size(weapon.name) for weapon in weapons))
    # Without room for the columns, the figures follow each name like its other values.
    has_columns = 3 + _LEAST_NAME + sum(widths) <= width
    widths = widths if has_columns else []
    room = max(_LEAST_NAME, min(longest, 28, width - 3 - sum(widths)))
    lines: list[Line] = [
        ((f" {left(heading, room + 2)}", "key"), ("".join(map(right, heads, widths)), "faint"))
    ]
    for weapon, cells, rest in zip(weapons, table, rows, strict=True):
        mark, name = " ▶ " if weapon is held else "   ", weapon.name
        if size(name) > room:
            lines += wrap(name, width, "strong", mark, "   ")
            mark, name = "   ", ""
        row: Line = (mark + left(name, room), "strong"), ("".join(map(right, cells, widths)), "")
        figures = {key: cell for key, cell in zip(keys, cells, strict=True) if cell != "–"}
        more = details(system, rest if has_columns else figures | rest)
        if weapon.name in who.lost:
            more.insert(0, plain(tr("block.lost"), "warn"))
        beside = (*row, *(span for item in more for span in (("  ", ""), *item)))
        fits = length(beside) <= width
        lines += [beside] if fits else [row, *flowed(more, width, _INDENT, _INDENT)]
        lines += description(weapon, width)
    return lines


def piece_lines(
    system: System, who: Combatant, slot: Slot, now: Mapping[str, object], width: int
) -> list[Line]:
    heading, pieces = plain(tr(f"block.{slot.kind}"), "key"), slot.on(who.sheet)
    lines = flow([heading], width)
    for piece in pieces:
        values = piece_values(system, who, slot, piece)
        if piece is slot.main(who.sheet) and (key := slot.keys.get(slot.kind, "")) in values:
            values[key] = shifted(values[key], now.get(slot.kind))
        items = [plain(piece.name, "strong"), *details(system, values)]
        if len(pieces) == 1 and len(brief := flowed([heading, *items], width)) == 1:
            lines = brief
        else:
            lines += flowed(items, width, "   ", _INDENT)
        lines += description(piece, width)
    return lines


def talent_lines(system: System, who: Combatant, slot: Slot, width: int) -> list[Line]:
    """Side by side, as a hero may have dozens. One with a description has its own line."""
    items: list[Line] = [plain(tr(f"block.{slot.kind}"), "key")]
    described: list[Line] = []
    for talent in slot.on(who.sheet):
        grade = "?" if slot.grade in talent.missing else getattr(talent, slot.grade)
        item = plain(f"{talent.name} {grade}")
        if not system.presentation.talent_uses(system.rules, talent.name):
            item += plain(f" ({tr('block.idle')})", "faint")
        if talent.description:
            described += [*flowed([item], width, "   ", "   "), *description(talent, width)]
        else:
            items.append(item)
    return [*flowed(items, width, hanging="   "), *described]


def trait_lines(system: System, traits: Sequence[Trait], width: int) -> list[Line]:
    lines = [plain(f" {tr('block.trait')}", "key")]
    for trait in traits:
        text = sentence(system, trait).split()
        words = [plain(f"{trait.name} " if text else trait.name, "strong"), *map(plain, text)]
        lines += [*flow(words, width, " ", "   ", _INDENT), *description(trait, width)]
    return lines
