"""Initiative, and the order that follows from it."""

from collections.abc import Iterable

from encounters.core.model.state import F
from encounters.core.play.scene import Ruleset, Scene
from encounters.core.questions import Roll, Total
from encounters.core.wording import Refusal, label, msg


def roll_initiative(scene: Scene[F], handles: Iterable[int]) -> None:
    """Settle the initiative of those who have none. A group shares one."""
    shared = {c.group: c.initiative for c in scene.fight.lineup if c.initiative is not None}
    for who in [scene[handle] for handle in handles if scene[handle].initiative is None]:
        value = shared.get(who.group) if who.group else None
        if value is None:
            dice = scene.system.initiative(who)
            value = dice.bonus
            if dice.number:
                value += scene.roll(Roll("roll", who, label("ini"), dice, Total(), binding=True))
                scene.tell(
                    "log.initiative", who, figure=msg("log.number", number=value), public=False
                )
        shared[who.group] = value
        settle_on(scene, who, value)


def settle_on(scene: Scene[F], who: F, value: int | None) -> None:
    lost = None if value is None else scene.system.initiative_lost(scene[who.id])
    scene.change(who, initiative=value, initiative_lost=lost)


def current(system: Ruleset[F], who: F) -> int | None:
    """The settled number, shifted by what has lowered or raised it since."""
    if who.initiative is None or who.initiative_lost is None:
        return who.initiative
    return who.initiative + who.initiative_lost - system.initiative_lost(who)


def reorder_shifted(scene: Scene[F]) -> None:
    """At the change of round. A group keeps its place."""
    lost = scene.system.initiative_lost
    for who in [c for c in scene.fight.combatants.values() if c.initiative_lost != lost(c)]:
        settle_on(scene, who, now := current(scene.system, who))
        if now != who.initiative and not who.group:
            slot_in(scene, [who.id])


def _rank(scene: Scene[F], who: F) -> tuple[int, int]:
    return -(current(scene.system, who) or 0), -scene.system.initiative(who).bonus


def by_initiative(scene: Scene[F]) -> tuple[int, ...]:
    """Equals keep their joining order, or the one the GM gave them. A group stays together."""
    lineup = scene.fight.lineup
    leaders = {who.group: who for who in reversed(lineup) if who.group}
    places = {who.id: place for place, who in enumerate(lineup)}

    def rank(who: F) -> tuple[int, int, int]:
        leader = leaders.get(who.group, who)
        return (*_rank(scene, leader), places[leader.id])

    return tuple(who.id for who in sorted(lineup, key=rank))


def slot_in(scene: Scene[F], handles: Iterable[int]) -> None:
    """Move combatants to where their initiative, or their group, puts them."""
    moving = dict.fromkeys(handles)
    lineup = [who for who in scene.fight.lineup if who.id not in moving]
    ranks = [_rank(scene, who) for who in lineup]
    for who in map(scene.__getitem__, moving):
        rank = _rank(scene, who)
        mates = [n for n, other in enumerate(lineup) if who.group and other.group == who.group]
        slower = (n for n, other in enumerate(ranks) if other > rank)
        place = mates[-1] + 1 if mates else next(slower, len(lineup))
        lineup.insert(place, who)
        ranks.insert(place, rank)
    scene.change_fight(order=tuple(who.id for who in lineup))


def arrive(scene: Scene[F], handles: list[int]) -> None:
    """Latecomers whose place in this round has gone by wait for the next."""
    roll_initiative(scene, handles)
    slot_in(scene, handles)
    fight = scene.fight
    if fight.turn:
        for handle in set(handles) & set(fight.order[: fight.order.index(fight.turn[-1])]):
            scene.change(scene[handle], last_round=fight.round)


def reorder(scene: Scene[F], moving: tuple[int, ...], mark: int, *, behind: bool) -> None:
    if mark in moving:
        raise Refusal("error.same")
    order = [handle for handle in scene.fight.order if handle not in moving]
    place = order.index(mark) + behind
    scene.change_fight(order=(*order[:place], *moving, *order[place:]))
