"""The keys that change an action's modifiers while it is being put together."""

from functools import partial

from encounters.composition import Request
from encounters.core.params import Flag, Number, Param, Pick, Someone
from encounters.core.wording import label, say, tr
from tui.kit.keys import Binding, Intent, bind
from tui.pages.fight.intents import Ask, Proceed
from tui.pages.fight.prompts.parameter import Give, TypedPrompt
from tui.pages.fight.prompts.stage import back_key
from tui.pages.fight.prompts.who import ask_who
from tui.pages.fight.session import Session


def modifier_keys(session: Session) -> list[Binding]:
    request = session.request
    assert request is not None
    keys = (_binding(session, request, param) for param in request.action.params)
    return [key for key in keys if key]


def _binding(session: Session, request: Request, param: Param) -> Binding | None:
    def change(*words: str) -> Intent:
        return Proceed(request.composition.modifying(param, *words))

    now = " ".join(request.composition.command.args.get(param.name, ()))
    name = f"[{say(label(param.name))}]" if now else say(label(param.name))
    if isinstance(param, Number) and param.nudge:
        steps = (partial(change, str(int(now or 0) + step)) for step in (1, -1))
        return Binding(dict(zip(param.nudge, steps, strict=True)), tr("key.nudge"), param.nudge)
    if isinstance(param, Pick) and not param.positional and not param.asked:
        return _pick(request, param, now, change)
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


def _pick(request: Request, param: Pick, now: str, change: Give) -> Binding | None:
    """Each option's own key or, if they have none, one key that goes round them."""
    options, name = param.options(request.context), say(label(param.name))
    if now:
        name = f"[{name}: {say(label(now))}]"
    if len(options) < 2:
        return None
    if not param.key:
        keys = {option.key: partial(change, option.value) for option in options if option.key}
        return Binding(keys, name, "".join(keys)) if keys else None
    # Gear is listed with the piece in hand first, and leaving it out means that one.
    is_gear = param.name in (slot.kind for slot in request.context.system.layout.slots)
    ring = ["", *(option.value for option in (options[1:] if is_gear else options))]
    following = ring[(ring.index(now) + 1) % len(ring)] if now in ring else ""
    return bind(param.key, name, partial(change, following) if following else change)
