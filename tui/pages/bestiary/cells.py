"""Where the form's fields stand, and how each is drawn."""

from typing import NamedTuple

from encounters.core.model.fields import written
from tui.kit.editor import Editor
from tui.kit.text import Line, fit, left, plain, size
from tui.pages.bestiary.draft import Draft, FormSection, Place
from tui.views.figures import spoken

_MARGIN = 15
# Fields begin at multiples of this, so that they line up and stay put while a number is typed.
_STOP = 8


class FormCell(NamedTuple):
    place: Place
    x: int
    width: int


class FormRow(NamedTuple):
    heading: str
    cells: list[FormCell]


def _visible(draft: Draft, section: FormSection, here: Place) -> list[Place]:
    """A piece of gear shows all its fields only while the cursor is in it."""
    first = section.places[0]
    if not draft.is_gear(first) or first[:2] == here[:2]:
        return section.places
    main = draft.look.headline.get(first.part, ())
    return [
        place
        for place in section.places
        if draft.is_stated(place)
        or (place.key in main and (draft.text(place) or draft.formula(place) is not None))
    ]


def _need(draft: Draft, place: Place, text: str) -> int:
    if choices := draft.choices(place):
        value = 1 + max(size(spoken(place.key, choice)) for choice in choices)
    elif draft.is_words(place):
        value = max(8, size(text) + 1)
    else:
        formula = None if text else draft.formula(place)
        guess = 0 if formula is None else size(written(formula)) + 3
        value = max(9 if draft.is_dice(place) else 3, size(text) + 1, guess)
    return size(draft.caption(place)) + value + 2


def form_rows(draft: Draft, here: Place, typed: str, width: int) -> list[FormRow]:
    rows: list[FormRow] = []
    room = width - _MARGIN
    for section in draft.sections():
        rows.append(FormRow(section.heading, []))
        x = 0
        for place in _visible(draft, section, here):
            need = _need(draft, place, typed if place == here else draft.text(place))
            if x and x + need > room:
                rows.append(FormRow("", []))
                x = 0
            span = min(room - x, -(-need // _STOP) * _STOP)
            rows[-1].cells.append(FormCell(place, x, span))
            x += span
    return rows


def _cell(draft: Draft, cell: FormCell, editor: Editor | None) -> Line:
    place, name = cell.place, draft.caption(cell.place)
    look = "alarm" if place in draft.wrong else "title" if editor else "faint"
    lead = ("!" if place in draft.wrong else "") + (f"{name} " if name else ""), look
    text = draft.text(place)
    if draft.choices(place):
        return lead, (spoken(place.key, text) or "–", "chosen" if editor else "")
    value = (
        editor.line(cell.width - size(lead[0])) if editor else plain(text, "" if name else "strong")
    )
    if draft.is_missing(place):
        return lead, *value, ("?", "warn")
    formula = None if text else draft.formula(place)
    if formula is not None:
        return lead, *value, (f"({written(formula)})", "faint")
    return lead, *value, ("" if text or editor else "–", "faint")


def row_line(draft: Draft, row: FormRow, here: Place, editor: Editor) -> Line:
    cells = (fit(_cell(draft, c, editor if c.place == here else None), c.width) for c in row.cells)
    return (left(f" {row.heading}", _MARGIN), "key"), *(span for cell in cells for span in cell)
