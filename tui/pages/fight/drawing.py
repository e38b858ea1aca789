"""Where the grid, the map, the log and the details go at a given size, and what they show."""

from itertools import chain

from encounters.core.map.board import Board, cell_name
from encounters.core.mechanics import turns
from encounters.core.model.events import Joined
from encounters.core.model.state import Combatant, Fight
from encounters.core.system import System
from encounters.core.wording import label, say, title, tr
from encounters.log.entries import gm_entries
from tui.kit.panel import PANEL_HEIGHT, Frame, Patch, patch
from tui.kit.text import Line, abridged, plain, rule
from tui.pages.fight.log_text import LogText
from tui.pages.fight.map_view import MapView, tokens_of
from tui.pages.fight.prompts.pointing import MapPrompt
from tui.pages.fight.view import FightView
from tui.views.board import explained, legend, scale_for
from tui.views.grid import ROOMY, GridView, Marks, banner, brief, grid_for
from tui.views.lineup import NOTED, Lineup, lineup_of, scores_of, state
from tui.views.log import latest_lines
from tui.views.party import party_lines
from tui.views.traits import reminders

_LEAST_LOG = 7
# What the log keeps before the map's fields grow.
_AMPLE_LOG = 12
# Its rule and two lines, which even the menu and the heroes' summary leave it.
_GLIMPSE = 3
_LEAST_GRID = 38
_DETAILS_FROM, _DETAILS_WIDTH = 110, 40


class Drawing:
    """Turns views into frames. It remembers how far the map has scrolled."""

    def __init__(self, log: LogText) -> None:
        self._log = log
        # With what it was made of. Most keys change no fight.
        self._lineup: tuple[Fight, System, Lineup] | None = None
        self._grid_width = 0
        self._map = MapView()

    def frame(self, view: FightView, width: int, height: int) -> Frame:
        fight, log = view.fight, self._log
        field = fight.board if fight.phase != "ended" else None
        body = height - 1 - PANEL_HEIGHT
        if field and view.whole_map and not (view.prompt and view.prompt.overlay(width, _GLIMPSE)):
            return self._whole_map(view, field, width, body)
        tokens = tokens_of(view) if field else {}
        scale = field and scale_for(field, tokens, width - ROOMY - 1, body - _AMPLE_LOG)
        side = _DETAILS_WIDTH if width >= _DETAILS_FROM else 0
        log.width = width - side
        menu = view.prompt and view.prompt.menu(log.width, 1 + body, body - _GLIMPSE - 3)
        summary = _summary(view, log.width, body - _GLIMPSE - 6)
        wanted = 1 + max(len(fight.order), scale.height(field) - 1 if field and scale else 1)
        upper = min(body - max(_LEAST_LOG, _GLIMPSE + len(summary)), wanted)
        if log.large and not isinstance(view.prompt, MapPrompt):
            upper = min(upper, 3)
        map_width = (
            min(scale.width(field), width - _LEAST_GRID) if field and scale and upper > 3 else 0
        )
        grid_width, lower = width - map_width, body - upper
        log.height = lower - len(summary)
        self._grid_width = grid_width
        bottom = menu.y if menu else 1 + body
        # The menu lies over the other panes, since one that changes its size repaints the screen.
        log_top = min(1 + upper, bottom - _GLIMPSE)
        heading = banner(view.name, view.system, view.history.fight, width, camp=view.is_camp)
        rows = GridView(self._rows(view), _marks(view), log_top - 1)
        frame: Frame = {
            "banner": patch(0, 0, width, 1, [heading]),
            "grid": Patch(0, 1, grid_width, upper, rows),
            **self._lower(view, 1 + upper, log_top, min(log.height, bottom - log_top)),
        }
        if summary:
            frame["main"] = patch(0, 1 + body - len(summary), log.width, len(summary), summary)
        if menu:
            frame["menu"] = menu
        if field and scale and map_width:
            lines = self._map.lines(view, field, tokens, scale, (map_width, upper))
            frame["map"] = patch(grid_width, 1, map_width, upper, lines)
        if side:
            frame["side"] = patch(log.width, 1 + upper, side, lower, _details(view, side, lower))
        return frame

    def _whole_map(self, view: FightView, field: Board, width: int, body: int) -> Frame:
        """With its legend, and with the log in whatever room is left."""
        key, tokens = legend(field, width)[:_GLIMPSE], tokens_of(view)
        scale = scale_for(field, tokens, width, body - len(key))
        lines = self._map.lines(view, field, tokens, scale, (width, body - len(key))) + key
        self._grid_width = _LEAST_GRID
        self._log.width, self._log.height = width, body - len(lines)
        heading = banner(view.name, view.system, view.history.fight, width)
        frame: Frame = {"banner": patch(0, 0, width, 1, [heading])}
        if self._log.height >= _GLIMPSE:
            frame |= self._lower(view, 1 + len(lines), 1 + len(lines), self._log.height)
        frame["map"] = patch(0, 1, width, len(lines) if "log" in frame else body, lines)
        if menu := view.prompt and view.prompt.menu(width, 1 + body, body - _GLIMPSE - 3):
            frame["menu"] = menu
        return frame

    def _lower(self, view: FightView, y: int, top: int, room: int) -> Frame:
        """The log, whose place is at `y`. What the menu leaves of it is `room` lines from `top`."""
        log, unfinished = self._log, [view.unfinished] if view.unfinished else []
        latest = log.latest(chain(unfinished, view.history.backwards()), room)
        frame: Frame = {"log": Patch(0, y, log.width, log.height, latest)}
        overlay = view.prompt.overlay(log.width, room) if view.prompt else None
        if overlay:
            return {"overlay": patch(0, top, log.width, room, overlay)}
        if top < y:
            frame["overlay"] = patch(0, top, log.width, room, latest_lines(latest, log.width))
        return frame

    def selected_lines(self, view: FightView, width: int) -> list[Line]:
        """The selected combatant with whatever a narrow grid leaves out."""
        who, system = view.selection.on(view.fight), view.system
        if who is None or view.is_camp or view.fight.phase == "ended":
            return []
        weapon = system.layout.slot("weapon").main(who.sheet, who.wielded)
        cells = (
            f"{title(label(key))} {say(cell)}"
            for (key, _), cell in zip(system.columns, system.cells(who), strict=True)
        )
        parts = [
            *([weapon.name] if weapon else []),
            *_footing(view.fight, who),
            *(word for word in state(system, view.fight, who) if word != NOTED),
            *(() if grid_for(self._rows(view), self._grid_width).is_whole else cells),
        ]
        return abridged(f"» {who.name}: {' · '.join(parts)}", width, "faint")

    def _rows(self, view: FightView) -> Lineup:
        known, fight, system = self._lineup, view.fight, view.system
        if not (known and known[0] is fight and known[1] is system):
            ended = fight.phase == "ended" and not view.unfinished
            rows = scores_of(system, view.history) if ended else lineup_of(system, fight)
            known = self._lineup = fight, system, rows
        return known[2]


