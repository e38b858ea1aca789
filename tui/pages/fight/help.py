"""Which commands there are, and how each is typed."""

from collections.abc import Sequence
from itertools import chain, repeat

from encounters.commands.language import Language
from encounters.commands.usage import typed_as, usage
from encounters.core.wording import known, label, title, tr
from tui.kit.text import Line, left, plain, size, wrap

_WIDEST_NAME = 26


def purpose(language: Language, verb: str) -> str:
    keys = f"{language.system.key}_about.{verb}", f"about.{verb}"
    return tr(next(filter(known, keys), "fight.own_manoeuvre"))


def _row(language: Language, verb: str) -> tuple[str, str]:
    if action := language.actions.get(verb):
        return title(action.title), usage(action)
    return title(label(verb)), tr(f"usage.verb_{verb}")


def command_help(language: Language, width: int, verbs: Sequence[str] = ()) -> list[Line]:
    """Of all commands or, with what they do, of some."""
    rows = {verb: _row(language, verb) for verb in verbs or language.verbs}
    room = min(_WIDEST_NAME, max(size(name) for name, _ in rows.values()))
    lines = [plain(f" {tr('ui.commands')}", "strong")]
    for verb, (name, spelt) in rows.items():
        parts = wrap(spelt, width - room - 3, first="", hanging="  ")
        lines += [
            ((f" {left(each, room)}  ", "faint"), *line)
            for each, line in zip(chain([name], repeat("")), parts, strict=False)
        ]
        lines += wrap(purpose(language, verb), width, hanging=" ") if verbs else ()
    kinds = tuple(f"{typed_as(kind)}=" for kind in language.system.dice_kinds)
    return [*lines, (), *wrap(tr("ui.commands_more", kinds=kinds), width, hanging=" ")]
