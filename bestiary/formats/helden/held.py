"""One `<held>` of the plain export, in either layout, and the combat values that it implies."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from bestiary.formats.helden import terms
from bestiary.formats.helden.learning import Learning, Skill
from encounters.core.dice import round_half_up
from encounters.core.wording import Refusal


class Technique(NamedTuple):
    # What it adds to BE.
    ebe: int = 0
    # The talents that can stand in for it.
    related: tuple[str, ...] = ()
    long: bool = False


TECHNIQUES = {
    "Anderthalbhänder": Technique(-2, ("Schwerter", "Zweihandschwerter/-säbel")),
    "Dolche": Technique(-1, ("Fechtwaffen", "Raufen")),
    "Fechtwaffen": Technique(-1, ("Dolche", "Schwerter")),
    "Hiebwaffen": Technique(-4, ("Säbel", "Zweihandhiebwaffen")),
    "Infanteriewaffen": Technique(-3, ("Speere", "Zweihandhiebwaffen"), long=True),
    "Kettenstäbe": Technique(-1, ("Kettenwaffen", "Zweihandflegel")),
    "Kettenwaffen": Technique(-3, ("Kettenstäbe", "Zweihandflegel")),
    "Lanzenreiten": Technique(long=True),
    "Peitsche": Technique(-1, long=True),
    "Säbel": Technique(-2, ("Fechtwaffen", "Hiebwaffen", "Schwerter")),
    "Schwerter": Technique(-2, ("Anderthalbhänder", "Fechtwaffen", "Säbel")),
    "Speere": Technique(-3, ("Infanteriewaffen", "Stäbe"), long=True),
    "Stäbe": Technique(-2, ("Speere", "Zweihandflegel"), long=True),
    "Zweihandflegel": Technique(-3, ("Infanteriewaffen", "Kettenwaffen"), long=True),
    "Zweihandhiebwaffen": Technique(-3, ("Hiebwaffen", "Infanteriewaffen")),
    "Zweihandschwerter/-säbel": Technique(-2, ("Anderthalbhänder", "Zweihandhiebwaffen")),
}
# What it costs to fight with a talent that was never learnt.
_UNLEARNT_AT, _UNLEARNT_PA, _UNLEARNT_FK = 2, 3, 5
# The group that an element stands in since version 5.1.1.
_GROUPS = {
    "rasse": "basis",
    "eigenschaft": "eigenschaften",
    "vorteil": "vt",
    "sonderfertigkeit": "sf",
    "talent": "talentliste",
    "zauber": "zauberliste",
    "kampfwerte": "kampf",
    "gegenstand": "gegenstände",
    "heldenausruestung": "ausrüstungen",
}


def value_of(element: Element | None, path: str = ".", key: str = "value") -> str | None:
    found = None if element is None else element.find(path)
    return None if found is None else found.get(key)


def _skill(element: Element) -> Skill:
    texts = ("probe", "variante", "kosten", "zauberdauer", "anmerkungen")
    points = terms.number(element.get("value"))
    return Skill(element.get("name", ""), points, *(element.get(key, "") for key in texts))


class Held:
    def __init__(self, element: Element) -> None:
        self._element = element
        self.name = element.get("name", "")
        self.abilities = self.by_name("sonderfertigkeit")
        self.traits = self.by_name("vorteil")
        self.talents = self.by_name("talent")
        self._values = self.by_name("eigenschaft")
        self._combat = self.by_name("kampfwerte")

    def all(self, tag: str) -> list[Element]:
        """No deeper search, since animals among the gear have attributes of their own."""
        return self._element.findall(tag) + self._element.findall(f"{_GROUPS[tag]}/{tag}")

    def by_name(self, tag: str) -> dict[str, Element]:
        return {element.get("name", ""): element for element in self.all(tag)}

    def base(self, name: str) -> int:
        """`at`, `pa`, `fk` and `ini`, which hold their mod already."""
        found = terms.numbers(value_of(self._values.get(name)))
        if not found:
            raise Refusal("importing.lacks", what=name)
        return found[0]

    def attribute(self, name: str) -> int:
        return self.base(name) + terms.number(self._values[name].get("mod"))

    def extra(self, name: str) -> int:
        """What race, training and bought points add to a formula, less the points lost.

        The `mod` holds the points from a Große Meditation or a Karmalqueste already.
        """
        found = self._values.get(name)
        return sum(terms.number(value_of(found, key=key)) for key in ("value", "mod"))

    def learning(self) -> Learning:
        combat = {*TECHNIQUES, *terms.RANGED, *self._combat, "Raufen", "Ringen"}
        return Learning(
            [_skill(element) for name, element in self.talents.items() if name not in combat],
            [_skill(element) for element in self.all("zauber")],
            list(self.abilities),
            [f"{e.get('name', '')} {e.get('value', '')}".strip() for e in self.all("vorteil")],
        )

    def bonus(self, **abilities: int) -> int:
        """The sum for those that the hero has. An underscore stands for a space."""
        owned = self.abilities.keys() | self.traits.keys()
        return sum(n for name, n in abilities.items() if name.replace("_", " ") in owned)

    def has_learnt(self, talent: str) -> bool:
        return talent in self._combat or talent in self.talents

    def melee(self, talent: str, weapon: str) -> tuple[int, int]:
        """AT and PA before the weapon's own modifiers."""
        if talent in self._combat:
            at, pa = self._pair(talent)
        elif talent in self.talents:
            # A talent without a parry has no share for it.
            at, pa = self.base("at") + self._points(talent), 0
        else:
            related = TECHNIQUES.get(talent, Technique()).related
            pairs = [self._pair(other) for other in related if other in self._combat]
            at, pa = max([(self.base("at"), self.base("pa")), *pairs], key=sum)
            at, pa = at - _UNLEARNT_AT, pa - _UNLEARNT_PA
        expert = self._specialised(talent, weapon)
        return at + expert, pa and pa + expert

    def ranged(self, talent: str, weapon: str) -> int:
        points = self._points(talent) if talent in self.talents else -_UNLEARNT_FK
        return self._ranged_base() + points + 2 * self._specialised(talent, weapon)

    def _ranged_base(self) -> int:
        if terms.numbers(value_of(self._values.get("fk"))):
            return self.base("fk")
        names = ("Intuition", "Fingerfertigkeit", "Körperkraft")
        return round_half_up(sum(map(self.attribute, names)), 5)

    def _points(self, talent: str) -> int:
        return terms.number(self.talents[talent].get("value"))

    def _pair(self, talent: str) -> tuple[int, int]:
        at, pa = (value_of(self._combat[talent], key) for key in ("attacke", "parade"))
        return terms.number(at), terms.number(pa)

    def _specialised(self, talent: str, weapon: str) -> bool:
        return f"Talentspezialisierung {talent} ({weapon})" in self.abilities
