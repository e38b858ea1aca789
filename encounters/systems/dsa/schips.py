"""What a Schip buys: a roll again, a round of better defence or without conditions, or haste."""

from msgspec.structs import replace

from encounters.core.actions import Action
from encounters.core.dice import Faces
from encounters.core.mechanics import turns
from encounters.core.mechanics.conditions import by_rounds, impose
from encounters.core.mechanics.counters import find_counter, pay
from encounters.core.model.state import Condition
from encounters.core.params import Pick, Someone
from encounters.core.questions import REROLL, Answer, Option, Roll, V
from encounters.core.wording import Refusal, label, msg
from encounters.systems.dsa.checks import TalentCheck
from encounters.systems.dsa.hampering import UNFAZED
from encounters.systems.dsa.sheet import LAYOUT, SCHIPS, Fighter, Scene

LUCKY = "lucky"
_FOR_THE_ROUND = {"guard": LUCKY, "ignore": UNFAZED}
_USES = (*_FOR_THE_ROUND, "first")


def has_schip(fighter: Fighter) -> bool:
    stock = fighter.sheet.schips and find_counter(LAYOUT, fighter, SCHIPS)
    return bool(stock and stock.value)


def schip(scene: Scene, who: int, purpose: str) -> None:
    fighter = pay(scene, scene[who], SCHIPS, 1)
    scene.tell(f"dsa.schip_{purpose}", fighter, public=fighter.known)
    if purpose == "first":
        turns.hurry(scene, fighter)
    else:
        name = _FOR_THE_ROUND[purpose]
        impose(scene, fighter, by_rounds(scene.system.conditions().get(name, Condition(name))))


def second_try(scene: Scene, roll: Roll[V], first: Answer) -> Roll[V]:
    if roll.who is None or roll.chore or roll.binding:
        raise Refusal("dsa.no_second_try")
    if first.faces and roll.judge.botched(first.faces):
        raise Refusal("dsa.botch_stands")
    scene.reckon(msg("dsa.schip_again"), of=pay(scene, scene[roll.who.id], SCHIPS, 1))
    return replace(
        roll,
        kind=REROLL,
        keeps=_kept(roll, first.faces),
        first=first.faces if roll.kind == "damage" else (),
    )


def _kept(roll: Roll[V], faces: Faces) -> Faces:
    """The program throws again what cost points in a check, and the lowest die of damage."""
    if roll.kind == "damage" and len(faces) == 1 < (number := roll.dice.number):
        # Only the total is known, so the dice are taken to have been as even as can be.
        faces = tuple((faces[0] + n) // number for n in range(number))
    if len(faces) != roll.dice.number or len(faces) < 2:
        return ()
    if isinstance(roll.judge, TalentCheck):
        over = roll.judge.over(faces)
        return (
            tuple(0 if cost else face for face, cost in zip(faces, over, strict=True))
            if any(over)
            else ()
        )
    lowest = faces.index(min(faces))
    return (*faces[:lowest], 0, *faces[lowest + 1 :]) if roll.kind == "damage" else ()


SCHIP = Action(
    "schip",
    schip,
    (
        Someone("who", positional=True, required=True),
        Pick(
            "purpose",
            lambda _: [
                Option(purpose, label(f"schip_{purpose}"), alias=f"schip_{purpose}")
                for purpose in _USES
            ],
            positional=True,
            required=True,
        ),
    ),
    section="combatant",
    key="*",
    acts=False,
    spends_luck=True,
)
