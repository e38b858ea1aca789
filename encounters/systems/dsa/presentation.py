"""How a DSA sheet is arranged for reading and editing."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from encounters.core.model import sheets
from encounters.core.model.presentation import Presentation
from encounters.core.model.sheets import Gear
from encounters.core.spelling import find
from encounters.core.wording import Text, label, say, title
from encounters.systems.dsa.checks import USUAL_TALENTS, attributes_of
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import ATTRIBUTES, LAYOUT, Crafted, Talent


class DsaPresentation(Presentation):
    attributes = ATTRIBUTES
    rows = (("lep", "ini", "gs", "moves", "actions"), ("aw", "vw", "rs", "sk", "zk", "mr"))
    essential = ("ini", "aw", "gs", "moves", "rs")
    effective: ClassVar[Mapping[str, str]] = {
        "at": "attack_now",
        "fk": "attack_now",
        "pa": "parry_now",
        "shield": "shield_now",
        "aw": "dodge_now",
        "gs": "gs_now",
        "rs": "rs_now",
    }
    headline: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "weapon": ("at", "fk", "pa", "tp", "qs"),
        "armour": ("rs", "qs"),
        "shield": ("pa", "qs"),
        "spell": ("attributes", "fw"),
        "talent": ("points",),
    }
    workings = ("ktw", "lead", "at_share", "at_mod", "pa_mod", "ebe")
    groups: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "attributes": ATTRIBUTES,
        "life": ("lep", "ini", "gs", "moves", "actions", "species", "size", "lep_bonus"),
        "defence": ("aw", "vw", "sk", "zk", "mr"),
        "reserves": ("asp", "kap", "schips"),
        "traits": ("painless", "tough", "iron", "brittle", "manoeuvres"),
    }

    def talent_uses(self, rules: object, name: str) -> tuple[str, ...]:
        return ("check", "spells") if find(name, ["self_control"]) else ("check",)

    def usual_talents(self) -> Sequence[Gear]:
        return [Talent(name=title(label(key)), attributes=on) for key, on in USUAL_TALENTS.items()]

    def choices(self, rules: object, key: str) -> Sequence[str]:
        assert isinstance(rules, Rules)
        common = (name for name, each in rules.book.items() if not each.granted)
        return [*common, *rules.manoeuvres] if key == "manoeuvres" else ()

    def check(self, piece: Gear) -> None:
        if isinstance(piece, Talent):
            attributes_of(piece.attributes)

    def worn(self, sheet: sheets.Sheet) -> list[Text]:
        return [
            f"{piece.name} {say(label('qs'))} {piece.qs}/{piece.qs_original}"
            for _, piece in LAYOUT.gear(sheet)
            if isinstance(piece, Crafted) and (piece.qs or 0) < (piece.qs_original or 0)
        ]
