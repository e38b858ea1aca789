"""What the grid shows of a fight, in words and numbers and for no particular size."""

from collections.abc import Mapping
from operator import itemgetter
from typing import Any

from msgspec import Struct

from encounters.core.effects import worth
from encounters.core.mechanics import conditions, initiative
from encounters.core.mechanics.cooldowns import ready_in
from encounters.core.mechanics.counters import counters
from encounters.core.model.sides import Side
from encounters.core.model.state import Combatant, Condition, Fight
from encounters.core.play.history import History
from encounters.core.system import System
from encounters.core.wording import Msg, Text, label, msg, say, title, tr
from encounters.log import summary
from encounters.log.marks import token_marks
from tui.views.traits import reminders

NOTED = "¶"
# The place of a system's own badges among the conditions.
_HARMLESS = 2


class Row(Struct, frozen=True):
    id: int
    name: str
    # What stands on its token, while there is a map.
    mark: str
    side: Side
    # Whether the turn is theirs, and whether they have a share in it.
    acting: bool
    in_turn: bool
    standing: bool
    arrives: bool
    afflicted: bool
    # Whether one of its conditions does it harm or holds it back.
    suffers: bool
    group: str
    # What the members of a group are called together.
    kind: str
    initiative: int | None
    # What is left of each track, and its maximum.
    points: tuple[tuple[int, int], ...]
    cells: tuple[str, ...]
    state: tuple[str, ...]
    terse_state: tuple[str, ...]


class Lineup(Struct, frozen=True, eq=False):
    rows: tuple[Row, ...] = ()
    tracks: tuple[str, ...] = ()
    # The heading and width of each cell.
    columns: tuple[tuple[str, int], ...] = ()
    highest_handle: int = 0
    # Whether the cells are the scores of a fight that has ended.
    final: bool = False


def lineup_of(system: System, fight: Fight) -> Lineup:
    cells = {who.id: tuple(map(say, system.cells(who))) for who in fight.lineup}
    columns = tuple((title(label(key)), room) for key, room in system.columns)
    return _lineup(system, fight, columns, cells, final=False)


def scores_of(system: System, history: History) -> Lineup:
    cells = {
        each.who.id: (f"{each.hits}/{each.attacks}", str(each.dealt), str(each.taken))
        for each in summary.scores(history)
    }
    columns = tuple((tr(f"score.{key}"), 0) for key in ("hits", "dealt", "taken"))
    return _lineup(system, history.fight, columns, cells, final=True)


def _lineup(
    system: System,
    fight: Fight,
    columns: tuple[tuple[str, int], ...],
    cells: Mapping[int, tuple[str, ...]],
    *,
    final: bool,
) -> Lineup:
    active, marks = fight.active, token_marks(fight) if fight.board and not final else {}

    def row(who: Combatant) -> Row:
        words = tuple(state(system, fight, who))
        return Row(
            id=who.id,
            name=who.name,
            mark=marks.get(who.id, ""),
            side=who.side,
            acting=who is active,
            in_turn=who.id in fight.turn,
            standing=who.status == "active",
            arrives=bool(who.arrives),
            afflicted=bool(who.acquired),
            suffers=any(_urgency(system, who, held) < _HARMLESS for held in who.acquired),
            group=who.group,
            kind=who.entry or who.group,
            initiative=initiative.current(system, who),
            points=tuple([track.of(who) for track in system.tracks]),
            cells=cells[who.id],
            state=words,
            terse_state=tuple(state(system, fight, who, terse=True)) if who.alias else words,
        )

    tracks = tuple(say(label(track.key)) for track in system.tracks)
    return Lineup(tuple(map(row, fight.lineup)), tracks, columns, len(fight.roster), final)


def state(system: System, fight: Fight, who: Combatant, *, terse: bool = False) -> list[str]:
    words = [label(who.status)] if who.status != "active" else []
    if who.status == "active" and fight.board and not (who.position or who.arrives):
        words.append(Msg("grid.off_map"))
    if who.hidden:
        words.append(msg("grid.arrives", round=who.arrives) if who.arrives else label("hidden"))
    if who.status == "active" and not system.can_act(who):
        words.append(Msg("grid.unable"))
    badges, ranked = system.badges(who), list[tuple[int, Text]]()
    for held in conditions.listed(who):
        text = conditions.describe(held, who, fight)
        if rest := conditions.badges_of(held.name, badges):
            # Injury adds to a level that was given by hand.
            text = conditions.with_level(held.name, system.levels(who)[held.name])
            badges = [badge for badge in badges if badge not in rest]
        ranked.append((_urgency(system, who, held), text))
    ranked += [(_HARMLESS if who.status == "active" else -1, badge) for badge in badges]
    words += [text for _, text in sorted(ranked, key=itemgetter(0))]
    if who.status == "active":
        words += [f"{stock.name} {stock.value}" for stock in counters(system.layout, who)]
        words += _waiting(system, fight, who) if who.uses else ()
    if who.alias and who.alias != who.name:
        words.append(msg("grid.alias_short" if terse else "grid.alias", name=who.alias))
    return [*map(say, words), *([NOTED] if reminders(who) else [])]


def _urgency(system: System, who: Combatant, held: Condition) -> int:
    """What harms comes first, then what hinders, and last what one has chosen for this turn."""
    if system.harm_of(who, held):
        return 0
    if held.clock == "start" and held.anchor == who.id:
        return _HARMLESS + 2
    return 1 if held.level or worth(held) < 0 else _HARMLESS + 1


def _waiting(system: System, fight: Fight, who: Combatant) -> list[Msg]:
    """Weapons and spells that are not ready again yet."""
    used = {use.name for use in who.uses}
    pieces: list[Any] = [each for _, each in system.layout.gear(who.sheet) if each.name in used]
    rounds = {each.name: ready_in(fight, who, each) for each in pieces if hasattr(each, "every")}
    return [msg("badge.ready", what=name, round=due) for name, due in rounds.items() if due]
