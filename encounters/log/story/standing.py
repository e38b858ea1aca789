"""Who takes part, and how things stand when a round is over."""

from collections import defaultdict

from encounters.core.model.sides import SIDES, camp
from encounters.core.model.state import Combatant, Fight
from encounters.core.system import System
from encounters.core.wording import tr
from encounters.log.glossary import translated
from encounters.log.players import health_of, in_sight, player_numbers
from encounters.log.story.phrases import counted, some_of

# The gravest first. Slight ones are told only while little is worse.
_STATES = ("dead", "dying", "down", "unconscious", "out", "badly_hurt", "hurt", "scratched")
_SLIGHT = _STATES[-2:]


def name_of(who: Combatant, *, gm: bool) -> str:
    name = who.name if gm else who.alias or who.name
    return name if who.side == "heroes" else translated(name)


def _seen(fight: Fight) -> list[Combatant]:
    numbers = player_numbers(fight)
    return sorted(in_sight(fight), key=lambda who: numbers[who.id])


def cast_of(fight: Fight, *, gm: bool) -> str:
    """`Hedda and Jorun against Ork 1 and Ork 2.`"""
    sides = [
        some_of(names, 8)
        for own in dict.fromkeys(map(camp, SIDES))
        if (names := [name_of(who, gm=gm) for who in _seen(fight) if camp(who.side) == own])
    ]
    return tr("story.against").join(sides) + "." if sides else ""


def standing(system: System, fight: Fight, round_: int, *, gm: bool, over: bool = True) -> str:
    groups = defaultdict[str, list[str]](list)
    for who in _seen(fight):
        groups[_state(system, who)].append(name_of(who, gm=gm))
    states = [state for state in _STATES if groups[state]]
    states = [state for state in states if state not in _SLIGHT or states.index(state) < 2]
    parts = "; ".join(
        counted(each, len(groups[each]), names=some_of(groups[each])) for each in states
    )
    return tr(
        "story.after_round" if over else "story.in_round",
        round=round_,
        state=parts or tr("story.all_well"),
    )


def _state(system: System, who: Combatant) -> str:
    if who.status == "active":
        return health_of(system, who)
    if who.side != "heroes":
        return "" if who.status == "fled" else "out"
    return "dying" if who.status == "down" and who.countdown else who.status
