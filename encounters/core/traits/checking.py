"""Mistakes in a trait, pointed out where it is typed and not in the middle of a fight."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any

from encounters.core.dice import at_grade
from encounters.core.effects import read_effect
from encounters.core.mechanics.conditions import HELD
from encounters.core.mechanics.hands import is_bare
from encounters.core.mechanics.turns import SURPRISED
from encounters.core.model.sheets import BLOWS, Sheet, Trait
from encounters.core.model.state import Condition
from encounters.core.model.vocabulary import is_among, key_in, read_kind, takings
from encounters.core.play.scene import Ruleset
from encounters.core.spelling import find, nearest, spellings
from encounters.core.wording import Msg, Refusal, Text, label, msg

# How alike a word has to be to count as a slip of the finger.
_SLIP = 75


def check_trait(
    system: Ruleset[Any, Any], sheet: Sheet, trait: Trait, manoeuvres: Collection[str]
) -> None:
    """A trait on the gear list, whose sheet has no weapons, may name any."""
    weapons = [piece.name for piece in system.layout.slot("weapon").on(sheet)]
    if trait.with_ and weapons and not (find(trait.with_, weapons) or is_bare(trait.with_)):
        raise _not_among(trait, "with", trait.with_, weapons)
    for word in trait.grants:
        if not find(word, manoeuvres):
            raise _not_among(trait, "grants", word, map(label, manoeuvres))
    known = [*system.conditions(), SURPRISED]
    if trait.effect:
        effect = read_effect(system, trait.effect)
        if effect.until_start or effect.until_end:
            raise Refusal("error.trait_until", trait=trait.name)
        if effect.condition.hold and trait.when == "always":
            raise Refusal("error.steady_hold", trait=trait.name)
        bare = read_effect(system, effect.condition.name)
        is_bare_name = effect.tied(level=0) == bare.tied(level=0) and not trait.rounds
        if is_bare_name and effect.condition.name not in (*known, HELD):
            names = tuple(map(label, known))
            raise Refusal("error.bare_effect", typed=effect.condition.name, words=names)
    forms = [form for name in known for form in spellings(name)]
    for word in trait.immune:
        if not (find(word, ["all", *known]) or key_in("kind", word)) and nearest(
            word, forms, _SLIP
        ):
            raise _not_among(trait, "immune", word, map(label, ("all", *known)))


def _not_among(trait: Trait, key: str, typed: str, words: Iterable[Text]) -> Refusal:
    allowed = msg("allowed.one_of", words=tuple(words))
    return Refusal("error.value", key=f"{trait.name}.{key}", typed=typed, allowed=allowed)


def dealt_by(system: Ruleset[Any, Any], sheet: Sheet) -> Iterator[str]:
    """Its kinds of harm, and the names of the conditions that it sets."""
    for _, piece in system.layout.gear(sheet):
        yield from getattr(piece, "deals", ())
        with suppress(Refusal):
            held = read_effect(system, at_grade(getattr(piece, "effect", ""), 1)).condition
            yield from (held.name, *held.deals)


def doubts_about(
    system: Ruleset[Any, Any], parts: Collection[Trait | Condition], dealt: Iterable[str]
) -> Iterator[Msg]:
    """Words that may be typos, and keys that a trait's moment has no use for."""
    known = ("all", *system.conditions(), SURPRISED, HELD)
    wanted = [(part, word) for part in parts for word in _kinds_named(part)]
    strange = [pair for pair in wanted if not (key_in("kind", pair[1]) or find(pair[1], known))]
    there = tuple(dealt) if strange else ()
    for part, word in strange:
        if not is_among(read_kind(word) or word, there):
            yield msg("log.nothing_deals", what=part.name, kind=word)
    for trait in (part for part in parts if isinstance(part, Trait)):
        if not (trait.acts or trait.grants or trait.description):
            yield msg("log.empty_trait", trait=trait.name)
        if trait.reaches == "other" and trait.when not in BLOWS:
            yield msg("log.no_other", trait=trait.name)
        if trait.with_ and trait.when not in ("hit", "wound"):
            yield msg("log.no_weapon_moment", trait=trait.name)


def _kinds_named(part: Trait | Condition) -> list[str]:
    taken = (kind for taking in takings(part.takes) for kind in taking.kinds)
    return [*taken, *part.immune, *(part.unless if isinstance(part, Trait) else ())]
