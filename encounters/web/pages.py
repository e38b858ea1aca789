"""The view as HTML. Autoescaping keeps names and narration text."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from encounters.core.wording import label, say, tr
from encounters.log.entries import listed
from encounters.log.glossary import translated
from encounters.web.chart import MOTIFS, chart
from encounters.web.options import ViewOptions
from encounters.web.view import FigureData, TableView

# The parts that a page has whatever was asked for.
_FIXED = {"table": ("title", "heroes", "latest", "highlights"), "overlay": ()}


def _in_view(figures: list[FigureData], rows: int) -> list[FigureData]:
    """A stream cannot scroll. The fallen give way first, and then the order turns with the turn."""
    if not rows or len(figures) <= rows:
        return figures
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
    name=_name,
    motifs=MOTIFS,
    in_view=_in_view,
    band=_band,
)


def parts(view: TableView, wanted: ViewOptions) -> dict[str, str]:
    """The pieces of a page that change, by the id of the element that holds each."""
    macros = _TEMPLATES.get_template("parts.html").module
    names = (*_FIXED[wanted.view], *wanted.parts)
    return {name: getattr(macros, name)(view, wanted) for name in names}


def page(pieces: dict[str, str], wanted: ViewOptions) -> str:
    return _TEMPLATES.get_template(f"{wanted.view}.html").render(parts=pieces, wanted=wanted)
