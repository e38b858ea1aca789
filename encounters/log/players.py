"""Everything that players get to see. Whatever is not let through here is a secret.

A sentence passes if its rule made it public and its subject is in sight. Numbers pass only if
they belong to a hero in sight.
"""

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.map.board import Board, Cell
from encounters.core.mechanics.conditions import badges_of, with_level
from encounters.core.mechanics.counters import counters
from encounters.core.mechanics.turns import SURPRISED, upcoming
from encounters.core.model.events import Role, Told
from encounters.core.model.sides import Side
from encounters.core.model.state import Combatant, Condition, Fight
from encounters.core.play.history import History, Step
from encounters.core.system import System
from encounters.core.wording import Msg, Text, label, msg, say, title, tr
from encounters.log.entries import LogEntry, entry_of, marks
from encounters.log.glossary import translated
from encounters.log.marks import token_marks

# What an attack from hiding becomes, so that neither a name nor a spell gives it away.
_UNSEEN = {
    "heal": "log.healed",
    "hit": "log.unseen_hit",
    "glance": "log.unseen_glance",
    "miss": "log.unseen_miss",
}
# The share of life above which a foe is described with each word.
_HEALTH = ((0.999, "unhurt"), (0.66, "scratched"), (0.33, "hurt"), (0.0, "badly_hurt"))


class Figure(Struct, frozen=True):
    """A combatant as the players know it."""

    # Counted as they came into sight. The GM's handles would have telling gaps.
    number: int
    mark: str
    name: str
    side: Side
    hero: bool
    standing: bool
    acting: bool
    # Whether the next turn that they will see is this one's.
    up_next: bool
    # For heroes only: the name, points and maximum of each track and counter.
    tracks: tuple[tuple[str, int, int], ...]
    counters: tuple[tuple[str, int, int | None], ...]
    # In a word: why someone is out of the fight, or else how a foe looks.
    health: str
    conditions: tuple[str, ...]
    # Those three as a list of words, for a line of text.
    state: tuple[str, ...]
    position: Cell | None
    facing: str | None

    @property
    def told_name(self) -> str:
        """As the story has it."""
        return self.name if self.hero else translated(self.name)


class Overview(Struct, frozen=True):
    round: int
    over: bool
    figures: tuple[Figure, ...]
    board: Board | None


def player_entries(step: Step) -> list[LogEntry]:
    return [entry for told in step.told if (entry := _entry(step, told))]


def is_held_back(step: Step) -> bool:
    """Whether it passed the turn to someone hidden. What ran out on the way would show the gap."""
    actors = [told.actor for told in step.told if told.actor and told.tone == "turn"]
    return step.line == "next" and bool(actors) and all(role.hidden for role in actors)


def as_seen(history: History) -> History:
    """What is held back comes with the next thing that players see."""
    unseen = 0
    for back, step in enumerate(history.backwards(), 1):
        if player_entries(step):
            if not is_held_back(step):
                break
            unseen = back
    return history.without_last(unseen) if unseen else history


def as_players_see(told: Told) -> Told | None:
    """A sentence without its secrets. An attacker who is hidden is nobody."""
    if not told.in_sight:
        return None
    text, actor = told.text, _role(told.actor)
    if told.actor and not actor:
        # Help that shows no wound closing is no attack, and there is nothing to see of it.
        if told.tone not in _UNSEEN or (told.helps and told.tone != "heal"):
            return None
        text = Msg(_UNSEEN[told.tone])
    has_figure = told.subject is None or told.subject.hero or told.open_figure
    return Told(
        text=text,
        tone=told.tone,
        actor=actor,
        target=_role(told.target),
        others=tuple(filter(None, map(_role, told.others))),
        figure=told.figure if has_figure else None,
        means=told.means if actor and actor.hero else "",
        manner=told.manner if actor else None,
        helps=told.helps,
        workings=tuple(part for part in told.workings if part.public),
        public=True,
    )


def _role(role: Role | None) -> Role | None:
    is_seen = role and not role.hidden
    return Role(role.id, role.alias or role.name, role.hero, False) if role and is_seen else None


def seen_marks(step: Step, seen: Told) -> tuple[str, ...]:
    # That a foe needed an override would tell of its reach or its number of actions.
    own_doing = seen.actor and seen.actor.hero and seen.actor.id == step.actor
    secret = {"override": not own_doing, "corrected": step.corrected == "secretly"}
    return tuple(mark for mark in marks(step, seen.workings) if not secret.get(mark))


def _entry(step: Step, told: Told) -> LogEntry | None:
    if (seen := as_players_see(told)) is None:
        return None
    entry = entry_of(seen, seen_marks(step, seen), for_players=True)
    return entry._replace(unseen=seen.text.key != told.text.key and told.tone != "heal")


def in_sight(fight: Fight) -> list[Combatant]:
    return [w for w in fight.lineup if w.known or not (w.hidden or fight.phase == "preparing")]


def heading(fight: Fight) -> str:
    """The name of its file is the GM's own."""
    return fight.title or title(label("fight"))


def told_round(fight: Fight) -> int:
    return fight.round if fight.told_round is None else fight.told_round


