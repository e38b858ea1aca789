"""A trait as a sentence."""

from collections.abc import Iterator

from bestiary.spoken import kinds_text, spoken
from encounters.core.model.sheets import BLOWS, Trait
from encounters.core.model.state import Combatant, Condition
from encounters.core.model.vocabulary import takings
from encounters.core.spelling import find
from encounters.core.system import System
from encounters.core.wording import label, say, title, tr
from tui.views.figures import effect_in_brief


def sentence(system: System, trait: Trait) -> str:
    """`Heals 1W6 each round, except after fire.` It is empty for a mere description."""
    parts = [_deed(system, trait), *withstands(trait)]
    if trait.grants:
        parts.append(tr("trait.grants", what=spoken("grants", trait.grants)))
    text = "; ".join(filter(None, parts))
    if text and trait.unless:
        text = tr("trait.unless", what=text, kinds=kinds_text(trait.unless))
    return f"{title(text)}." if text else ""


def _deed(system: System, trait: Trait) -> str:
    deeds = []
    if trait.harm:
        kinds = f" ({kinds_text(trait.deals)})" if trait.deals else ""
        deeds.append(tr("trait.harm", dice=trait.harm) + kinds)
    if trait.heal:
        deeds.append(tr("trait.heal", dice=trait.heal))
    if trait.effect:
        lasting = tr("trait.rounds", count=trait.rounds) if trait.rounds else ""
        deeds.append(f"{effect_in_brief(system, trait.effect)} {lasting}".strip())
    is_steady = trait.when == "always" and trait.reaches == "self"
    if not deeds and (is_steady or not trait.has_outcome):
        return ""
    text = " ".join(filter(None, (", ".join(deeds), _whom(trait))))
    if trait.when not in ("always", "turn"):
        text = f"{_moment(trait)}: {text}"
    elif trait.when == "turn" or trait.harm or trait.heal:
        text = f"{text} {tr('trait.at_turn')}".strip()
    if trait.resist:
        power = f" ({say(label('power'))} {trait.power})" if trait.power is not None else ""
        text = tr("trait.resist", what=text, check=spoken("resist", trait.resist) + power)
    return text


def _whom(trait: Trait) -> str:
    if trait.reaches == "self":
        return tr("trait.on_self") if trait.when in BLOWS else ""
    if trait.reaches == "other":
        return tr("trait.on_attacker") if trait.when == "struck" else ""
    whom = tr(f"trait.on_{trait.reaches}")
    return whom if trait.within is None else tr("trait.within", whom=whom, fields=trait.within)


def _moment(trait: Trait) -> str:
    moment, _, mark = trait.when.partition(":")
    text = tr(f"trait.at_{moment}", mark=mark)
    return tr("trait.with", when=text, weapon=trait.with_) if trait.with_ else text


def withstands(part: Trait | Condition) -> Iterator[str]:
    for taking in takings(part.takes):
        kinds = kinds_text(taking.kinds, "/")
        kinds = tr("trait.all_but", kinds=kinds) if taking.others else kinds
        yield tr(f"trait.takes_{taking.share}", kinds=kinds, most=taking.most)
    if any(find(word, ["all"]) for word in part.immune):
        yield tr("trait.immune_to_all")
    elif part.immune:
        yield tr("trait.immune", what=spoken("immune", part.immune))


def remark(system: System, part: Trait | Condition) -> str:
    """What the preview of an attack says of it."""
    if isinstance(part, Condition):
        text = "; ".join(withstands(part))
    else:
        text = sentence(system, part) or " ".join(part.description.split())
    return " · ".join(filter(None, (say(label(part.name)), text)))


def reminders(who: Combatant) -> list[str]:
    """Its note, and the descriptions that belong to no one moment."""
    steady = (t for t in who.sheet.traits if t.when == "always" and t.description)
    described = (f"{trait.name}: {' '.join(trait.description.split())}" for trait in steady)
    return [*who.note.splitlines(), *described]
