"""Whom an actor is likely to attack: the same target again, or the nearest."""

from functools import lru_cache
from itertools import islice

from encounters.commands.language import Command
from encounters.core.model.state import Combatant
from encounters.core.params import Context, Someone
from encounters.core.play.history import History
from encounters.core.targets import WEAPON, candidates
from encounters.core.wording import Refusal
from encounters.table.encounter import Encounter

_LOOK_BACK = 60


def last_attack(encounter: Encounter, actor: Combatant) -> tuple[Command, Combatant] | None:
    """The last attack on someone still standing: the actor's, their group's or their side's."""
    return _last_attack(encounter, encounter.history, actor)


# Every frame asks, and the answer changes only with the history.
@lru_cache(maxsize=1)
def _last_attack(
    encounter: Encounter, history: History, actor: Combatant
) -> tuple[Command, Combatant] | None:
    language, fight = encounter.language, encounter.fight
    verbs = [verb for verb, action in language.actions.items() if action.strikes and action.cost]
    allies = {who.id for who in fight.lineup if not who.opposes(actor)}
    steps = [
        step
        for step in islice(history.backwards(), _LOOK_BACK)
        if step.actor in allies and step.line.partition(" ")[0] in verbs
    ]
    mates = {who.id for who in fight.lineup if actor.group and who.group == actor.group} | {
        actor.id
    }
    for step in sorted(steps, key=lambda step: step.actor not in mates):
        try:
            command = (
                language.parse(step.line).having("to")._replace(by=f"#{actor.id}", force=False)
            )
            if "target" not in command.args or "aim" in command.args:
                continue
            if step.actor != actor.id:
                command = _imitated(encounter, command, fight.combatants[step.actor or 0], actor)
            named = language.context(command, fight).args["target"]
        except Refusal:
            continue
        target = fight.combatants[named[0] if isinstance(named, tuple) else named]
        if target.opposes(actor) and not target.hidden and encounter.system.can_act(target):
            return command, target
    return None


def _imitated(
    encounter: Encounter, command: Command, model: Combatant, actor: Combatant
) -> Command:
    """Someone else's weapon or spell is no use without the same gear, but the target is."""
    layout = encounter.system.layout
    theirs, own = ([piece.name for _, piece in layout.gear(who.sheet)] for who in (model, actor))
    if theirs != own:
        return Command("attack", {"target": command.args["target"]}, by=command.by)
    takes_weapon = WEAPON in encounter.language.actions[command.verb].params
    weapon = layout.slot("weapon").main(model.sheet, model.wielded)
    if weapon and takes_weapon and "weapon" not in command.args and model.wielded != actor.wielded:
        return command.having("weapon", weapon.name)
    return command


def likely_target(encounter: Encounter, actor: Combatant, among: list[int]) -> int | None:
    """The nearest on a map, and otherwise the last one attacked."""
    fight, again = encounter.fight, last_attack(encounter, actor)
    board, here = fight.board, actor.position

    def rank(handle: int) -> tuple[int, bool]:
        there = fight.combatants[handle].position
        distance = board.distance(here, there) if board and here and there else 0
        return distance, not (again and again[1].id == handle)

    return min(among, key=rank, default=None)


def first_choice(
    encounter: Encounter, context: Context, param: Someone, selected: int | None
) -> int | None:
    """Whom a question for an actor's target opens on. Help goes to whoever needs it most."""
    among, actor = candidates(context, param), context.actor
    # The selection follows whoever has joined last, who may be lying in wait.
    if selected in among and selected != actor.id and not context.fight.combatants[selected].hidden:
        return selected
    if not (param.friend and param.friend(context)):
        in_sight = [handle for handle in among if not context.fight.combatants[handle].hidden]
        return likely_target(encounter, actor, in_sight)

    if param.usually_self:
        return actor.id

    def health(handle: int) -> tuple[float, bool]:
        tracks = (track.of(context.fight.combatants[handle]) for track in context.system.tracks)
        return min(now / most for now, most in tracks), handle == actor.id

    return min(among, key=health, default=None)
