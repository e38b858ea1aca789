"""Traits from the names and the sentences that stat blocks have for them."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from bestiary.formats import dsa
from bestiary.starter import ready_trait
from encounters.core.model.sheets import TRAITS, Trait
from encounters.core.model.vocabulary import key_in
from encounters.core.spelling import find
from encounters.core.wording import tr
from encounters.systems.dsa.hampering import BLEEDING, BURNING, LEVELLED
from encounters.systems.dsa.sheet import Sheet

_COMMON = {
    "Verbeißen": "verbei(ß|ss)en|lock(ed|ing) (jaws?|bite)",
    "Klammergriff": "klammergriff|clutching attack|clinch",
    "Mächtiger Schlag": "mächtiger schlag|mighty (blow|strike)",
    "Anspringen": "anspringen|pounce",
    "Flugangriff": "flugangriff|flying attack|swoop",
    "Schwanzschwung": "schwanzschwung|tail swipe",
    "Meute": "meute|pack",
}
_SHARES = {
    "none": r"immun\w*|unempfindlich\w*",
    "half": r"resist[ea]n\w*",
    "double": r"verwundbar\w*|empfindlich\w*|anfällig\w*|vulnerab\w*|weakness",
}
_AGAINST = r":? (?:gegen(?:über)? |für |durch |to |against )?"
_DICE = r"\d{0,2}[WwDd]\d{1,2}(?:[+-]\d{1,2})?"
_EACH_ROUND = r"(?:pro|je|/|per|jede) ?(?:KR|Kampfrunde|Runde|CR|round)"
_CONDITIONS = (*LEVELLED, BLEEDING, BURNING)
# A poison that does harm each round and gives no duration.
_POISON_ROUNDS = 3


def with_traits(sheet: Sheet, traits: Iterable[Trait]) -> Sheet:
    """What is said twice of one trait adds to its description."""
    for trait in traits:
        old = next((each for each in sheet.traits if each.name == trait.name), None)
        if old and (old.acts or old.grants or not trait.acts):
            texts = dict.fromkeys(filter(None, (old.description, trait.description)))
            trait = replace(old, description="\n".join(texts))
        sheet = TRAITS.put(sheet, trait)
    return sheet


def traits_named(item: str, sheet: Sheet) -> list[Trait]:
    """For an item of a list, such as `Verbeißen (Biss)` or `Immunität gegen Gift`."""
    name, _, aside = item.partition("(")
    name = re.sub(r" I{1,3}$", "", name.strip())
    return common(name, aside.rstrip(")"), sheet) or withstood(re.sub(r"[()]", "", item))


def common(name: str, text: str, sheet: Sheet) -> list[Trait]:
    german = next((key for key in _COMMON if re.fullmatch(_COMMON[key], name, re.I)), None)
    if german is None:
        return []
    trait, weapon = ready_trait("dsa", german), _weapon_in(text, sheet)
    if trait.resist:
        harder = re.search(r"(?<![\w+])-\s?(\d{1,2})|um (\d{1,2}) erschwert", text)
        shift = f"-{harder[1] or harder[2]}" if harder else ""
        trait = replace(trait, resist=trait.resist + shift, with_=weapon)
    return [replace(trait, description=text) if text not in ("", weapon) else trait]


def _weapon_in(text: str, sheet: Sheet) -> str:
    """If it names just one."""
    named = [each.name for each in sheet.weapons if each.name.casefold() in text.casefold()]
    return named[0] if len(named) == 1 else ""


def withstood(text: str) -> list[Trait]:
    """`Resistenz gegen Feuer und Kälte`, if every word of it can be told."""
    for share, printed in _SHARES.items():
        if found := re.fullmatch(rf"(?:{printed}){_AGAINST}(.{{2,200}}?)\.?", text, re.I):
            return _taking(text, share, re.split(r", ?| und | and | oder | or |/", found[1]))
    return []


def _taking(text: str, share: str, words: list[str]) -> list[Trait]:
    takes, immune = [], []
    for word in map(str.strip, words):
        kind, condition = _kind(word), find(word, _CONDITIONS)
        if not (kind or (condition and share == "none")):
            return []
        takes += [f"{kind}:{share}"] if kind else []
        immune += [condition or kind or ""] if share == "none" and kind != "!magic" else []
    return [Trait(name=dsa.named(text.rstrip(".")), takes=tuple(takes), immune=tuple(immune))]


def _kind(word: str) -> str | None:
    if re.match(r"profan|nicht-?magisch|mundane|non-?magical", word, re.I):
        return "!magic"
    stem = re.sub(r"(?i)[ -]?(schaden|waffen|angriffe|damage|weapons|attacks)$", "", word)
    stems = stem, re.sub(r"(e[nrs]?|s)$", "", stem)
    return next(filter(None, (key_in("kind", each) for each in stems)), None)


def poison(name: str, text: str, weapon: str) -> Trait:
    """The book's own check of a poison becomes one on KO."""
    trait = Trait(name=dsa.named(name), when="wound", with_=weapon, description=text)
    effect = re.search(r"(?:Wirkung|Effect): ?([^;]*)", text)
    said = effect[1] if effect else text
    lasting = re.search(
        r"(?:Dauer|Duration):? (\d{1,2}) ?(?:KR|Kampfrunden|Runden|CR|rounds)", text
    )
    rounds = int(lasting[1]) if lasting else 0
    if harm := re.search(rf"({_DICE}|\d{{1,2}}) ?(?:SP|TP|DP)\b ?({_EACH_ROUND})?", said):
        if not harm[2]:
            return replace(trait, resist="ko", harm=harm[1], deals=("poison",))
        each_round = f"{tr('kind.poison')} harm={harm[1]}"
        return replace(trait, resist="ko", effect=each_round, rounds=rounds or _POISON_ROUNDS)
    named = next(filter(None, (find(word, LEVELLED) for word in re.findall(r"\w+", said))), None)
    if named is None:
        return trait
    level = re.search(r"([1-4]) (?:Stufen?|levels?)", said)
    effect_text = f"{named} level={level[1] if level else 1} deals=poison"
    return replace(trait, resist="ko", effect=effect_text, rounds=rounds)


def regeneration(name: str, text: str) -> Trait | None:
    found = re.search(rf"({_DICE}|\d{{1,2}}) ?(?:LeP|LP)", text)
    if not (found and re.search(_EACH_ROUND, text) and re.match("regener", name, re.I)):
        return None
    kinds = (_kind(word) for word in re.findall(r"\w+", text))
    unless = tuple(dict.fromkeys(kind for kind in kinds if kind and kind != "!magic"))
    return Trait(name=dsa.named(name), when="turn", heal=found[1], unless=unless, description=text)
