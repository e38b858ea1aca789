"""What a seat gets besides the table's view: its hero's sheet, and its open request."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from encounters.core.map.board import Cell
from encounters.core.model.state import Combatant
from encounters.core.system import System
from encounters.core.wording import say, title
from encounters.log import summary
from encounters.log.glossary import names_translated
from encounters.log.players import own_figure
from encounters.log.summary import CounterData
from encounters.seats.questions import SeatQuestion
from encounters.seats.room import Room
from encounters.seats.sitting import Sitting
from encounters.table.follower import Shown
from encounters.web.view import TableView, figure_data


class SheetLine(Struct, frozen=True):
    name: str
    # Each with its caption, which may be empty.
    facts: list[tuple[str, str]]
    description: str = ""


class SheetPart(Struct, frozen=True):
    heading: str
    lines: list[SheetLine]


# The interface puts a sheet into words, as it does for the GM.
Describe = Callable[[System, Combatant], list[SheetPart]]


class SheetData(Struct, frozen=True, kw_only=True):
    name: str
    health: str
    tracks: list[CounterData]
    counters: list[CounterData]
    conditions: tuple[str, ...]
    values: dict[str, Any]
    gear: list[dict[str, Any]]
    parts: list[SheetPart]


class OptionData(Struct, frozen=True, omit_defaults=True):
    value: str
    text: str
    note: str = ""
    field: Cell | None = None
    risky: bool = False


class RequestData(Struct, frozen=True, kw_only=True):
    id: str
    kind: str
    text: str
    options: list[OptionData]
    dice: str | None
    each_die: bool
    needed: int | None
    percent: int | None


class SeatView(TableView, frozen=True, kw_only=True):
    hero: str
    sheet: SheetData | None
    request: RequestData | None
    # What has become of the player's last word.
    status: str


def seat_view(
    table: TableView, shown: Shown | None, room: Room, sitting: Sitting, describe: Describe
) -> SeatView:
    hero, sheet = sitting.hero_in(shown), None
    if shown and hero and hero.hidden:
        own = figure_data(own_figure(shown.system, shown.history.fight, hero))
        others = [replace(each, acting=False) if own.acting else each for each in table.combatants]
        table = replace(table, combatants=[own, *others])
    if found := room.sheet_of(sitting):
        system, fight, who = found
        figure = figure_data(own_figure(system, fight, who))
        known = who.without_secrets()
        sheet = SheetData(
            name=figure.name,
            health=figure.health,
            tracks=figure.tracks,
            counters=figure.counters,
            conditions=figure.conditions,
            values=summary.values(system, known),
            gear=summary.gear(system, known),
            parts=describe(system, known),
        )
    return SeatView(
        **asdict(table),
        hero=(hero.alias or hero.name) if hero else sheet.name if sheet else sitting.seat.name,
        sheet=sheet,
        request=_request(sitting.request_id, sitting.question) if sitting.question else None,
        status=sitting.status,
    )


def _request(request_id: str, question: SeatQuestion) -> RequestData:
    return RequestData(
        id=request_id,
        kind=question.kind,
        text=title(names_translated(question.text)),
        options=[
            OptionData(o.value, title(names_translated(o.name)), say(o.note), o.field, o.risky)
            for o in question.options
        ],
        dice=str(question.dice) if question.dice else None,
        each_die=question.each_die,
        needed=question.needed,
        percent=question.percent,
    )
