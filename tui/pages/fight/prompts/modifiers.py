"""The keys that change an action's modifiers while it is being put together."""

from collections.abc import Iterator
from functools import partial

from encounters.core.mechanics.conditions import with_level
from encounters.core.params import Flag, Number, Param, Pick, Someone, Toggles
from encounters.core.questions import Option
from encounters.core.wording import label, say, tr
from encounters.table.composition import Request
from encounters.table.rehearsal import Pending
from tui.kit.keys import Binding, Handler, Intent, bind
from tui.pages.fight.intents import Ask, Proceed
from tui.pages.fight.prompts.parameter import PickPrompt, TypedPrompt
from tui.pages.fight.prompts.stage import Give, back_key
from tui.pages.fight.prompts.who import ask_who
from tui.pages.fight.session import Session


def modifier_keys(session: Session) -> list[Binding]:
    request = session.request
    assert request is not None
    if isinstance(request.need, Pending) and request.need.later:
        return []
    keys: list[Binding | None] = []
    for param in request.action.params:
        keys += (
            _toggles(request, param)
            if isinstance(param, Toggles)
            else [_binding(session, request, param)]
        )
    return [key for key in keys if key]


def _toggles(request: Request, param: Toggles) -> Iterator[Binding]:
    """A key steps a level up and in the end switches off. With Shift it goes the other way."""
    options = {option.value: option for option in param.options(request.context)}
    words = request.composition.command.args.get(param.name)
    levels = dict(param.read(words, request.context)) if words else {}

    def step(option: Option, by: int) -> Intent:
        level = (levels.get(option.value, 0) + by) % (option.levels + 1)
        rivals = {key for key in levels if option.group and options[key].group == option.group}
        now = {key: levels[key] for key in levels if key not in rivals} | {option.value: level}
        spelt = ",".join(f"{key}:{level}" for key, level in now.items() if level)
        return Proceed(request.composition.modifying(param, *filter(None, [spelt])))

    for option in options.values():
        if option.key:
            level = levels.get(option.value, 0)
            name = f"[{say(with_level(option.value, level))}]" if level else say(option.name)
            keys = {
                option.key: partial(step, option, 1),
                option.key.upper(): partial(step, option, -1),
            }
            yield Binding(keys, name, option.key)


def _binding(session: Session, request: Request, param: Param) -> Binding | None:
    def change(*words: str) -> Intent:
        return Proceed(request.composition.modifying(param, *words))

    now = " ".join(request.composition.command.args.get(param.name, ()))
    name = f"[{say(label(param.name))}]" if now else say(label(param.name))
    if isinstance(param, Number) and param.nudge:
        steps = (partial(change, str(int(now or 0) + step)) for step in (1, -1))
        return Binding(dict(zip(param.nudge, steps, strict=True)), tr("key.nudge"), param.nudge)
    if isinstance(param, Pick) and not param.positional and not param.asked:
        return _pick(session, request, param, now, change)
    if not param.key:
        return None
    if isinstance(param, Flag):
        return bind(param.key, name, change if now else partial(change, "yes"))

    def ask() -> Intent:
        def keys() -> list[Binding]:
            return [back_key(session)]

        if isinstance(param, Someone):
            return ask_who(session, request, param, change, keys)
        return Ask(TypedPrompt(request, param, change, keys))

    return bind(param.key, name, ask)


def _pick(
    session: Session, request: Request, param: Pick, now: str, change: Give
) -> Binding | None:
    """Each option's own key or, if they have none, one key that goes round them."""
    options, name = param.options(request.context), say(label(param.name))
    if now:
        name = f"[{name}: {say(label(now))}]"
    if len(options) < 2:
        return None
    if not param.key:
        keys = {option.key: partial(change, option.value) for option in options if option.key}
        return Binding(keys, name, "".join(keys)) if keys else None
    if param.name in (slot.kind for slot in request.context.system.layout.slots):
        return bind(param.key, name, lambda: Ask(PickPrompt(session, request, param, change)))
    usual = param.usual(request.context)
    ring = ["", *(option.value for option in options if option.value != usual)]
    following = ring[(ring.index(now) + 1) % len(ring)] if now in ring else ""
    step: dict[str, Handler] = {param.key: partial(change, following) if following else change}
    if param.numeric:
        step[param.key.upper()] = lambda: Ask(
            TypedPrompt(request, param, change, lambda: [back_key(session)])
        )
    return Binding(step, name, param.key)
