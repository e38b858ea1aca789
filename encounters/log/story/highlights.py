"""What a fight is remembered by, and each hero's tally. Both know only what the story knows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from encounters.core.dice import parse_dice
from encounters.core.model.events import Rolled
from encounters.core.wording import label, say, tr
from encounters.log.entries import listed
from encounters.log.story.blows import DEFENCES, OUTCOMES
from encounters.log.story.deeds import Deed
from encounters.log.story.phrases import counted, some_of
from encounters.log.story.rounds import Round

# A roll is lucky in this lowest share of its dice's range.
_LUCKY = 0.11
# Whoever was left with no more than this share of their life nearly died.
_NARROW = 0.25


def deeds_of(rounds: Iterable[Round]) -> list[Deed]:
    return [deed for each in rounds for deed in each.deeds]


def highlights(rounds: Sequence[Round]) -> list[str]:
    deeds = deeds_of(rounds)
    found = (_felled(deeds), _hardest(deeds), _luckiest(deeds), _narrowest(rounds), _worn(deeds))
    return list(filter(None, found))


def _fellings(deeds: Sequence[Deed]) -> dict[int, Deed]:
    """For each who went down, the blow that first did it."""
    blows: dict[int, Deed] = {}
    told = (deed for deed in deeds if deed.told.tone in ("hit", "fall", "turn"))
    for blow, fall in pairwise(told):
        actor, victim = blow.told.actor, fall.told.actor
        if fall.kind in ("fall", "collapse") and actor and victim and blow.told.target == victim:
            blows.setdefault(victim.id, blow)
    return blows


def _felled(deeds: Sequence[Deed]) -> str:
    victims = defaultdict[str, list[str]](list)
    for told in (blow.told for blow in _fellings(deeds).values()):
        if told.actor and told.target:
            victims[told.actor.name].append(told.target.name)
    best = sorted(victims, key=lambda name: -len(victims[name]))[:6]
    parts = [tr("story.fells", actor=name, names=some_of(victims[name])) for name in best]
    return "; ".join(parts) + "." if parts else ""


def _hardest(deeds: Sequence[Deed]) -> str:
    blows = (deed for deed in deeds if deed.told.tone == "hit" and deed.told.actor and deed.points)
    blow = max(blows, key=lambda deed: deed.points, default=None)
    if not (blow and (told := blow.told).actor and told.target and told.figure):
        return ""
    return tr("story.hardest", actor=told.actor.name, target=told.target.name, points=told.figure)


def _luck(deed: Deed) -> Iterator[tuple[float, str]]:
    """Of a hero's attack that hit or defence that held, by its faces alone."""
    defends = deed.kind in DEFENCES
    hero = deed.told.target if defends else deed.told.actor
    rolls = [p for p in deed.told.workings if isinstance(p, Rolled) and p.needed is not None]
    if hero and hero.hero and rolls and (defends or deed.kind in ("hit", "critical")):
        name = say(label(deed.kind)) if defends else deed.told.means
        own = (
            r for r in rolls if say(r.name).endswith(name) and say(label("load")) not in say(r.name)
        )
        if (roll := next(own, None)) and roll.result and (defends or deed.weapon):
            number, sides, _ = parse_dice(roll.dice)
            key = "story.lucky_defence" if defends else "story.lucky_attack"
            share = (roll.result - number) / (number * (sides - 1))
            yield share, tr(key, name=hero.name, result=roll.result, dice=roll.dice)


def _luckiest(deeds: Sequence[Deed]) -> str:
    rolls = (each for deed in deeds for each in _luck(deed) if each[0] <= _LUCKY)
    return min(rolls, key=lambda each: each[0], default=(0, ""))[1]


def _narrowest(rounds: Sequence[Round]) -> str:
    lows = sorted((low for each in rounds for low in each.lows), key=lambda low: low.share)
    everyone = rounds[-1].end[2].combatants
    alive = [low for low in lows if low.id in everyone and everyone[low.id].status != "dead"]
    if fallen := list(dict.fromkeys(low.name for low in alive if low.share == 0)):
        return counted("nearly_died", len(fallen), names=listed(fallen))
    if alive and alive[0].share <= _NARROW:
        return tr("story.narrow", name=alive[0].name, points=alive[0].left)
    return ""


def _worn(deeds: Sequence[Deed]) -> str:
    pieces = defaultdict[str, dict[str, None]](dict)
    for deed in deeds:
        if deed.kind == "wear" and deed.told.actor:
            pieces[deed.told.actor.name][say(deed.value("gear"))] = None
    parts = tuple(f"{listed(list(gear))} ({name})" for name, gear in pieces.items())
    return tr("story.worn", what=parts) if parts else ""


def tallies(fights: Iterable[Sequence[Round]]) -> list[str]:
    """A line for each hero, over all those fights."""
    counts = defaultdict[str, Counter[str]](Counter)
    for deeds in map(deeds_of, fights):
        for deed in deeds:
            actor, target = deed.told.actor, deed.told.target
            if actor and actor.hero:
                own, attacks = counts[actor.name], deed.kind in OUTCOMES and not deed.told.helps
                own["hits"] += attacks and deed.told.tone == "hit"
                own["dealt"] += deed.points if attacks else 0
                own["healed"] += deed.points if deed.kind == "heal" else 0
                own["falls"] += deed.kind == "fall" and not deed.told.text.key.endswith("dead")
            if target and target.hero and deed.told.tone == "hit":
                counts[target.name]["taken"] += deed.points
        for actor in (blow.told.actor for blow in _fellings(deeds).values()):
            if actor and actor.hero:
                counts[actor.name]["felled"] += 1
    keys = ("hits", "dealt", "felled", "healed", "taken", "falls")
    return [
        f"{name}: {', '.join(counted(k, own[k]) for k in keys if own[k] or k == 'hits')}."
        for name, own in sorted(counts.items())
    ]
