"""Where the form's fields stand, and how each is drawn.

Fields lie on a grid, so that labels and values line up and stay put while a number is typed.
"""

from itertools import takewhile
from typing import NamedTuple

from bestiary.spoken import spoken
from encounters.core.model.fields import written
from encounters.core.wording import known, tr
from tui.kit.editor import Editor
from tui.kit.text import Line, fit, left, plain, rule, size
from tui.pages.bestiary.draft import Draft, FormSection, Place

# A field takes a column, or half of one if its label is as short as `MU`.
COLUMN = 24
_LABEL, _SHORT_LABEL = 15, 6


class FormCell(NamedTuple):
    place: Place
    x: int
    width: int
    # Where its value begins.
    indent: int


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


def _label(draft: Draft, place: Place) -> str:
    """The panel has the whole word."""
    is_long = size(draft.caption(place)) >= _LABEL and known(f"abridged.{place.key}")
    return tr(f"abridged.{place.key}") if is_long else draft.caption(place)


def _is_short(draft: Draft, place: Place) -> bool:
    is_number = not (draft.choices(place) or draft.is_words(place) or place.key == "ini")
    fits = size(draft.text(place)) < COLUMN // 2 - _SHORT_LABEL
    return is_number and fits and size(draft.caption(place)) < _SHORT_LABEL


def _columns(draft: Draft, place: Place, text: str, indent: int) -> int:
    choices = (size(spoken(place.key, choice)) for choice in draft.choices(place))
    return -(-(indent + max(choices, default=max(size(text), 3)) + 1) // COLUMN)


def _rows(draft: Draft, places: list[Place], here: Place, typed: str, room: int) -> list[FormRow]:
    short = list(takewhile(lambda place: _is_short(draft, place), places))
    short = short if len(short) > 2 or short == places else []
    rows: list[FormRow] = []
    x = room
    for number, place in enumerate(places):
        if number < len(short):
            indent, span = _SHORT_LABEL, COLUMN // 2
        else:
            indent = max(_LABEL, size(_label(draft, place)) + 1)
            text = typed if place == here else draft.text(place)
            span = min(room, COLUMN * _columns(draft, place, text, indent))
            span = room if draft.is_long(place) else span
        if x + span > room or number == len(short):
            rows.append(FormRow("", []))
            x = 0
        rows[-1].cells.append(FormCell(place, x, span, indent))
        x += span
    return rows


def form_rows(draft: Draft, here: Place, typed: str, width: int) -> list[FormRow]:
    rows: list[FormRow] = []
    room = (width - 1) // COLUMN * COLUMN
    for section in draft.sections():
        places = _visible(draft, section, here)
        if places[0].key in ("name", "line") and (len(places) == 1 or draft.is_gear(places[0])):
            # A name stands beside the word for what it is the name of.
            rows.append(FormRow(section.heading, [FormCell(places[0], 0, room, _LABEL)]))
            places = places[1:]
        else:
            rows.append(FormRow(section.heading, []))
        rows += _rows(draft, places, here, typed, room)
    return rows


def _value(draft: Draft, cell: FormCell, editor: Editor | None, look: str) -> Line:
    place, text = cell.place, draft.text(cell.place)
    if draft.choices(place):
        return plain(spoken(place.key, text) or "–", "chosen" if editor else "")
    if editor and not editor.fresh:
        value = editor.line(cell.width - cell.indent + 1)
    else:
        value = plain(text, "chosen" if editor else look)
    if draft.is_missing(place):
        return *value, ("?", "warn")
    formula = None if text else draft.formula(place)
    if formula is not None:
        return *value, (f"({written(formula)})", "faint")
    return *value, ("" if text or editor else "–", "faint")


def _cell(draft: Draft, cell: FormCell, editor: Editor | None, heading: str) -> Line:
    is_wrong = cell.place in draft.wrong
    look = "alarm" if is_wrong else "title" if editor else "key" if heading else "faint"
    name = (heading or _label(draft, cell.place)) + "!" * is_wrong
    value = _value(draft, cell, editor, "strong" if heading else "")
    return fit(((left(name, cell.indent), look), *value), cell.width)


def row_line(draft: Draft, row: FormRow, here: Place, editor: Editor, width: int) -> Line:
    if not row.cells:
        return rule(row.heading, width - 1, look="key")
    cells = (_cell(draft, c, editor if c.place == here else None, row.heading) for c in row.cells)
    return (" ", ""), *(span for cell in cells for span in cell)
