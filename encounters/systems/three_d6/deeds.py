"""What each of this system's sentences is to the story. `log/story/turns.py` has the kinds."""

_KINDS = {
    **dict.fromkeys(("hit", "stuns", "barely", "bruises"), "hit"),
    "miss": "miss",
    "critical": "critical",
    "bounces": "bounce",
    "absorbed": "no_effect",
    "effect": "success",
    "works": "success",
    "spell_effect": "effect",
    "fizzles": "fizzle",
    "sprint": "sprint",
    **dict.fromkeys(("splits", "split_waits"), "detail"),
}
DEEDS = {f"3w6.{key}": kind for key, kind in _KINDS.items()}
