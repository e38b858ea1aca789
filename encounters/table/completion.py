"""What could come next on the command line."""

import shlex
from collections.abc import Iterable
from contextlib import suppress

from encounters.commands.language import AMEND, HELP, STRIKE
from encounters.core.params import Context, Flag, Pick, Someone, Toggles, Values, Words
from encounters.core.questions import REROLL
from encounters.core.spelling import fold, spellings
from encounters.core.wording import Refusal
from encounters.table.encounter import Encounter

_MOST = 30


def complete_word(words: Iterable[str], text: str) -> list[str]:
    """The text with its last word completed in each way that `words` allow."""
    head, last = text[: text.rfind(" ") + 1], fold(text.rpartition(" ")[2].lstrip("'\""))
    fitting = dict.fromkeys(word for word in words if fold(word.lstrip("'")).startswith(last))
    return [head + (word if word.endswith("=") else f"{word} ") for word in list(fitting)[:_MOST]]


def completions(encounter: Encounter, text: str) -> list[str]:
    language = encounter.language
    if " " not in text.lstrip():
        verbs = [*language.verbs, HELP]
        aliases = (form.lower() for verb in verbs for form in spellings(verb) if " " not in form)
        return complete_word(map(_quoted, verbs), text) or complete_word(aliases, text)
    try:
        return complete_word(_arguments(encounter, language.verb(text.split()[0]), text), text)
    except Refusal:
        return []


def _quoted(word: str) -> str:
    return shlex.quote(word) if any(sign in word for sign in " '\"\\") else word


def _arguments(encounter: Encounter, verb: str, text: str) -> list[str]:
    system, fight = encounter.system, encounter.fight
    if verb == AMEND and encounter.history.last:
        verb = encounter.language.parse(encounter.history.last.line).verb
    action = encounter.language.actions.get(verb)
    if action is None and verb in (STRIKE, REROLL):
        return ["step=", "force"] if verb == STRIKE else [*system.second_chances, "by="]
    context = Context(system, fight, fight.active, {})
    names = [_quoted(who.name) for who in fight.lineup]
    key, equals, _ = text.rpartition(" ")[2].partition("=")
    amending = text.lstrip().startswith(AMEND)
    words = ["step="] if amending else []
    for param in action.params if action else ():
        values: list[str] = []
        if isinstance(param, Someone):
            values = names
        elif verb == "add" and param.positional:
            values = list(map(_quoted, encounter.library.creature_names(system)))
        elif isinstance(param, Pick | Toggles) and action and (fight.active or not action.acts):
            # Some options depend on words that have not been typed yet.
            with suppress(KeyError):
                values = [_quoted(option.value) for option in param.options(context)]
        elif isinstance(param, Words) and param.suggest:
            with suppress(KeyError):
                values = list(map(_quoted, param.suggest(context)))
        if isinstance(param, Values):
            words += [f"{each}=" for each in param.keys(context)]
        elif param.positional:
            words += [] if amending else values
        elif equals and fold(key) == fold(param.name):
            words += [f"{key}={value}" for value in values]
        else:
            words.append(param.name if isinstance(param, Flag) else f"{param.name}=")
    if action is None or action.acts:
        words += [f"{kind}=" for kind in (*system.dice_kinds, *system.choice_kinds)]
        words += [f"by={name}" for name in names] if key == "by" else ["by=", "force"]
    return words
