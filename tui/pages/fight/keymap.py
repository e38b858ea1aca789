"""Which key starts which of the screen's actions. An action of the rules brings its own key."""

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
