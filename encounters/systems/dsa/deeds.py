"""What each of this system's sentences is to the story. `log/story/turns.py` has the kinds."""

_ENDS = {"misses": "miss", "hits": "hit"} | {
    f"{way}_holds": way for way in ("parry", "shield", "dodge")
}
_KINDS = {
    **{f"{how}_{end}": f"{how} {_ENDS[end]}" for how in ("passing", "counter") for end in _ENDS},
    **{end: kind for end, kind in _ENDS.items() if end.endswith("holds")},
    "attack_misses": "miss",
    "attack_hits": "hit",
    "critical": "critical",
    "absorbed": "armour",
    "lands": "success",
    "succeeds_on": "feat",
    "miscasts": "miscast",
    "miscasts_self": "miscast",
    "miscasts_at": "miscast",
    "effect": "effect",
    "sprints": "sprint",
    "sprints_on": "move",
    "collapses": "collapse",
    "dying": "dying",
    "wears": "wear",
    **dict.fromkeys(("loads", "stopped", "takes_hold", "keeps_casting", "wounded"), "detail"),
    **dict.fromkeys(("no_counter_out", "no_counter_reach", "not_loaded"), "detail"),
}
DEEDS = {f"dsa.{key}": kind for key, kind in _KINDS.items()}
