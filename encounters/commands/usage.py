"""How a command is typed, in the user's language."""

from encounters.core.actions import Action
from encounters.core.params import Flag, Values
from encounters.core.spelling import as_word
from encounters.core.wording import known, tr


def typed_as(key: str) -> str:
    """The word before an equals sign. A few keys have a handier one than their name."""
    return tr(f"usage.key_{key}") if known(f"usage.key_{key}") else as_word(key)


def usage(action: Action) -> str:
    words = [as_word(action.verb)]
    for param in sorted(action.params, key=lambda param: not param.positional):
        if isinstance(param, Values):
            word = tr("usage.pairs")
        elif param.positional:
            own = f"usage.{action.verb}_{param.name}", f"usage.{param.name}"
            word = next((tr(key) for key in own if known(key)), as_word(param.name).upper())
        else:
            word = typed_as(param.name) + ("" if isinstance(param, Flag) else "=")
        words.append(word if param.required else f"[{word}]")
    return " ".join(words)
