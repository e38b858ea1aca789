"""`auto`: a tactic's turn at the table, and what it would be before it is played."""

from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.abilities import Ability
from encounters.core.actions import Action, Plan, unaffordable
from encounters.core.model.state import Combatant, Fight
from encounters.core.params import Cells, Context, Param, Pick, Someone
from encounters.core.play.answers import missing
from encounters.core.play.scene import Scene
from encounters.core.questions import Answer, Blank, Choice, Option, Roll, V
from encounters.core.system import System
from encounters.core.targets import WEAPON
from encounters.core.wording import Msg, Refusal, Text, label, msg
from encounters.odds import Odds, odds, odds_for_each
from encounters.tactics.ranking import Ranking
from encounters.tactics.tactician import NO_ORDERS, Orders, Tactician
from encounters.tactics.targeting import wards_named

AUTO = "auto"


def auto(ranking: Ranking, scene: Scene, actor: Combatant, **words: Any) -> None:
    if reason := unaffordable(scene.fight, actor, 1):
        scene.forbid(reason)
    if doubt := _doubt(scene.fight, actor):
        scene.tell("log.note_on", actor, tone="note", public=False, text=doubt)
    own = {key: words.pop(key) for key in ("target", "using", "to", "face") if key in words}
    names = [each.name for each in ranking.profile(actor).abilities]
    for key in ("weapon", "spell"):
        if words.get(key) in names and "using" not in own:
            own["using"] = words.pop(key)
    tactician = Tactician(ranking)
    if not tactician.play(scene, actor, Orders(**own, words=words)):
        scene.tell("log.idle", actor, public=True)
    if unheeded := sorted(words.keys() - tactician.heeded):
        raise Refusal("error.unheeded", name=actor.name, word=label(unheeded[0]))


def _doubt(fight: Fight, who: Combatant) -> Msg | None:
    """A ward may join later, so a name that fits nobody cannot be refused when it is typed."""
    lacks_ward = who.sheet.tactic == "guard" and who.sheet.ward and not wards_named(fight, who)
    return msg("log.no_ward", name=who.sheet.ward) if lacks_ward else None


def _words_of_attacks(system: System) -> list[Param]:
    """A proposed turn takes what its action takes. Only a plain attack's words have keys."""
    words: dict[str, Param] = {}
    for verb in ("attack", "multiattack", "cast"):
        for param in system.actions[verb].params if verb in system.actions else ():
            key = param.key if verb == "attack" and param is not WEAPON else ""
            words.setdefault(param.name, replace(param, key=key, asked=False, preset=""))
    return [param for param in words.values() if not param.positional]


def auto_action(ranking: Ranking) -> Action:
    def abilities(context: Context) -> list[Option]:
        return [Option(each.name, each.name) for each in ranking.profile(context.actor).abilities]

    def directions(context: Context) -> list[Option]:
        board = context.fight.board
        return [Option(name, label(name)) for name in (board.directions if board else ())]

    params = (
        Someone("target", enemy=True),
        Pick("using", abilities),
        Cells("to"),
        Pick("face", directions),
        *_words_of_attacks(ranking.system),
    )
    return Action(AUTO, partial(auto, ranking), params, key="y", idles=True)


class Proposal(Struct, frozen=True):
    """A turn up to its first attack."""

    orders: Orders = NO_ORDERS
    sprints: bool = False
    flees: bool = False
    # Who gets a blow at it on the way.
    strikers: tuple[Combatant, ...] = ()
    # What it does with its action, if that is no attack.
    deed: Text = ""
    # Against the first target.
    odds: Odds | None = None
    further_targets: tuple[Combatant, ...] = ()
    further_actions: int = 0
    doubt: Msg | None = None


class _AlwaysMisses:
    """Any blow on the way misses."""

    def roll(self, roll: Roll[V]) -> Answer:
        return Answer(roll.kind, (roll.dice.sides - 1,) * roll.dice.number)

    def choose(self, choice: Choice) -> str:
        return choice.best.value

    def fill(self, blank: Blank) -> str:
        raise missing(blank)


class _DryRun(Tactician):
    """Makes the moves, and only notes what it would do then."""

    def __init__(self, ranking: Ranking) -> None:
        super().__init__(ranking)
        self.proposal = Proposal()

    def perform(self, scene: Scene, plan: Plan, ability: Ability | None = None) -> None:
        assert plan.actor is not None
        who = scene[plan.actor]
        if "to" in plan.args:
            movement = self._repertoire.movement(scene, who, sprint=bool(plan.action.cost))
            strikers = sorted(movement.strikers(movement.follow(plan.args["to"])))
            self._note(sprints=bool(plan.action.cost), strikers=tuple(scene[h] for h in strikers))
            plan.perform(scene)
            return
        if ability and "aim" in plan.args:
            first, *others = odds_for_each(self._system, scene.fight, plan, force=True)
            self._note(orders=Orders(first.target.id, ability.name), odds=first)
            self._note(further_targets=tuple(each.target for each in others))
        elif ability:
            found = odds(self._system, scene.fight, plan, force=True)
            further = plan.args["target"][1:] if ability.targets else ()
            self._note(orders=Orders(found.target.id, ability.name), odds=found)
            self._note(further_targets=tuple(scene[handle] for handle in further))
            scene.change(who, engaged=found.target.id)
        else:
            self._note(deed=plan.action.title)
        self._note(further_actions=max(0, who.actions_left - max(1, plan.action.cost)))
        scene.change(who, actions_left=0)

    def flee(self, scene: Scene, who: Combatant, orders: Orders) -> bool:
        self._note(flees=super().flee(scene, who, orders))
        return self.proposal.flees

    def leave(self, scene: Scene, who: Combatant) -> None:
        pursuers = (scene[handle] for handle in self._repertoire.pursuers(scene, who))
        self._note(deed=msg("log.runs_off"), strikers=(*self.proposal.strikers, *pursuers))
        scene.change(who, actions_left=0)

    def surrender(self, scene: Scene, who: Combatant) -> None:
        self._note(deed=msg("log.gives_up"))
        scene.change(who, actions_left=0)

    def _note(self, **found: Any) -> None:
        self.proposal = replace(self.proposal, **found)


def propose(ranking: Ranking, fight: Fight, who: Combatant) -> Proposal:
    scene, dry_run = Scene(ranking.system, fight, _AlwaysMisses()), _DryRun(ranking)
    dry_run.play(scene, scene[who.id])
    now, found = scene[who.id], dry_run.proposal
    to = (now.position,) if now.position and now.position != who.position else ()
    facing = now.facing if now.facing and now.facing != who.facing else ""
    orders = replace(found.orders, to=to, face=facing)
    return replace(found, orders=orders, doubt=_doubt(fight, who))
