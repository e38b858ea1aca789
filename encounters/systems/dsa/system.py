"""The DSA house rules as the rest of the program sees them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from msgspec import inspect

from encounters.core.actions import Action, Plan
from encounters.core.dice import Dice
from encounters.core.model.fields import read
from encounters.core.model.sheets import Gear
from encounters.core.model.state import Condition
from encounters.core.questions import total
from encounters.core.system import System
from encounters.core.wording import Msg, Refusal, Text, label, msg
from encounters.systems.dsa import manoeuvres, original, shooting, tactics, values
from encounters.systems.dsa.attack import ATTACK, PASSING
from encounters.systems.dsa.defence import TANK_MODE
from encounters.systems.dsa.movement import MOVE, SPRINT
from encounters.systems.dsa.quality import REPAIR, wear_weapons
from encounters.systems.dsa.rules import Modifier, Rules
from encounters.systems.dsa.sheet import LAYOUT, LEP, Fighter, Scene, Sheet, Shield, Weapon


class Dsa(System[Fighter, Rules]):
    key = "dsa"
    layout = LAYOUT
    tracks = (LEP,)
    modifiers = get_args(Modifier)
    attack_keys = ("at", "fk")
    dice_kinds = ("roll", "confirm", "defence", "damage", "wear", "load")
    choice_kinds = ("defend",)
    columns = (("pa_aw", 5), ("rs", 2))
    play_keys = ("loaded", "wounds", "defences")
    fighter = Fighter
    rules_record = Rules

    def list_actions(self) -> Iterator[Action]:
        yield from (ATTACK, TANK_MODE, shooting.LOAD, SPRINT, PASSING, manoeuvres.IMPROVISE)
        yield from manoeuvres.kept(self.rules)
        yield from (MOVE, REPAIR)

    def conditions(self) -> Mapping[str, Condition]:
        rules = self.rules.conditions
        return {name: Condition(name, tuple(rules[name].items())) for name in rules}

    def check_rules(self) -> None:
        lengths = {"zones.hex_angles": 3, "zones.square_angles": 3, "shooting.attack_dsa41": 5}
        lengths |= {"shooting.attack_dsa5": 3, "shooting.damage_dsa5": 3}
        for key, length in lengths.items():
            table, name = key.split(".")
            if len(getattr(getattr(self.rules, table), name)) != length:
                raise Refusal("dsa.list_length", key=key, length=length)

    def enlist(self, sheet: Sheet, **values: Any) -> Fighter:
        lep = original.lep(self.rules, sheet)
        return Fighter(sheet=sheet, lep=lep, lep_max=lep, **values)

    def expand(self, sheet: Sheet, values: Mapping[str, Any]) -> Mapping[str, Any]:
        values = dict(values)
        # `shield` is a parry value, but whoever types a word there means a shield's name.
        if re.search(r"[^\W\d]", str(values.get("shield") or "")):
            values["shield_name"] = values.pop("shield")
        return values

    def adjust(self, scene: Scene, fighter: Fighter, key: str, typed: str) -> None:
        if key == "loaded":
            loaded = read(inspect.BoolType(), typed, key)
            shooting.set_loaded(scene, fighter, values.in_hand(fighter).name, loaded=loaded)
        else:
            scene.change(fighter, **{key: read(inspect.IntType(ge=0, le=99), typed, key)})

    def initiative(self, fighter: Fighter) -> Dice:
        dice = original.ini(self.rules, fighter.sheet)
        return dice._replace(bonus=dice.bonus - original.be(fighter.sheet))

    def derived(self, fighter: Fighter) -> dict[str, int | str]:
        rules, sheet, weapon = self.rules, fighter.sheet, values.in_hand(fighter)
        base = original.ini(rules, sheet)
        shown: dict[str, int | str] = {
            "ini": f"{base.bonus}+{base.bare}" if base.number else base.bonus,
            **{k: v for k, v in self.gear_derived(fighter, weapon).items() if k != "loaded"},
            "aw": total(values.dodge_base(rules, sheet)),
            "gs": original.gs(rules, sheet),
            "attack_now": total(values.attack(rules, fighter, weapon)),
        }
        if values.can_parry(weapon):
            shown["parry_now"] = total(values.parry(rules, fighter, weapon))
        if shield := values.shield_of(fighter):
            shown["shield"] = original.shield_pa(rules, sheet, shield)
            shown["shield_now"] = total(values.shield_parry(rules, fighter, shield))
        return shown | {
            "dodge_now": total(values.dodge(rules, fighter)),
            "rs_now": values.rs(fighter),
            "gs_now": values.gs(rules, fighter),
            "pain": original.pain(rules, fighter),
            "wounds": fighter.wounds,
            "defences": fighter.defences,
        }

    def gear_derived(self, fighter: Fighter, piece: Gear) -> dict[str, int | bool]:
        rules, sheet = self.rules, fighter.sheet
        if isinstance(piece, Shield):
            return {"pa": original.shield_pa(rules, sheet, piece)}
        if not isinstance(piece, Weapon):
            return {}
        parry = {"pa": original.pa(rules, sheet, piece)} if values.can_parry(piece) else {}
        if piece.ranged:
            loaded = piece.name in fighter.loaded
            return {"fk": original.fk(rules, sheet, piece), **parry, "loaded": loaded}
        return {"at": original.at(rules, sheet, piece), **parry}

    def quality(self, fighter: Fighter) -> int:
        sheet = fighter.sheet
        return sum([piece.qs or 0 for piece in (*sheet.weapons, *sheet.armour, *sheet.shields)])

    def cells(self, fighter: Fighter) -> tuple[Text, ...]:
        now = self.derived(fighter)
        parries = [now[key] for key in ("parry_now", "shield_now") if key in now]
        unknown = any("rs" in piece.missing for piece in values.worn(fighter.sheet))
        rs = "?" if unknown else str(now["rs_now"])
        return f"{max(parries, default='–')}/{now['dodge_now']}", rs

    def badges(self, fighter: Fighter) -> list[Text]:
        rules, badges = self.rules, list[Text]()
        if fighter.defences:
            badges.append(msg("dsa.defended", times=fighter.defences))
        if levels := original.pain(rules, fighter):
            badges.append(msg("log.named", name=label("pain"), value=levels))
        if fighter.wounds:
            badges.append(msg("log.named", name=label("wounds"), value=fighter.wounds))
        weapon = values.in_hand(fighter)
        if weapon.name in fighter.loaded:
            badges.append(label("loaded"))
        elif bonus := shooting.load_bonus(rules, fighter, weapon):
            badges.append(msg("dsa.loading", bonus=bonus))
        elif weapon.ranged:
            badges.append(label("unloaded"))
        return badges

    def hindrance(self, fighter: Fighter) -> Msg | None:
        if original.pain(self.rules, fighter) >= self.rules.original.pain_incapacitates:
            return msg("dsa.incapacitated", name=fighter.name)
        return None

    def can_act(self, fighter: Fighter) -> bool:
        # Asked several times for every blow, so the reason is not put into words here.
        most = self.rules.original.pain_incapacitates
        return fighter.status == "active" and original.pain(self.rules, fighter) < most

    def round_starts(self, scene: Scene) -> None:
        for fighter in [each for each in scene.fight.combatants.values() if each.defences]:
            scene.change(fighter, defences=0)

    def turn_starts(self, scene: Scene, fighter: Fighter) -> None:
        if fighter.sprinting or fighter.struck_by:
            scene.change(fighter, sprinting=False, struck_by=())

    def fight_ends(self, scene: Scene) -> None:
        wear_weapons(scene)
        for fighter in scene.fight.lineup:
            scene.change(
                fighter, defences=0, used=(), failed_loads=(), sprinting=False, struck_by=()
            )

    def harmed(self, scene: Scene, fighter: Fighter, before: Fighter, points: int) -> None:
        if wounds := original.wounds_from(self.rules, fighter.sheet, points):
            scene.change(fighter, wounds=fighter.wounds + wounds)
            figure = msg("log.named", name=label("wounds"), value=fighter.wounds + wounds)
            scene.tell("dsa.wounded", fighter, figure=figure, public=fighter.known)
        if self.hindrance(fighter) and not self.hindrance(before):
            scene.tell("dsa.collapses", fighter, tone="fall", public=True)

    def rested(self, scene: Scene, fighter: Fighter) -> None:
        scene.change(fighter, wounds=0)

    def attacks(self, fighter: Fighter, target: Fighter) -> Iterator[Plan]:
        return tactics.attacks(fighter, target)

    def prepare(self, scene: Scene, plan: Plan, target: Fighter, *, plain: bool) -> Plan | None:
        return tactics.close_in(scene, plan, target, plain=plain)
