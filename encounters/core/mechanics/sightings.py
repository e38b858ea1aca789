"""Coming into the players' sight, under a name that tells of nobody whom they have not seen."""

import re
from collections.abc import Iterable, Sequence

from encounters.core.model.state import F
from encounters.core.play.scene import Scene
from encounters.core.spelling import fold


def stem_of(name: str) -> str:
    return re.sub(r" [0-9]{1,6}$", "", name)


def numbered(base: str, count: int, taken: Iterable[str]) -> list[str]:
    """Names for that many more of a kind. No number is given out twice."""
    used, stem = set(map(fold, taken)), fold(base)
    rests = [name[len(stem) :] for name in used if name.startswith(stem)]
    numbers = [int(rest or 1) for rest in rests if re.fullmatch(r"[0-9]{0,6}", rest)]
    if count == 1 and (not numbers or (stem not in used and stem[-1].isdigit())):
        return [base]
    first = max(numbers, default=0) + 1
    return [f"{base} {number}" for number in range(first, first + count)]


def sight(scene: Scene[F], handles: Iterable[int]) -> None:
    """For those who are not hidden, once the fight has begun."""
    fight = scene.fight
    seen = dict(fight.sighted)
    new = [scene[h] for h in sorted(handles) if h not in seen and not scene[h].hidden]
    if fight.phase == "preparing" or not new:
        return
    coming = {who.id for who in new}
    # Kinds whose numbers are not the ones that players would count.
    skewed = {
        stem_of(name)
        for h, name in enumerate(fight.roster, 1)
        if h not in coming and seen.get(h) != name
    }
    for stem in dict.fromkeys(stem_of(who.name) for who in new):
        kind = [who for who in new if stem_of(who.name) == stem]
        names = (
            numbered(stem, len(kind), seen.values())
            if stem in skewed
            else [who.name for who in kind]
        )
        for who, name in zip(kind, names, strict=True):
            scene.change(who, alias="" if name == who.name else name)
            seen[who.id] = name
    scene.change_fight(sighted=(*fight.sighted, *((who.id, seen[who.id]) for who in new)))


def tell_of(
    scene: Scene[F], key: str, company: Sequence[F], *, public: bool, echo: bool = False
) -> None:
    """One sentence about several, of whom players hear only of those in sight."""
    first, *others = sorted(company, key=lambda who: who.hidden)
    scene.tell(key, None, first, others=others, public=public, echo=echo)
