"""Actions as data. The menu, the command language and the help are all made from these."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct

from encounters.core.model.state import Combatant, F, Fight
from encounters.core.params import Param
from encounters.core.play.scene import Ruleset, Scene
from encounters.core.spelling import find
from encounters.core.wording import Msg, Refusal, Text, label, msg

Section = Literal["manoeuvres", "combatant", "fight", "map"]


@dataclass(frozen=True)
class Action:
    verb: str
    # Called with the scene, the actor if it takes one, and the parameters by name.
    rule: Callable[..., None]
    params: tuple[Param, ...] = ()
    section: Section = "manoeuvres"
    # Its key in the menu, and the one that starts it without the menu.
    key: str = ""
    hotkey: str = ""
    name: Text = ""
    acts: bool = True
    cost: int = 0
    # Why the actor cannot take it now. The GM may override that.
    blocked: Callable[[Any], Msg | None] | None = None
    # Whether it is an attack, with odds to show and a key to repeat it.
    strikes: bool = False
    # Whom it goes on with if no target is named.
    aim: Callable[[Any], tuple[int, ...]] = lambda _: ()
    needs_map: bool = False
    # Whether it is only a step or a turn, which someone too hurt to act may still manage.
    moves: bool = False
    # Whether it comes to doing nothing for someone who cannot act, and so is always allowed.
    idles: bool = False
    # Whether it can be done between fights too, when it is nobody's turn.
    anytime: bool = False
    # Whether the GM does it, and no combatant, while no fight is running.
    unattended: bool = False
    # Whether the menu has it for that actor. What few ever can do takes up no room for the others.
    offered: Callable[[Any, Any], bool] = lambda fight, actor: True
    # Whether it is a manoeuvre of the house rules, and if so, one that only a trait grants.
    is_data: bool = False
    granted: bool = False
    # Whether it spends the luck of whoever is `who`, so that a player may declare it.
    spends_luck: bool = False

    @property
    def title(self) -> Text:
        return self.name or label(self.verb)

    def obstacle(self, system: Ruleset[F], fight: Fight[F], actor: F) -> Msg | None:
        if actor.arrives:
            return msg("blocked.not_arrived", name=actor.name, round=actor.arrives)
        if actor.status != "active":
            return msg("blocked.status", name=actor.name, status=label(actor.status))
        if not self.idles and (reason := system.hindrance(actor, moving=self.moves)):
            return reason
        if self.is_data and not may_use(fight, actor, self.verb, restricted=self.granted):
            return msg("blocked.not_granted", name=actor.name, manoeuvre=self.title)
        return unaffordable(fight, actor, self.cost) or (self.blocked and self.blocked(actor))

    def is_offered(self, fight: Fight[F], actor: F) -> bool:
        is_open = not self.is_data or may_use(fight, actor, self.verb, restricted=self.granted)
        return is_open and self.offered(fight, actor)

    def able(self, system: Ruleset[F], fight: Fight[F]) -> list[F]:
        """The heroes who could take it between fights."""
        heroes = (who for who in fight.lineup if self.anytime and who.side == "heroes")
        return [who for who in heroes if not self.obstacle(system, fight, who)]

    def sole_actor(self, system: Ruleset[F], fight: Fight[F]) -> F:
        """Between fights, nobody need be named if just one hero can take it."""
        if len(able := self.able(system, fight)) == 1:
            return able[0]
        heroes = [] if able else [who for who in fight.lineup if who.side == "heroes"]
        if reasons := tuple(filter(None, (self.obstacle(system, fight, who) for who in heroes))):
            raise Refusal("error.plain", reason=reasons)
        raise Refusal("error.who_acts")


class Plan(Struct, frozen=True, eq=False, gc=False):
    """An action with everything decided but the dice."""

    action: Action
    actor: int | None
    args: Mapping[str, Any]

    def begin(self, scene: Scene[F]) -> None:
        action = self.action
        if self.actor is None:
            action.rule(scene, **self.args)
            return
        actor = scene[self.actor]
        if reason := action.obstacle(scene.system, scene.fight, actor):
            scene.forbid(reason)
        if action.cost or not (action.moves or action.idles):
            scene.system.acts(scene, actor, action.verb)
            actor = spend(scene, actor, action.cost)
        action.rule(scene, actor, **self.args)

    def perform(self, scene: Scene[F]) -> None:
        self.begin(scene)
        scene.finish()
        scene.system.follow_up(scene)


def unaffordable(fight: Fight[F], actor: Combatant, cost: int) -> Msg | None:
    short = actor.actions_left < cost and actor.id in fight.turn
    return msg("blocked.no_action", name=actor.name) if short else None


def spend(scene: Scene[F], actor: F, cost: int) -> F:
    """Use up actions. What is done out of turn is the GM's gift and costs nothing."""
    actor = scene[actor.id]
    if not cost or actor.id not in scene.fight.turn:
        return actor
    return scene.change(actor, actions_left=max(0, actor.actions_left - cost))


def is_granted(who: Combatant, manoeuvre: str) -> bool:
    return any(find(word, [manoeuvre]) for trait in who.sheet.traits for word in trait.grants)


def may_use(fight: Fight[F], who: Combatant, manoeuvre: str, *, restricted: bool) -> bool:
    """Once a trait grants a manoeuvre, it is for the bearers of such a trait alone."""
    if is_granted(who, manoeuvre):
        return True
    others = (other for other in fight.combatants.values() if other.sheet.traits)
    return not (restricted or any(is_granted(other, manoeuvre) for other in others))