def overview(system: System, history: History) -> Overview:
    history = as_seen(history)
    fight = history.fight
    numbers, tokens = player_numbers(fight), token_marks(fight)
    running = fight.phase == "running"
    acting, following = (_acting(history), _following(fight)) if running else (set(), set())
    if running and not acting:
        # Someone hidden has the first turn, and the one after it looks as if it had begun.
        begun = {
            h: replace(who, last_round=fight.round) if h in following else who
            for h, who in fight.combatants.items()
        }
        acting, following = following, _following(replace(fight, combatants=begun))
    last_seen = before_untold_round(history).combatants
    figures = tuple(
        _figure(
            system,
            fight,
            who,
            system.badges(last_seen.get(who.id, who)) if who.known else [],
            (numbers[who.id], tokens[who.id]),
            (who.id in acting, who.id in following),
        )
        for who in in_sight(fight)
    )
    return Overview(told_round(fight), fight.phase == "ended", figures, fight.board)


def own_figure(system: System, fight: Fight, hero: Combatant) -> Figure:
    """A hero for their own player, who sees them even in hiding."""
    hero = replace(hero, hidden=False)
    fight = replace(fight, combatants=fight.combatants | {hero.id: hero})
    cue = hero.id in fight.turn, fight.phase == "running" and hero.id in _following(fight)
    token = player_numbers(fight)[hero.id], token_marks(fight)[hero.id]
    return _figure(system, fight, hero, system.badges(hero.without_secrets()), token, cue)


def _figure(
    system: System,
    fight: Fight,
    who: Combatant,
    badges: list[Text],
    token: tuple[int, str],
    cue: tuple[bool, bool],
) -> Figure:
    standing = who.status == "active"
    stocks = tuple(stock[:3] for stock in counters(system.layout, who)) if who.known else ()
    health, conditions = _health(system, who), _conditions(system, fight, who, badges)
    left = (f"{name} {value}" for name, value, _ in stocks if standing)
    return Figure(
        *token,
        who.alias or who.name,
        who.side,
        who.known,
        standing,
        *cue,
        tuple((say(label(t.key)), *t.of(who)) for t in system.tracks if who.known),
        stocks,
        health,
        conditions,
        tuple(filter(None, (health, *conditions, *left))),
        who.position,
        who.facing,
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


def before_untold_round(history: History) -> Fight:
    """A new round renews what heroes have used up, which must not show while nothing else does."""
    if history.fight.told_round:
        for back, step in enumerate(history.backwards()):
            if player_entries(step):
                break
            if any(told.tone == "round" for told in step.told):
                return history.before(history.length - back)
    return history.fight


def _following(fight: Fight) -> set[int]:
    """Whose turn would come next if nobody were hidden."""
    able = [who for who in in_sight(fight) if who.status == "active" and not who.shows(SURPRISED)]
    first = upcoming(replace(fight, order=tuple(who.id for who in able)))
    if first is None:
        return set()
    return {who.id for who in able if who is first or (first.group and who.group == first.group)}


def _health(system: System, who: Combatant) -> str:
    if who.status != "active":
        return say(label(who.status))
    return "" if who.known else tr(f"health.{health_of(system, who)}")


def health_of(system: System, who: Combatant) -> str:
    """As much as players can tell of anyone who stands."""
    share = min(now / most for now, most in (track.of(who) for track in system.tracks))
    return next((word for above, word in _HEALTH if share > above), _HEALTH[-1][1])


def _conditions(
    system: System, fight: Fight, who: Combatant, badges: list[Text]
) -> tuple[str, ...]:
    """Each once. A hero's level is the whole, with what injury or armour adds to it."""
    who = replace(who, conditions=tuple(who.without_secrets().acquired))
    matters = who.status == "active" or (who.known and who.status not in ("dead", "fled"))
    levels, shown = system.levels(who) if who.known else {}, []
    for name in dict.fromkeys(held.name for held in who.conditions if matters):
        if name == SURPRISED and fight.phase == "preparing":
            continue
        level = levels.get(name, who.level(name))
        badges = [badge for badge in badges if badge not in badges_of(name, badges)]
        rounds = [_rounds_left(held, fight) for held in who.conditions if held.name == name]
        text, runs_out = with_level(name, level), all(rounds) and level <= who.level(name)
        shown.append(msg("badge.rounds", name=text, left=max(rounds)) if runs_out else text)
    return tuple(map(say, (*badges, *shown)))


def _rounds_left(held: Condition, fight: Fight) -> int:
    """0 if it has no duration. The count moves only with turns that players see."""
    if held.clock is None:
        return 0
    if held.anchor is None:
        return held.left + (fight.round - fight.told_round if fight.told_round else 0)
    anchor = fight.combatants[held.anchor]
    if not anchor.hidden:
        return held.left
    # To the players, a hidden turn is part of the last one that they saw begin.
    place = fight.order.index(anchor.id)
    seen = [who for who in in_sight(fight) if who.status == "active"]
    earlier = [who for who in seen if fight.order.index(who.id) < place]
    due = bool(seen) and (earlier or seen)[-1].last_round >= anchor.last_round + bool(earlier)
    return max(1, held.left - due)
