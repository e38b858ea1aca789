"""What an import would bring, shown before anything is saved."""

from collections.abc import Callable
from functools import cache, partial

from bestiary.intake import Receipt, read_sources
from bestiary.library import Bestiary
from encounters.core.wording import tr
from tui.kit.keys import bind
from tui.kit.page import Host
from tui.kit.reading import ReadingPage
from tui.kit.text import Line, wrap


def preview_page(
    host: Host,
    bestiary: Bestiary,
    source: tuple[str, bytes],
    saved: Callable[[Receipt], None],
    *,
    convert: bool = False,
) -> ReadingPage:
    reading = read_sources(bestiary, [source], None, convert=convert)

    def accept(*, replacing: bool) -> None:
        saved(reading.save(bestiary, replacing))

    def switch() -> None:
        other = preview_page(host, bestiary, source, saved, convert=not convert)
        host.close()
        host.open(other)

    has_new = bool(reading.entries(replace=False))
    what = tr("library.import_new" if has_new else "editing.no_changes")
    keys = [bind("enter", what, partial(accept, replacing=False))]
    if reading.conflicts:
        what = tr(
            "editing.import_changes" if has_new else "editing.only_changes", count=reading.conflicts
        )
        keys.insert(has_new, bind("r", what, partial(accept, replacing=True)))
    if reading.convertible:
        what = tr("importing.as_printed" if convert else "importing.convert")
        keys.append(bind("c", what, switch))
    report = reading.report(replace=True)

    @cache
    def text(width: int) -> list[Line]:
        indents = ((" " * (1 + len(line) - len(line.lstrip())), line.strip()) for line in report)
        return [
            row for indent, line in indents for row in wrap(line, width, "", indent, indent + "  ")
        ]

    return ReadingPage(host, tr("library.import_title"), text, keys)
