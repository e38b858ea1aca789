"""The 3W6 system as the rest of the program sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from msgspec.structs import replace

from encounters.core.actions import Action
from encounters.core.dice import Dice, parse_dice
from encounters.core.effects import read_effect
from encounters.core.map.terrain import TerrainRule
from encounters.core.model.fields import is_blank
from encounters.core.model.sheets import Gear, Shelf, Trait
from encounters.core.model.state import Condition
from encounters.core.questions import total
from encounters.core.spelling import find, spellings
from encounters.core.system import Result, System
from encounters.core.wording import Msg, Refusal, Text, label, msg, title
from encounters.systems.three_d6 import blow, checks, manoeuvres
from encounters.systems.three_d6.deeds import DEEDS
from encounters.systems.three_d6.defence import (
    condition_named,
    defence,
    in_own_terms,
    rivals,
    use_up,
)
from encounters.systems.three_d6.magic import CAST
from encounters.systems.three_d6.pools import POOLS, SPLIT, renew, shares
from encounters.systems.three_d6.presentation import ThreeD6Presentation
from encounters.systems.three_d6.repertoire import ThreeD6Repertoire
from encounters.systems.three_d6.rules import Modifier, Rules
from encounters.systems.three_d6.sheet import (
    LAYOUT,
    LP,
    ZAEH,
    Armour,
    Fighter,
    Scene,
    Sheet,
    Talent,
    Weapon,
)
from encounters.systems.three_d6.situation import TABLES
from encounters.systems.three_d6.weapons import in_hand, st_mod


class ThreeD6(System[Fighter, Rules]):
    key = "3w6"
    layout = LAYOUT
    tracks = (LP, ZAEH)
    modifiers = get_args(Modifier)
    attack_keys = ("anw", "manw")
    signed_keys = (
        *("sb", "spell_sb", "bonus", "specialisation", "rd_bonus"),
        *("magie_mod", "fokus"),
    )
    dice_kinds = ("roll", "damage")
    columns = (("guarded_by", 6), ("rs_tv", 5))
    fighter = Fighter
    rules_record = Rules
    presentation = ThreeD6Presentation()
    deeds = DEEDS

    def list_actions(self) -> Iterator[Action]:
        attack, multiattack, *others = manoeuvres.actions(self.rules)
        yield from (attack, multiattack, CAST, SPLIT, *others)

    def conditions(self) -> Mapping[str, Condition]:
        return {name: condition_named(self.rules, name) for name in self.rules.conditions}

    def terrain_rules(self) -> Mapping[str, TerrainRule]:
        return self.rules.terrain

    def check_rules(self) -> None:
        super().check_rules()
        rules = self.rules
        for key, manoeuvre in rules.manoeuvres.items():
            for part in ("on_self", "on_target", "ends"):
                name = getattr(manoeuvre, part)
                if part == "on_target" and "=" in name:
                    read_effect(self, name)
                elif name and name not in rules.conditions:
                    raise _not_among(f"manoeuvres.{key}.{part}", name, list(rules.conditions))
        aliases = [each.counts_as for each in rules.manoeuvres.values() if each.counts_as]
        lowerable = [*TABLES, "aimed", *rules.manoeuvres, *aliases, *rules.conditions]
        for talent, lowers in rules.talents.items():
            if not find(lowers, lowerable):
                raise _not_among(f"talents.{talent}", lowers, lowerable)

    def enlist(self, sheet: Sheet, **values: Any) -> Fighter:
        lp, zaeh = sheet.lp, sheet.zaeh
        return Fighter(sheet=sheet, lp=lp, lp_max=lp, zaeh=zaeh, zaeh_max=zaeh, **values)

    def expand(self, sheet: Sheet, values: Mapping[str, Any]) -> Mapping[str, Any]:
        values = dict(values)
        if str(values.get("sg")).count("/") == 2:
            values["sg"], values["sg_mental"], values["sg_widerstand"] = values["sg"].split("/")
        values = in_own_terms(sheet, values)
        if not is_blank(values.get("manw")) and not sheet.spells and is_blank(values.get("spell")):
            values = {"spell_rd": values.get("rd") or 0, "spell_sb": values.get("sb") or 0} | values
        if not is_blank(values.get("anw")) and not sheet.weapons and is_blank(values.get("weapon")):
            values = {"ranged": False} | values
        return values

    def refit(self, before: Sheet, after: Sheet, typed: Mapping[str, str], shelf: Shelf) -> Sheet:
        if "armour" not in typed:
            return after
        if len(after.armour) > len(before.armour) + 1:
            raise Refusal("3w6.one_armour")
        return replace(after, armour=after.armour[:1])

    def receive(self, scene: Scene, fighter: Fighter, piece: Gear) -> None:
        sheet = fighter.sheet
        if isinstance(piece, Weapon):
            # A specialisation is its owner's.
            weapons = *(sheet.weapons or [in_hand(fighter)]), replace(piece, specialisation=0)
            scene.change(fighter, sheet=replace(sheet, weapons=weapons))
        else:
            scene.change(fighter, sheet=LAYOUT.slot("armour").put(sheet, piece))

    def doubts(self, sheet: Sheet) -> list[Msg]:
        armours = (
            [msg("3w6.several_armours", worn=sheet.armour[0].name)] if sheet.armour[1:] else []
        )
        return [*rivals(sheet), *armours]

    def rs(self, fighter: Fighter) -> int:
        return blow.armour_rs(fighter)

    def check(self, scene: Scene, fighter: Fighter, what: str, mod: int, *, secret: bool) -> Result:
        return checks.check(scene, fighter, what, mod, secret=secret)

    def checkable(self, fighter: Fighter) -> list[str]:
        return [key for key in checks.VALUES if getattr(fighter.sheet, key) is not None]

    def check_named(self, typed: str) -> None:
        checks.check_for_anyone(typed)

    def resist_named(self, typed: str) -> None:
        checks.among(typed, checks.RESISTANCES, "resist")

    def resistible(self) -> Sequence[str]:
        return checks.RESISTANCES

    def resists(self, scene: Scene, bearer: Fighter, target: Fighter, trait: Trait) -> bool:
        return checks.resists(scene, bearer, target, trait)

    def stock(self) -> Sequence[tuple[Sequence[str], Gear]]:
        gear: list[tuple[str, Gear]] = [
            (key, Armour(name=title(label(key)), rs=armour.rs, tv=armour.tv))
            for key, armour in self.rules.armours.items()
        ]
        gear += [(key, Talent(name=title(label(key)))) for key in self.rules.talents]
        return [(spellings(key), piece) for key, piece in gear]

    def initiative(self, fighter: Fighter) -> Dice:
        return parse_dice(fighter.sheet.ini)

    def derived(self, fighter: Fighter) -> dict[str, int | str]:
        rules, weapon = self.rules, in_hand(fighter)
        return {
            "rd": weapon.rd,
            "sb": weapon.sb,
            "rs": blow.armour_rs(fighter),
            "tv": blow.tv(fighter)[0],
            "pr": blow.pr(rules, fighter),
            "st_mod": st_mod(rules, fighter),
            "movement": manoeuvres.speed(rules, fighter),
            "bk_attack": shares(rules, fighter, "bk")[0],
            "bg_attack": shares(rules, fighter, "bg")[0],
            "sg_physical": total(defence(rules, fighter, "physical")),
            "sg_mind": total(defence(rules, fighter, "mental")),
            "sg_internal": total(defence(rules, fighter, "internal")),
        }

    def cells(self, fighter: Fighter) -> tuple[Text, ...]:
        guard = defence(self.rules, fighter, "physical")
        armour = f"{blow.armour_rs(fighter)}/{sum(blow.tv(fighter))}"
        return msg("log.named", name=guard[0][0], value=total(guard)), armour

    def badges(self, fighter: Fighter) -> list[Text]:
        badges: list[Text] = []
        for pool in POOLS if fighter.status == "active" else ():
            attack, defence = shares(self.rules, fighter, pool)
            later = dict(fighter.next_split).get(pool)
            then = "" if later is None else f"→{later}/{attack + defence - later}"
            if attack or defence:
                badges.append(f"{pool.upper()} {attack}/{defence}{then}")
        return badges

    def turn_starts(self, scene: Scene, fighter: Fighter) -> None:
        renew(scene, fighter)
        self.begin_turn(scene, fighter)

    def round_starts(self, scene: Scene) -> None:
        for fighter in scene.fight.combatants.values():
            if fighter.has_split:
                scene.change(fighter, has_split=())

    def fight_ends(self, scene: Scene) -> None:
        self.round_starts(scene)
        for fighter in scene.fight.lineup:
            # A split is made for the fight at hand. The next one begins with half each again.
            scene.change(fighter, bk_attack=None, bg_attack=None, has_used=(), next_split=())
            use_up(scene, fighter, "any_attack", "physical", "internal")

    def repertoire(self) -> ThreeD6Repertoire:
        return ThreeD6Repertoire(self, self.actions)


def _not_among(key: str, typed: str, words: list[str]) -> Refusal:
    allowed = msg("allowed.one_of", words=tuple(dict.fromkeys(words)))
    return Refusal("error.value", key=key, typed=typed, allowed=allowed)
