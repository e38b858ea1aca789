"""Random play: lines that a hurried GM might type, of which many are refused."""

from random import Random

from encounters.core.params import Cells, Flag, Number, Pick, Someone, Values
from encounters.core.wording import Refusal

_OFTEN = ["attack"] * 12 + ["next"] * 10 + ["undo"] * 4 + ["redo", "amend", "amend", "start"]
_OFTEN += ["auto"] * 4
_WORDS = ["prone", "Ork", "Wolf", "2W6+1", "7x6", "AT-2", "1W3", "Späher", "hex"]
_VALUES = ["ini=3", "ini=9+1W6", "hidden=yes", "hidden=no", "actions=2", "weapon=Dolch", "group=a"]


def random_line(rng: Random, encounter) -> str:
    language, fight = encounter.language, encounter.fight
    verb = rng.choice([*_OFTEN, *(verb for verb in language.verbs if verb != "keep")])
    step = f"step={max(1, encounter.history.length - rng.randrange(12))}"
    if verb == "amend":
        words = ["", "mod=2", "roll=3", "roll=17", "damage=1", "force"]
        return f"amend {rng.choice(['', step])} {rng.choice(words)}"
    if verb == "strike":
        return f"strike {step} {rng.choice(['', 'force'])}"
    if verb == "reroll":
        return f"reroll {rng.choice(encounter.system.dice_kinds)}"
    if verb not in language.actions:
        return verb
    command = language.parse(verb)._replace(
        force=rng.random() < 0.5 and language.actions[verb].acts
    )
    for param in language.actions[verb].params:
        if param.name != "keep" and (param.required or rng.random() < 0.25):
            command = command.having(param.name, _word(rng, encounter, command, param))
    if fight.order and rng.random() < 0.2:
        command = command._replace(by=f"#{rng.choice(fight.order)}")
    return language.line(command)


def _word(rng, encounter, command, param):
    fight = encounter.fight
    match param:
        case Someone():
            return f"#{rng.choice(fight.order or [1])}"
        case Number():
            return str(rng.randint(1, 4))
        case Flag():
            return "yes"
        case Cells():
            return f"{rng.randint(1, 7)},{rng.randint(1, 6)}"
        case Values():
            return rng.choice([*_VALUES, f"{rng.choice(encounter.system.modifiers)}=-1"])
        case Pick():
            try:
                options = param.options(encounter.language.context(command, fight))
            except Refusal:
                options = []
            return rng.choice([option.value for option in options] or _WORDS)
    return rng.choice(_WORDS)
