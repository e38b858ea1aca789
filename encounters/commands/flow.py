"""The course of the fight: start, turns, order and end, and what the GM adds to the log."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import inspect

from encounters.commands.edits import PRESENT, SEVERAL
from encounters.commands.sources import Sources
from encounters.core import limits
from encounters.core.actions import Action
from encounters.core.dice import parse_dice
from encounters.core.effects import Effect, is_spared
from encounters.core.mechanics import initiative, turns
from encounters.core.mechanics.conditions import impose
from encounters.core.model.fields import read
from encounters.core.model.state import Condition
from encounters.core.params import Context, Flag, Param, Pick, Someone, Words, one_of
from encounters.core.play.scene import Scene
from encounters.core.questions import Roll, Total
from encounters.core.wording import Refusal


def start(sources: Sources, scene: Scene) -> None:
    if sources.in_camp:
        raise Refusal("error.in_camp")
    turns.start(scene)


def order(
    scene: Scene,
    who: tuple[int, ...],
    before: int | None = None,
    after: int | None = None,
) -> None:
    mark = before or after
    if mark is None or (before and after):
        raise Refusal("error.either", one="before", other="after")
    initiative.reorder(scene, who, mark, behind=not before)
    key = "log.goes_before" if before else "log.goes_after"
    scene.tell(key, scene[who[0]], scene[mark], public=False)


def swap(scene: Scene, who: tuple[int, ...], other: int | None = None) -> None:
    who = (*who, other) if other else who
    if len(who) != 2:
        raise Refusal("error.two_names")
    places = {who[0]: who[1], who[1]: who[0]}
    scene.change_fight(order=tuple(places.get(handle, handle) for handle in scene.fight.order))
    scene.tell("log.swap", scene[who[0]], scene[who[1]], public=False)


def surprise(scene: Scene, who: tuple[int, ...]) -> None:
    surprised = Condition(turns.SURPRISED)
    for handle in who:
        if not is_spared(scene, scene[handle], Effect(surprised), by_hand=True):
            caught = impose(scene, scene[handle], surprised)
            scene.tell("log.caught", caught, public=scene.fight.phase != "preparing")


def note(scene: Scene, text: str, on: int | None = None) -> None:
    if on is None:
        scene.tell("log.note", tone="note", public=False, text=text)
    else:
        scene.tell(
            "log.note_on",
            scene.change(scene[on], note=f"{scene[on].note}\n{text}".strip()),
            tone="note",
            public=False,
            text=text,
        )


def narrate(scene: Scene, text: str) -> None:
    scene.tell("log.narration", tone="note", public=True, text=text)


def give_title(scene: Scene, text: str) -> None:
    scene.change_fight(title=read(inspect.StrType(max_length=2 * limits.NAME), text, "title"))
    scene.tell("log.title", public=False, title=text)


def disclose(scene: Scene, dealt: str) -> None:
    scene.change_fight(discloses=dealt == "yes")
    scene.tell(f"log.discloses_{dealt}", public=False)


def free_roll(scene: Scene, dice: str, public: bool = False) -> None:
    parsed = parse_dice(dice)
    shown = scene.roll(Roll("roll", None, "", parsed, Total(), chore=True)) if parsed.number else 0
    scene.tell("log.free_roll", public=public, dice=str(parsed), total=shown + parsed.bonus)


def _one_named(context: Context) -> bool:
    return len(context.args["who"]) == 1


def actions(sources: Sources) -> Iterator[Action]:
    def action(
        verb: str, rule: Callable[..., None], key: str, *params: Param, hotkey: str = ""
    ) -> Action:
        return Action(verb, rule, params, "fight", key, hotkey, acts=False)

    text = Words("text", most=limits.LINE, prose=True, greedy=True, positional=True, required=True)
    yield action("start", partial(start, sources), "s", hotkey="s")
    yield action("next", turns.next_turn, "n", hotkey="n")
    yield action("delay", turns.delay, "d", Someone("after", positional=True, asked=True))
    yield action("order", order, "o", SEVERAL, Someone("before", asked=True), Someone("after"))
    yield action("swap", swap, "w", SEVERAL, Someone("other", asked=_one_named))
    yield action("surprise", surprise, "u", PRESENT)
    dice = Words("dice", greedy=True, positional=True, required=True)
    yield action("roll", free_roll, "f", dice, Flag("public"))
    yield action("note", note, "t", text, Someone("on"))
    yield action("narrate", narrate, "z", text)
    yield action("title", give_title, "i", text)
    dealt = Pick("dealt", one_of("yes", "no"), positional=True, required=True)
    yield Action("disclose", disclose, (dealt,), "fight", "v", acts=False)
    yield action("end", turns.end, "e")
