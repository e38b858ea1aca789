"""Everything that players get to see. Whatever is not let through here is a secret.

A sentence passes if its rule made it public and its subject is in sight. Numbers pass only if
they belong to a hero in sight.
"""

from typing import NamedTuple

from encounters.core.mechanics.conditions import with_level
from encounters.core.mechanics.counters import counters
from encounters.core.mechanics.turns import SURPRISED
from encounters.core.model.board import Board, Cell
from encounters.core.model.events import Role, Told
from encounters.core.model.sides import Side
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.history import History, Step
from encounters.core.system import System
from encounters.core.wording import Msg, label, say, tr
from encounters.log.entries import LogEntry, listed, marks, sentence, worked_out

# What an attack from hiding becomes, so that neither a name nor a spell gives it away.
_UNSEEN = {
    "heal": "log.healed",
    "hit": "log.unseen_hit",
    "glance": "log.unseen_glance",
    "miss": "log.unseen_miss",
}
# The share of life above which a foe is described with each word.
_HEALTH = ((0.999, "unhurt"), (0.66, "scratched"), (0.33, "hurt"), (0.0, "badly_hurt"))


class Figure(NamedTuple):
    """A combatant as the players know it."""

    # Counted as they came into sight. The GM's handles would have telling gaps.
    number: int
    name: str
    side: Side
    hero: bool
    standing: bool
    acting: bool
    # For heroes only: each track's name, points and maximum.
    tracks: tuple[tuple[str, int, int], ...]
    state: tuple[str, ...]
    position: Cell | None
    facing: str | None


class Overview(NamedTuple):
    round: int
    over: bool
    figures: tuple[Figure, ...]
    board: Board | None


def player_entries(step: Step) -> list[LogEntry]:
    return [entry for told in step.told if (entry := _entry(step, told))]


def _entry(step: Step, told: Told) -> LogEntry | None:
    if not told.in_sight:
        return None
    text, actor, target = told.text, _name(told.actor), _name(told.target)
    if told.actor and told.actor.hidden:
        if told.tone not in _UNSEEN:
            return None
        text = Msg(_UNSEEN[told.tone])
    figure = told.figure if told.subject is None or told.subject.hero or told.open_figure else None
    means = told.means if actor and told.actor and told.actor.hero else ""
    others = [role.alias or role.name for role in told.others if not role.hidden]
    shown = tuple(part for part in told.workings if part.public)
    # That a foe needed an override would tell of its reach or its number of actions.
    own_doing = actor and told.actor and told.actor.hero and told.actor.id == step.actor
    secret = {"override": not own_doing, "corrected": step.corrected == "secretly"}
    return LogEntry(
        told.tone,
        sentence(text, actor, listed([target or "", *others]), figure, told.tone, means),
        tuple(worked_out(shown, for_players=True)),
        tuple(mark for mark in marks(step, shown) if not secret.get(mark)),
        actor,
        target,
    )


def _name(role: Role | None) -> str | None:
    return role.alias or role.name if role and not role.hidden else None


def overview(system: System, history: History) -> Overview:
    fight = history.fight
    in_sight = [
        who for who in fight.lineup if who.known or not (who.hidden or fight.phase == "preparing")
    ]
    numbers = player_numbers(fight)
    acting = _acting(history) if fight.phase == "running" else set()
    figures = tuple(
        Figure(
            numbers[who.id],
            who.alias or who.name,
            who.side,
            who.known,
            who.status == "active",
            who.id in acting,
            tuple((say(label(t.key)), *t.of(who)) for t in system.tracks if who.known),
            _state(system, who, begun=fight.phase != "preparing"),
            who.position,
            who.facing,
        )
        for who in in_sight
    )
    return Overview(
        fight.round if fight.told_round is None else fight.told_round,
        fight.phase == "ended",
        figures,
        fight.board,
    )


def player_numbers(fight: Fight) -> dict[int, int]:
    """By handle, counted as they came into sight. Version 1 kept no such list."""
    visible = sorted(
        who.id for who in fight.lineup if not who.hidden and (who.known or fight.round)
    )
    handles = dict.fromkeys([*(handle for handle, _ in fight.sighted), *visible])
    return {handle: number for number, handle in enumerate(handles, 1)}


def _acting(history: History) -> set[int]:
    """Whose turn it is. While someone hidden acts, the marker stays where it was."""
    fight = history.fight
    if seen := {handle for handle in fight.turn if not fight.combatants[handle].hidden}:
        return seen
    for step in history.backwards():
        roles = (told.actor for told in step.told if told.tone == "turn")
        if seen := {role.id for role in roles if role and not role.hidden}:
            return seen
    return set()


def _state(system: System, who: Combatant, *, begun: bool) -> tuple[str, ...]:
    badges = tuple(map(say, system.badges(who))) if who.known else ()
    if who.status != "active":
        return (say(label(who.status)), *badges)
    # Without their durations, which may hang on the turn of someone hidden.
    names = dict.fromkeys(c.name for c in who.conditions if begun or c.name != SURPRISED)
    conditions = tuple(say(with_level(name, who.level(name))) for name in names)
    if who.known:
        stocks = (f"{stock.name} {stock.value}" for stock in counters(system.layout, who))
        return (*badges, *conditions, *stocks)
    share = min(now / most for now, most in (track.of(who) for track in system.tracks))
    word = next((word for above, word in _HEALTH if share > above), _HEALTH[-1][1])
    return (tr(f"health.{word}"), *conditions)
