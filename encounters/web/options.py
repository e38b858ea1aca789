"""What a viewer asks for in the address."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from encounters.core.wording import LANGUAGES, Refusal, language, msg

_PARTS = ("turn", "order", "map", "log")


class BadOption(Refusal):
    """The only refusal whose words reach a viewer."""


class ViewOptions(NamedTuple):
    # "table", "overlay", or "state" for the data itself.
    view: str
    lang: str
    parts: tuple[str, ...] = _PARTS
    # For the overlay: how many headlines and combatants, the type in percent, and which edge.
    lines: int = 0
    rows: int = 0
    size: int = 100
    align: str = "left"
    # The token, if it is a seat's address.
    seat: str = ""


def read_options(view: str, query: Mapping[str, str], seat: str = "") -> ViewOptions:
    view = _one_of("view", view, ("state", "table", "overlay"))
    lang = _one_of("lang", query.get("lang", language()), LANGUAGES)
    if view != "overlay":
        return ViewOptions(view, lang, seat=seat)
    parts = {_one_of("parts", p, _PARTS) for p in query.get("parts", "turn,order,log").split(",")}
    return ViewOptions(
        view,
        lang,
        tuple(part for part in _PARTS if part in parts),
        _number("lines", query.get("lines", "3"), 1, 20),
        _number("rows", query.get("rows", "10"), 1, 50),
        _number("size", query.get("size", "100"), 50, 400),
        _one_of("align", query.get("align", "left"), ("left", "right")),
    )


def _one_of(option: str, value: str, allowed: Collection[str]) -> str:
    if value not in allowed:
        raise BadOption("web.bad_option", option=option, allowed=tuple(allowed))
    return value


def _number(option: str, value: str, least: int, most: int) -> int:
    if not (value.isdecimal() and len(value) < 4 and least <= int(value) <= most):
        allowed = msg("allowed.whole", least=least, most=most)
        raise BadOption("web.bad_option", option=option, allowed=allowed)
    return int(value)
