"""What spells have in common in any system: choosing one, its cost, and its headline."""

from collections.abc import Callable, Sequence
from typing import Any

from encounters.core.health import heal, neediest
from encounters.core.mechanics.counters import find_counter, purse, shortfall
from encounters.core.model.events import Tone
from encounters.core.model.fields import Count, EffectText, Word
from encounters.core.model.sheets import Gear
from encounters.core.model.state import F
from encounters.core.params import Context, Pick
from encounters.core.play.scene import R, Scene
from encounters.core.questions import Option
from encounters.core.wording import msg


class Magic(Gear, frozen=True, kw_only=True):
    cost: Count = 0
    # The counter that the cost comes from. If none is named, the first that a rest refills.
    pays: Word = ""
    effect: EffectText = ""


def _priced(context: Context[F, R]) -> list[Option]:
    layout, caster = context.system.layout, context.actor
    options = []
    for spell in layout.slot("spell").on(caster.sheet):
        assert isinstance(spell, Magic)
        counter = purse(layout, caster, spell.pays)
        priced = msg("log.priced", name=spell.name, cost=spell.cost, counter=counter)
        stock = find_counter(layout, caster, counter)
        short = shortfall(layout, caster, counter, spell.cost) if stock else None
        options.append(Option(spell.name, priced if spell.cost else spell.name, blocked=short))
    return options


def spell_param(asked: Callable[[Context[Any, Any]], bool] = lambda _: True) -> Pick:
    """It is asked for only of a caster who has a choice."""
    return Pick("spell", _priced, asked=lambda c: len(_priced(c)) > 1 and asked(c))


def announce(
    scene: Scene[F],
    key: str,
    caster: F,
    targets: Sequence[F],
    spell: str,
    tone: Tone = "info",
    *,
    helps: bool = False,
) -> None:
    """One sentence with the spell, its caster and all its targets."""
    # Players hear of it if they see any of the targets, and then only of those.
    first, *others = sorted(targets, key=lambda target: target.hidden)
    key = f"{key}_self" if [target.id for target in targets] == [caster.id] else key
    scene.tell(key, caster, first, tone=tone, others=others, public=True, helps=helps, spell=spell)


def mend(scene: Scene[F], healer: F, target: F, points: int) -> None:
    key = "log.heals_self" if healer.id == target.id else "log.heals"
    heal(scene, target, neediest(scene, target), points, key, healer)
