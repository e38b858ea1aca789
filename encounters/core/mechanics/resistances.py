"""What someone takes of a kind of harm, and the conditions that they are spared."""

from collections.abc import Iterator
from functools import lru_cache

from encounters.core.model.state import Combatant, Condition, F
from encounters.core.model.vocabulary import Kinds, Taking, is_among, key_in, read_kind, takings
from encounters.core.play.scene import Scene
from encounters.core.spelling import find
from encounters.core.wording import Msg, label, msg


def _fitting(who: Combatant, kinds: Kinds) -> Iterator[tuple[Condition, Taking]]:
    """A condition that is there twice counts once."""
    alike = {(held.name, held.takes): held for held in who.conditions if held.takes}
    for held in alike.values():
        yield from ((held, taking) for taking in takings(held.takes) if taking.fits(kinds))


def before_armour(scene: Scene[F], who: F, kinds: Kinds, points: int) -> int:
    """Each half is rounded up."""
    for held, taking in _fitting(who, kinds) if who.conditions else ():
        scene.remarks.append(Condition(held.trait or held.name, takes=(str(taking),)))
        if taking.share == "half":
            points = _becomes(scene, held, points, -(-points // 2))
    return points


def after_armour(scene: Scene[F], who: F, kinds: Kinds, points: int) -> int:
    if not who.conditions or points <= 0:
        return points
    for held, taking in sorted(_fitting(who, kinds), key=lambda each: each[1].share != "double"):
        results = {"double": 2 * points, "max": min(points, taking.most), "none": 0}
        points = _becomes(scene, held, points, results.get(taking.share, points))
    return points


def _becomes(scene: Scene[F], held: Condition, before: int, after: int) -> int:
    if after != before:
        what = held.trait or label(held.name)
        scene.reckon(msg("log.change", what=what, before=before, after=after))
    return after


def why_unharmed(who: Combatant, kinds: Kinds) -> Msg | None:
    stops = (
        held.trait or label(held.name)
        for held, taking in _fitting(who, kinds)
        if taking.share == "none" or (taking.share == "max" and not taking.most)
    )
    name = next(stops, None)
    return msg("log.stopped_by", what=name) if name else None


def tell_how_it_took(scene: Scene[F], who: F, points: int, otherwise: int) -> None:
    """Players see that a blow does little or much, and not why."""
    if 0 < points != otherwise:
        key = "log.does_little" if points < otherwise else "log.does_much"
        scene.tell(key, None, scene[who.id], public=True)


def kinds_of(condition: Condition) -> Kinds:
    """One that is named after a kind of harm, as poison is, deals that."""
    named = key_in("kind", condition.name)
    return (*condition.deals, named) if named else condition.deals


def is_immune(who: Combatant, condition: Condition) -> bool:
    name, kinds = condition.name, kinds_of(condition)
    return any(_covers(word, name, kinds) for held in who.conditions for word in held.immune)


@lru_cache(maxsize=4096)
def _covers(word: str, name: str, kinds: Kinds) -> bool:
    return bool(find(word, ["all", name])) or is_among(read_kind(word) or word, kinds)
