"""Which key starts which of the screen's actions. An action of the rules brings its own key."""

import re
from collections.abc import Iterable, Mapping

from encounters.commands.language import Language
from encounters.core.spelling import pick
from encounters.core.wording import Refusal

KEYS = {
    "menu": "m",
    "repeat": ".",
    "auto": "y",
    "change_auto": ",",
    "undo": "u",
    "redo": "r",
    "amend": "e",
    "reroll": "*",
    "out_of_turn": "o",
    "command": ":",
    "details": "i",
    "log": "l",
    "whole_map": "#",
    "summary": "enter",
    "night": "R",
    "own_night": "N",
    "loot": "G",
    "bestiary": "b",
    "simulate": "x",
    "share": "V",
    "export": "L",
    "leave": "q",
    "end": "F",
    "start_rolled": "S",
    "tick": " ",
    "untick": "escape",
    "log_back": "pageup",
}
# How far each moves the selected one in the order.
SHIFTS = {"J": 1, "K": -1}
# The keys around S. Y and Z both work, as they swap places between keyboards.
FACINGS = dict(zip("QWEADYZXC", ("nw", "n", "ne", "w", "e", "sw", "sw", "s", "se"), strict=True))
# The verbs that the foot of the screen has room for, by phase.
OFFERED = {
    "preparing": ("add", "start"),
    "running": ("attack", "damage", "heal", "next"),
    "ended": ("heal", "night", "own_night", "summary", "export"),
    "camp": ("add", "heal", "check", "night", "own_night", "bestiary"),
}

# They choose, reorder, turn and help, or end the program. A terminal cannot tell the last four
# from Backspace, Tab and Enter.
_FIXED = (*"jk?0123456789", *SHIFTS, *FACINGS, *(f"ctrl+{letter}" for letter in "cqhijm"))


def key_for(moved: Mapping[str, str], language: Language, name: str) -> str:
    """Of one of the screen's actions, or else of a verb. Empty if it has none."""
    return moved.get(name) or KEYS.get(name) or language.actions[name].hotkey


def checked(typed: Mapping[str, str], languages: Iterable[Language]) -> dict[str, str]:
    """The keys that the settings move, as the screen spells them."""
    usual = [{v: a.hotkey for v, a in each.actions.items()} | KEYS for each in languages]
    names = list({name: None for keys in usual for name in keys})
    moved = {pick(name, names, "a_command"): _spelt(key) for name, key in typed.items()}
    for keys in usual:
        now = {name: moved.get(name, key) for name, key in keys.items()}
        for name, key in moved.items():
            others = [other for other in now if now[other] == key and other != name]
            if name in now and others:
                raise Refusal("settings.taken", key=key, name=name, other=others[0])
    return moved


def _spelt(typed: str) -> str:
    key = typed if len(typed) == 1 else typed.lower().replace(" ", "").replace("strg", "ctrl")
    if key in _FIXED:
        raise Refusal("settings.fixed", key=typed)
    if not re.fullmatch(r".|ctrl\+[a-z]|f[1-9]|f1[012]", key):
        raise Refusal("settings.no_key", key=typed)
    return key
