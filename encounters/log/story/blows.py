"""An attack as one sentence: how it came, with what, and what came of it."""

from collections.abc import Sequence

from encounters.core.model.events import Rolled
from encounters.core.model.state import Combatant, Fight
from encounters.core.system import System
from encounters.core.wording import Msg, Text, label, say
from encounters.log.entries import listed
from encounters.log.story.deeds import Deed
from encounters.log.story.phrases import Phrases, variants, with_weapon

DEFENCES = ("parry", "shield", "dodge")
FAILURES = ("miss", *DEFENCES)
OUTCOMES = (*FAILURES, "hit", "critical", "armour", "bounce", "no_effect", "success")
# In tenths of a hero's life.
_GRAZE, _HEAVY = 1, 3


def outcome_of(system: System, fight: Fight, deed: Deed) -> str:
    """Its kind, or "graze", "heavy", or a defence by a hair such as "close_parry"."""
    roles = (deed.told.target, deed.told.actor)
    # A foe's life is a secret, so a blow on one is measured by the hero who struck it.
    hero = next((fight.combatants.get(role.id) for role in roles if role and role.hero), None)
    if hero and deed.kind == "hit" and deed.points:
        tenths = 10 * deed.points / system.tracks[0].of(hero)[1]
        return "graze" if tenths <= _GRAZE or deed.points == 1 else _weight(tenths)
    defends = hero and deed.told.target and deed.told.target.id == hero.id
    if hero and defends and deed.kind in DEFENCES and _is_close(deed, hero):
        return f"close_{deed.kind}"
    return deed.kind


def _weight(tenths: float) -> str:
    return "heavy" if tenths >= _HEAVY else "hit"


def _is_close(deed: Deed, hero: Combatant) -> bool:
    """By the terms that players know. One that is named after the foe's weapon is not of them."""
    rolls = [part for part in deed.told.workings if isinstance(part, Rolled) and part.terms]
    roll = next((each for each in rolls if each.name == label(deed.kind)), None)
    secrets = [label(held.name) for held in hero.conditions if held.secret]
    if not (roll and roll.result):
        return False
    known = (value for name, value in roll.terms if isinstance(name, Msg) and name not in secrets)
    return roll.result >= sum(known) > 1


def attack(
    system: System,
    fight: Fight,
    deed: Deed,
    outcome: str,
    approach: str,
    manoeuvres: Sequence[Text],
    phrase: Phrases,
) -> str:
    """Without its figure. `approach` is "closes_in", "again", "once_more" or empty."""
    told, manner = deed.told, deed.told.manner
    owner = fight.combatants.get(told.actor.id) if told.actor and deed.weapon else None
    pieces = system.layout.slot("weapon").on(owner.sheet) if owner else ()
    weapon = next((piece for piece in pieces if piece.name == deed.weapon), None)
    actor, target = (role.name if role else "" for role in (told.actor, told.target))
    is_first = approach not in ("again", "once_more")
    means = with_weapon(told.means) if told.means and is_first else ""
    if told.means and not means and is_first:
        actor = f"{actor} ({told.means})"
    words = {"actor": actor, "target": target, "means": means}
    is_shot = getattr(weapon, "ranged", False)
    lead = deed.occasion or ("behind" if manner and manner.from_behind else "")
    lead = lead or ("" if is_shot and approach == "closes_in" else approach)
    tricks = listed([say(each) for each in manoeuvres]) if manoeuvres else ""
    if not lead and (verb := getattr(weapon, "verb", "")):
        before, _, after = verb.replace("...", "…").partition("…")
        text = " ".join(f"{actor} {before} {target}{means} {after}".split())
    elif not (lead or tricks) and variants(f"phrase.{outcome}"):
        return phrase(outcome, **words)
    else:
        text = phrase(lead or ("aims" if is_shot else "attacks"), **words)
    text += phrase("manoeuvre", manoeuvre=tricks) if tricks else ""
    return text + phrase(f"and_{outcome}", target=target)
