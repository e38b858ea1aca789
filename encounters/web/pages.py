"""The view as HTML. Autoescaping keeps names and narration text."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from encounters.core.wording import label, say, tr
from encounters.log.entries import listed
from encounters.log.glossary import translated
from encounters.web.chart import MOTIFS, chart, middle
from encounters.web.options import ViewOptions
from encounters.web.view import FigureData, TableView

# The parts that a page has whatever was asked for.
_FIXED = {"table": ("title", "heroes", "latest", "highlights"), "overlay": ()}
_OF_A_SEAT = ("title", "own", "ask", "sheet", "latest", "highlights")
# However large the fight, a page lists no more than these.
_MOST_ROWS = 100


def _in_view(figures: list[FigureData], rows: int) -> list[FigureData]:
    """A stream cannot scroll. The fallen give way first, and then the order turns with the turn."""
    if len(figures) <= (rows or _MOST_ROWS):
        return figures
    if not rows:
        heroes = [figure for figure in figures if figure.hero][:_MOST_ROWS]
        kept = {figure.number for figure in (*heroes, *_in_view(figures, _MOST_ROWS))}
        return [figure for figure in figures if figure.number in kept]
    figures = [figure for figure in figures if figure.standing or figure.hero or figure.acting]
    first = next((n for n, figure in enumerate(figures) if figure.acting), 0)
    return figures if len(figures) <= rows else (figures[first:] + figures[:first])[:rows]


def _name(figure: FigureData) -> str:
    return figure.name if figure.hero else translated(figure.name)


def _band(figures: list[FigureData]) -> str:
    names = list(map(_name, figures))
    return tr("web.and_more", name=names[0], count=len(names) - 1) if names[3:] else listed(names)


_TEMPLATES = Environment(
    loader=PackageLoader("encounters.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(
    tr=tr,
    word=lambda key: say(label(key)),
    chart=chart,
    middle=middle,
    name=_name,
    motifs=MOTIFS,
    in_view=_in_view,
    band=_band,
)


def parts(view: TableView, wanted: ViewOptions) -> dict[str, str]:
    """The pieces of a page that change, by the id of the element that holds each."""
    table, seat = (_TEMPLATES.get_template(f"{n}.html").module for n in ("parts", "seat_parts"))
    names = (*(_OF_A_SEAT if wanted.seat else _FIXED[wanted.view]), *wanted.parts)
    return {n: getattr(seat if hasattr(seat, n) else table, n)(view, wanted) for n in names}


def page(pieces: dict[str, str], wanted: ViewOptions) -> str:
    name = "seat" if wanted.seat else wanted.view
    return _TEMPLATES.get_template(f"{name}.html").render(
        parts=pieces, wanted=wanted, name_of_page=name
    )
