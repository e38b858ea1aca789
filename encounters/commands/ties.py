"""Breaking out of a hold, and letting go of someone or of a spell."""

from collections.abc import Iterator

from encounters.core import holds, sustaining
from encounters.core.actions import Action
from encounters.core.model.state import Combatant
from encounters.core.params import Context, Pick
from encounters.core.play.scene import Scene
from encounters.core.questions import Option
from encounters.core.system import System
from encounters.core.wording import Refusal


def release(scene: Scene, actor: Combatant, spell: str = "") -> None:
    """Whom they hold or, if nobody, the spells that they keep up."""
    held = [] if spell else holds.held_by(actor)
    spells = [] if held else sustaining.kept_up(scene.fight, actor)
    if not (held or spells):
        raise Refusal("error.holds_nothing", name=actor.name)
    for handle in held:
        holds.let_go(scene, actor, scene[handle])
    for kept in (each for each in spells if spell in ("", each[0])):
        scene.tell("log.drops_spell", actor, public=actor.known, spell=kept[0])
        sustaining.end_spell(scene, actor, kept)


def _kept(context: Context) -> list[Option]:
    names = dict.fromkeys(name for name, _ in sustaining.kept_up(context.fight, context.actor))
    return [Option(name, name) for name in names]


def actions(system: System) -> Iterator[Action]:
    yield system.escape
    yield Action(
        "release",
        release,
        (Pick("spell", _kept, asked=lambda context: len(_kept(context)) > 1),),
        moves=True,
        offered=lambda fight, who: bool(holds.held_by(who) or sustaining.kept_up(fight, who)),
    )
