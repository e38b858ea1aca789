"""A hero below 0 LeP: what is lost beyond, and the count until death is due."""

from msgspec.structs import replace

from encounters.core import limits
from encounters.core.dice import parse_dice
from encounters.core.mechanics.conditions import for_rounds
from encounters.core.model.state import Condition
from encounters.core.questions import Roll, Total
from encounters.core.wording import Text, label, msg
from encounters.systems.dsa.sheet import Fighter, Scene

_DYING = Condition("dying")


def _is_due(fighter: Fighter) -> bool:
    return fighter.below_zero > fighter.sheet.ko or fighter.rounds_to_live == 0


def _counts(scene: Scene, fighter: Fighter) -> bool:
    return scene.rules.dying.heroes and fighter.side == "heroes" and fighter.status != "dead"


def sink(scene: Scene, fighter: Fighter, points: int) -> None:
    if _counts(scene, fighter):
        _move(scene, fighter, min(limits.NUMBER, fighter.below_zero + points))


def pay_off(scene: Scene, fighter: Fighter, points: int) -> int:
    if paid := min(points, fighter.below_zero):
        _move(scene, fighter, fighter.below_zero - paid)
    return paid


def _move(scene: Scene, fighter: Fighter, lost: int) -> None:
    scene.reckon(
        msg("log.change", what=label("below_zero"), before=fighter.below_zero, after=lost),
        of=fighter,
    )
    scene.change(fighter, below_zero=lost)


def take_stock(scene: Scene, fighter: Fighter) -> None:
    """Start the count for a hero who has fallen, and drop it for one who has LeP again."""
    if fighter.lep:
        if fighter.below_zero or fighter.rounds_to_live is not None:
            scene.change(fighter, below_zero=0, rounds_to_live=None, countdown=None)
        return
    if not _counts(scene, fighter):
        return
    if fighter.rounds_to_live is None:
        rounds = fighter.sheet.ko * _rounds_per_ko(scene, fighter)
        clock = for_rounds(_DYING, scene.fight, 1) if scene.fight.phase == "running" else None
        fighter = scene.change(fighter, rounds_to_live=rounds, countdown=clock)
        if not _is_due(fighter):
            scene.tell("dsa.dying", fighter, tone="fall", public=True, rounds=rounds)
    if fighter.below_zero > fighter.sheet.ko and fighter.rounds_to_live:
        scene.tell(
            "dsa.death_due", scene.change(fighter, rounds_to_live=0), tone="fall", public=True
        )


def _rounds_per_ko(scene: Scene, fighter: Fighter) -> int:
    dice = parse_dice(scene.rules.dying.dice_dsa41 if scene.rules.edition == "4.1" else "1")
    roll = Roll("roll", fighter, label("dying"), dice, Total(), chore=True, final=True)
    return (scene.roll(roll) if dice.number else 0) + dice.bonus


def count_from_own_turn(scene: Scene, before: Fighter) -> None:
    """For one who falls as their turn starts, or who came into the fight dying."""
    clock = replace(_DYING, clock="rounds", anchor=before.id, skips=before.rounds_to_live is None)
    scene.change(before, countdown=clock)


def count_down(scene: Scene, fighter: Fighter) -> None:
    """A whole round after the last. Any other status than `down`, set by the GM, stops it."""
    if fighter.rounds_to_live and fighter.status == "down":
        fighter = scene.change(fighter, rounds_to_live=fighter.rounds_to_live - 1)
        if fighter.rounds_to_live:
            scene.tell("dsa.dying", fighter, public=True, rounds=fighter.rounds_to_live)
        else:
            scene.tell("dsa.death_due", fighter, tone="fall", public=True)


def remind(scene: Scene, fighter: Fighter) -> None:
    """The count stops with the fight, but the hero is not saved by that."""
    if fighter.rounds_to_live and fighter.status == "down":
        scene.tell(
            "dsa.still_dying", fighter, tone="fall", public=True, rounds=fighter.rounds_to_live
        )


def badges(fighter: Fighter) -> list[Text]:
    if fighter.rounds_to_live is None or fighter.status != "down":
        return []
    if _is_due(fighter):
        return [msg("dsa.due_badge")]
    return [msg("dsa.dying_badge", lep=-fighter.below_zero, rounds=fighter.rounds_to_live)]
