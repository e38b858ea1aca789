"""Breaking text into lines by the cells that a terminal gives it."""

from functools import lru_cache

from rich.cells import cell_len


def fits(text: str, width: int) -> bool:
    return cell_len(text) <= width


def wrapped(text: str, width: int, first: str = "", hanging: str = "") -> list[str]:
    """A paragraph whose first and further lines each have their indent."""
    if fits(first + text, width):
        return [first + text]
    head = _lines(text, width - len(first))[0]
    rest = text[len(head) :].lstrip()
    tail = _lines(rest, width - len(hanging)) if rest else ()
    return [first + head.rstrip(), *(hanging + line.rstrip() for line in tail)]


@lru_cache(maxsize=256)
def _lines(text: str, width: int) -> tuple[str, ...]:
    # Imported here: that takes 30 ms, and most commands print no line that is too long.
    from rich import get_console
    from rich.text import Text

    lines = Text(text).wrap(get_console(), max(2, width), overflow="fold")
    return tuple(line.plain for line in lines)
