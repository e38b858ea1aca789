"""Whom a trait reaches, and what it lays on them."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from encounters.core.effects import Effect, read_effect
from encounters.core.model.sheets import Trait
from encounters.core.model.state import Combatant, Condition, F, Fight
from encounters.core.play.scene import Ruleset


def reached(fight: Fight[F], bearer: F, trait: Trait, other: F | None = None) -> list[F]:
    """Of the others, only those who still stand."""
    if trait.reaches == "self":
        return [bearer]
    if trait.reaches == "other":
        return [other] if other and other.status == "active" else []
    return [
        who
        for who in fight.lineup
        if who.id != bearer.id and who.status == "active" and not who.arrives
        if trait.reaches == "all" or who.opposes(bearer) == (trait.reaches == "enemies")
        if _is_within(fight, bearer, who, trait.within)
    ]


def _is_within(fight: Fight[F], bearer: Combatant, who: Combatant, fields: int | None) -> bool:
    """Off the map, everyone is."""
    board, here, there = fight.board, bearer.position, who.position
    if not (board and here and there):
        return True
    return (fields is None or board.distance(here, there) <= fields) and board.sees(here, there)


@lru_cache(maxsize=1024)
def effect_of(system: Ruleset[Any, Any], trait: Trait) -> Effect | None:
    """Without a name of its own it has the trait's, which players are not to learn."""
    is_steady = trait.when == "always"
    if trait.always_withstands:
        trait = replace(trait, takes=(), immune=())
    if not (trait.effect or trait.takes or trait.immune or (is_steady and trait.acts)):
        return None
    unnamed = Effect(Condition(trait.name, secret=True))
    effect = read_effect(system, trait.effect) if trait.effect else unnamed
    held = effect.condition
    held = replace(held, takes=held.takes + trait.takes, immune=held.immune + trait.immune)
    if is_steady:
        held = replace(held, harm=trait.harm or held.harm, heal=trait.heal or held.heal)
    if is_steady or not trait.harm:
        held = replace(held, deals=held.deals + trait.deals)
    return effect._replace(condition=held, rounds=trait.rounds or effect.rounds)


def shows(system: Ruleset[Any, Any], trait: Trait) -> bool:
    """Whether players would see it work, and so may see it resisted."""
    effect = effect_of(system, trait)
    return bool(trait.harm or trait.heal or (effect and not effect.condition.secret))