def with_log_in_sight(frame: Frame) -> Frame:
    """A tall panel takes the log's oldest lines, and not its newest."""
    log = frame.get("log")
    if log is None or not log.covered:
        return frame
    room = min(log.content.room, log.height - len(log.covered))
    return frame | {"log": log._replace(content=log.content._replace(room=room))}


def _footing(fight: Fight, who: Combatant) -> list[str]:
    """Its token covers the terrain."""
    if fight.board and who.position and (kind := fight.board.terrain.get(who.position)):
        return [tr("fight.stands_in", cell=cell_name(who.position), ground=explained(kind))]
    return []


def _marks(view: FightView) -> Marks:
    fight, selection = view.fight, view.selection
    following = turns.upcoming(fight) if fight.phase == "running" else None
    handles = (
        selection.handle,
        view.actor and view.actor.id,
        *view.targets,
        following and following.id,
    )
    wanted = tuple(handle for handle in handles if handle and handle in fight.combatants)
    return Marks(selection.handle, selection.ticked, wanted)


def _summary(view: FightView, width: int, most: int) -> list[Line]:
    """The heroes, once there is no fighting to be done."""
    if not (view.is_camp or view.fight.phase == "ended") or (
        view.prompt and view.prompt.wants_room
    ):
        return []
    lines = [
        rule(tr("party.heading"), width, look=""),
        *party_lines(view.system, view.fight, width),
    ]
    if len(lines) > most:
        return [*lines[: most - 1], plain(f" {tr('party.more')}", "key")]
    return lines if lines[1:] else []


def _due_reminders(view: FightView, who: Combatant) -> list[str]:
    """The notes that a hero came with are their background, which the details have."""
    texts = reminders(who)
    if who.side != "heroes" or not who.note:
        return texts
    events = (event for step in view.history.steps() for event in step.events)
    joined = (e.combatant for e in events if isinstance(e, Joined) and e.combatant.id == who.id)
    background = next(joined, who).note.splitlines()
    return [text for text in texts if text not in background]


def note_lines(view: FightView, width: int) -> list[Line]:
    who = view.selection.on(view.fight)
    note = " · ".join(_due_reminders(view, who)) if who and view.fight.phase != "ended" else ""
    return abridged(f"{NOTED} {note}", width, "key") if note else []


def notes_in_action(view: FightView, width: int) -> list[Line]:
    """A line each for a foe who acts and for the first target, or whoever is about to be that."""
    actor = view.actor.id if view.actor and view.actor.side != "heroes" else None
    handles = dict.fromkeys((actor, view.targets[0] if view.targets else view.selection.handle))
    there = filter(None, (view.fight.combatants.get(handle or 0) for handle in handles))
    notes = (
        f"{brief(who)}: {' · '.join(texts)}"
        for who in there
        if (texts := _due_reminders(view, who))
    )
    return [line for note in notes for line in abridged(f"{NOTED} {note}", width, "key")[:1]]


def _details(view: FightView, width: int, height: int) -> list[Line]:
    # Only a wide screen has these.
    from tui.views.sheet import detail_lines

    who = view.selection.on(view.fight)
    lines = detail_lines(view.system, view.fight, who, width - 1) if who else []
    edged = ((("│", "faint"), *line) for line in [*lines, *[()] * height])
    return [rule(who.name if who else "", width, look=""), *edged]


def panel_title(view: FightView) -> str:
    """While no question is open."""
    if view.actor and view.selection.stand_in:
        return tr("fight.out_of_turn", name=view.actor.name)
    if view.actor:
        return tr("fight.turn", name=view.actor.name, count=view.actor.actions_left)
    if view.fight.phase == "ended":
        entries = (entry for step in view.history.backwards() for entry in gm_entries(step))
        return next(entry.text for entry in entries if entry.kind == "round")
    return ""
