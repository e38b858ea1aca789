"""Everything that players get to see. Whatever is not let through here is a secret.

A sentence passes if its rule made it public and its subject is in sight. Numbers pass only if
they belong to a hero in sight.
"""

from typing import NamedTuple

from encounters.core.mechanics.conditions import with_level
from encounters.core.mechanics.counters import counters
from encounters.core.model.board import Board, Cell
from encounters.core.model.events import Changed, Joined, Role, Told
from encounters.core.model.state import Combatant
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
    figure = told.figure if told.subject is None or told.subject.hero else None
    others = [role.name for role in told.others if not role.hidden]
    shown = tuple(part for part in told.workings if part.public)
    # That a foe needed an override would tell of its reach or its number of actions.
    own_doing = actor and told.actor and told.actor.hero and told.actor.id == step.actor
    secret = {"override": not own_doing, "corrected": step.corrected == "secretly"}
    return LogEntry(
        told.tone,
        sentence(text, actor, listed([target or "", *others]), figure, told.tone),
        tuple(worked_out(shown, for_players=True)),
        tuple(mark for mark in marks(step, shown) if not secret.get(mark)),
        actor,
        target,
    )


def _name(role: Role | None) -> str | None:
    return role.name if role and not role.hidden else None


def overview(system: System, history: History) -> Overview:
    fight = history.fight
    in_sight = [who for who in fight.lineup if not who.hidden]
    numbers = {handle: n for n, handle in enumerate(_as_they_appeared(history), 1)}
    acting = _acting(history) if fight.phase == "running" else set()
    figures = tuple(
        Figure(
            numbers[who.id],
            who.name,
            who.known,
            who.status == "active",
            who.id in acting,
            tuple((say(label(t.key)), *t.of(who)) for t in system.tracks if who.known),
            _state(system, who),
            who.position,
            who.facing,
        )
        for who in in_sight
    )
    return Overview(fight.round, fight.phase == "ended", figures, fight.board)


def _as_they_appeared(history: History) -> list[int]:
    seen: dict[int, None] = {}
    for step in history.steps():
        for event in step.events:
            if isinstance(event, Joined) and not event.combatant.hidden:
                seen[event.combatant.id] = None
            elif isinstance(event, Changed) and event.id and event.values.get("hidden") is False:
                seen.setdefault(event.id)
    return list(seen)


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


def _state(system: System, who: Combatant) -> tuple[str, ...]:
    badges = tuple(map(say, system.badges(who))) if who.known else ()
    if who.status != "active":
        return (say(label(who.status)), *badges)
    # Without their durations, which may hang on the turn of someone hidden.
    names = dict.fromkeys(condition.name for condition in who.conditions)
    conditions = tuple(say(with_level(name, who.level(name))) for name in names)
    if who.known:
        stocks = (f"{stock.name} {stock.value}" for stock in counters(system.layout, who))
        return (*badges, *conditions, *stocks)
    share = min(now / most for now, most in (track.of(who) for track in system.tracks))
    word = next((word for above, word in _HEALTH if share > above), _HEALTH[-1][1])
    return (tr(f"health.{word}"), *conditions)
