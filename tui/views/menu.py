"""The menu as lines: its sections as tabs, and the entries of the open one in columns."""

from typing import NamedTuple

from tui.kit.text import Line, packed, plain, size, window


class MenuItem(NamedTuple):
    key: str
    name: str
    blocked: bool


class Section(NamedTuple):
    name: str
    # Only the open one has any.
    items: tuple[MenuItem, ...] = ()


class MenuView(NamedTuple):
    sections: tuple[Section, ...]
    marked: int


def in_columns(menu: MenuView, width: int) -> tuple[int, list[Line]]:
    """How many columns the entries take, and their rows."""
    items = (item for section in menu.sections for item in section.items)
    return packed([_item(item, n == menu.marked) for n, item in enumerate(items)], width)


def menu_lines(menu: MenuView, width: int, height: int) -> list[Line]:
    tabs = [
        (f" {n} {section.name} ", "chosen" if section.items else "")
        for n, section in enumerate(menu.sections, 1)
    ]
    rest = "─" * (width - 1 - sum(size(text) for text, _ in tabs))
    columns, rows = in_columns(menu, width)
    top = window(len(rows), menu.marked // columns, height - 1)
    return [(("─", "faint"), *tabs, (rest, "faint")), *rows[top:]]


def _item(item: MenuItem, marked: bool) -> Line:
    if item.blocked:
        return plain(f" {item.key:1} {item.name} ✗", "chosen" if marked else "faint")
    return (f" {item.key:1} ", "key"), (item.name, "chosen" if marked else "")
