"""What spells have in common in any system: choosing one, its cost, and its headline."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from encounters.core.dice import at_cost
from encounters.core.health import heal, neediest
from encounters.core.map.board import Cell, cell_name
from encounters.core.mechanics.cooldowns import count_use, unready
from encounters.core.mechanics.counters import find_counter, purse, shortfall
from encounters.core.model.events import Tone
from encounters.core.model.fields import Area, Count, EffectText, Kind, Word
from encounters.core.model.sheets import Gear, Layout
from encounters.core.model.state import Combatant, F
from encounters.core.model.vocabulary import AREA, MAGIC, SPELL, Kinds
from encounters.core.params import Context, Number, Pick
from encounters.core.play.scene import R, Scene
from encounters.core.questions import Option
from encounters.core.wording import Refusal, msg

# How many spells keep a place at the head of the list.
_RECENT = 9


class Magic(Gear, frozen=True, kw_only=True):
    # With "any" the caster chooses, and COST in its dice stands for that.
    cost: Count | Literal["any"] = 0
    # The counter that the cost comes from. If none is named, the first that a rest refills.
    pays: Word = ""
    effect: EffectText = ""
    deals: tuple[Kind, ...] = ()
    # What each of the caster's turns costs for as long as the effect is to last.
    upkeep: Count = 0
    # The bestiary entry that it brings into the fight.
    summons: Word = ""
    area: Area | None = None
    every: Count = 0
    per_turn: Count = 0

    @property
    def price(self) -> int:
        """The least that it costs."""
        return 1 if self.cost == "any" else self.cost

    @property
    def kinds(self) -> Kinds:
        return SPELL, MAGIC, *([AREA] if self.area else []), *self.deals


M = TypeVar("M", bound=Magic)


def paid_with(spell: M, pay: int) -> M:
    """With the cost that the caster has chosen."""
    if (spell.cost == "any") != bool(pay):
        raise Refusal("error.fixed_cost" if pay else "error.choose_cost", spell=spell.name)
    if not pay:
        return spell
    texts = {key: getattr(spell, key, None) for key in ("harm", "heal", "rounds", "effect")}
    paid = {key: at_cost(text, pay) for key, text in texts.items() if isinstance(text, str)}
    return replace(spell, cost=pay, **paid)


def usual_pay(layout: Layout, caster: Combatant, spell: Magic) -> int:
    """What a tactic puts into a spell whose cost is open: a fifth of the full pool."""
    stock = find_counter(layout, caster, purse(layout, caster, spell.pays))
    return max(1, stock.reserve.max // 5 if stock else 1) if spell.cost == "any" else 0


def note_casting(scene: Scene[F], caster: F, spell: Magic) -> None:
    count_use(scene, caster, spell)
    if (recent := scene[caster.id].recent)[:1] != (spell.name,):
        others = (name for name in recent if name != spell.name)
        scene.change(caster, recent=(spell.name, *others)[:_RECENT])


def _spells_of(context: Context[F, R]) -> list[Magic]:
    known = context.system.layout.slot("spell").on(context.actor.sheet)
    return [spell for spell in known if isinstance(spell, Magic)]


def _priced(context: Context[F, R]) -> list[Option]:
    """Those that were cast last come first."""
    layout, caster, options = context.system.layout, context.actor, []
    places = {name: place for place, name in enumerate(caster.recent)}
    for spell in sorted(_spells_of(context), key=lambda spell: places.get(spell.name, _RECENT)):
        counter = purse(layout, caster, spell.pays)
        cost = "?" if spell.cost == "any" else spell.cost
        priced = msg("log.priced", name=spell.name, cost=cost, counter=counter)
        stock = find_counter(layout, caster, counter)
        short = shortfall(layout, caster, counter, spell.price) if stock else None
        blocked = unready(context.fight, caster, spell) or short
        options.append(Option(spell.name, priced if cost else spell.name, blocked=blocked))
    return options


def chosen_in(context: Context[Any, Any]) -> Magic | None:
    known = _spells_of(context)
    named = (spell for spell in known if spell.name == context.args.get("spell"))
    return next(named, known[0] if known else None)


def pay_param(asked: Callable[[Context[Any, Any]], bool] = lambda _: True) -> Number:
    def is_open(context: Context[Any, Any]) -> bool:
        spell = chosen_in(context)
        return bool(spell and spell.cost == "any" and asked(context))

    return Number("pay", least=1, asked=is_open)


def only_summons(context: Context[Any, Any]) -> bool:
    """Such a spell needs no target."""
    spell = chosen_in(context)
    return bool(spell and spell.summons and not spell.effect)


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


def announce_at(scene: Scene[F], key: str, user: F, aim: Cell, name: str) -> None:
    """Of an area only its field, since whom it catches may be a secret."""
    scene.tell(key, user, public=True, what=name, cell=cell_name(aim))


def mend(scene: Scene[F], healer: F, target: F, points: int) -> None:
    key = "log.heals_self" if healer.id == target.id else "log.heals"
    heal(scene, target, neediest(scene, target), points, key, healer)
