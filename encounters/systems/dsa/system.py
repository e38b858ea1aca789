"""The DSA house rules as the rest of the program sees them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, get_args

from msgspec import inspect
from msgspec.structs import replace

from encounters.core import limits
from encounters.core.actions import Action
from encounters.core.dice import Dice
from encounters.core.map.terrain import TerrainRule
from encounters.core.mechanics.conditions import lift
from encounters.core.mechanics.hands import DISARMED
from encounters.core.model.fields import is_blank, read
from encounters.core.model.sheets import Gear, Shelf, Trait
from encounters.core.model.state import Condition
from encounters.core.questions import Answer, Roll, V
from encounters.core.system import Result, System
from encounters.core.wording import Msg, Refusal, Text, label, msg
from encounters.systems.dsa import (
    armoury,
    checks,
    concentration,
    dying,
    hampering,
    manoeuvres,
    original,
    readouts,
    schips,
    shooting,
    values,
)
from encounters.systems.dsa.attack import ATTACK, PASSING, kept_actions
from encounters.systems.dsa.deeds import DEEDS
from encounters.systems.dsa.defence import TANK_MODE
from encounters.systems.dsa.magic import casting_action
from encounters.systems.dsa.movement import MOVE, SPRINT
from encounters.systems.dsa.presentation import DsaPresentation
from encounters.systems.dsa.quality import wear_weapons
from encounters.systems.dsa.repair import REPAIR
from encounters.systems.dsa.repertoire import DsaRepertoire
from encounters.systems.dsa.rules import Modifier, Rules
from encounters.systems.dsa.sheet import (
    ATTRIBUTES,
    HERO_SCHIPS,
    LAYOUT,
    LEP,
    SCHIPS,
    Fighter,
    Scene,
    Sheet,
)


class Dsa(System[Fighter, Rules]):
    key = "dsa"
    layout = LAYOUT
    tracks = (LEP,)
    modifiers = get_args(Modifier)
    attack_keys = ("at", "fk")
    signed_keys = (
        *("at_mod", "pa_mod", "load_mod", "vs_parry", "vs_dodge", "ebe"),
        *("lep_bonus", "bonus", "shield_bonus"),
    )
    dice_kinds = ("roll", "confirm", "defence", "damage", "wear", "load")
    choice_kinds = ("defend",)
    columns = (("pa_aw", 5), ("rs", 2))
    play_keys = ("loaded", "wounds", "defences", "below_zero")
    lasting = ("below_zero", "rounds_to_live", "wounds", "loaded")
    has_facing = casts_together = True
    held_as = hampering.PINNED
    luck = SCHIPS
    hero_values: ClassVar[Mapping[str, int]] = {"schips": HERO_SCHIPS}
    second_chances = ("roll", "defence", "damage", "load")
    fighter = Fighter
    rules_record = Rules
    presentation = DsaPresentation()
    deeds = DEEDS

    def list_actions(self) -> Iterator[Action]:
        yield from (ATTACK, casting_action(self.rules), TANK_MODE, shooting.LOAD, SPRINT, PASSING)
        yield from (manoeuvres.IMPROVISE, manoeuvres.STAND, manoeuvres.REARM, schips.SCHIP)
        yield from kept_actions(self.rules)
        yield from (MOVE, REPAIR)

    def conditions(self) -> Mapping[str, Condition]:
        return self._conditions

    @cached_property
    def _conditions(self) -> dict[str, Condition]:
        rules = self.rules.conditions
        return {
            **{name: Condition(name, level=1) for name in hampering.LEVELLED},
            hampering.BURNING: Condition(hampering.BURNING, level=1, deals=("fire",)),
            hampering.BLEEDING: Condition(hampering.BLEEDING, harm=self.rules.hampering.bleeding),
            **{name: Condition(name) for name in (DISARMED, hampering.WIDE_OPEN)},
            **{name: Condition(name, tuple(rules[name].items())) for name in rules},
        }

    def top_level(self, name: str) -> int:
        return len(self.rules.hampering.burning) if name == hampering.BURNING else limits.LEVELS

    def levels(self, fighter: Fighter) -> dict[str, int]:
        return hampering.levels(self.rules, fighter)

    def harm_of(self, fighter: Fighter, condition: Condition) -> str:
        if condition.name == hampering.BURNING and condition.level and not condition.harm:
            dice = self.rules.hampering.burning
            return dice[min(fighter.level(condition.name), len(dice)) - 1]
        return condition.harm

    def check(self, scene: Scene, fighter: Fighter, what: str, mod: int, *, secret: bool) -> Result:
        name, roll = checks.named_check(scene, "roll", fighter, what, mod)
        grade = checks.attempt(scene, replace(roll, chore=secret))
        return Result(
            name,
            int(grade),
            roll.judge.figure(grade) if isinstance(roll.judge, checks.TalentCheck) else None,
        )

    def checkable(self, fighter: Fighter) -> list[str]:
        return [*(talent.name for talent in checks.talents_of(fighter).values()), *ATTRIBUTES]

    def check_named(self, typed: str) -> None:
        checks.check_for_anyone(typed)

    resist_named = check_named

    def resistible(self) -> Sequence[str]:
        return checks.ANYONES

    def resists(self, scene: Scene, bearer: Fighter, target: Fighter, trait: Trait) -> bool:
        scene.reckon(trait.name)
        name, roll = checks.named_check(scene, "roll", target, trait.resist)
        if not isinstance(roll.judge, checks.TalentCheck):
            roll = replace(roll, name=name)
        if not bearer.known:
            roll = replace(roll, open_name=msg("dsa.to_resist", what=name))
        # How hard it is to resist is one of the bearer's values.
        return bool(checks.attempt(scene, replace(roll, against=bearer)))

    def night_dice(self) -> str:
        return self.rules.spellwork.night

    def second_try(self, scene: Scene, roll: Roll[V], first: Answer) -> Roll[V]:
        return schips.second_try(scene, roll, first)

    def terrain_rules(self) -> Mapping[str, TerrainRule]:
        return self.rules.terrain

    def check_rules(self) -> None:
        super().check_rules()
        lengths = {"zones.hex_angles": 3, "zones.square_angles": 3, "shooting.attack_dsa41": 5}
        lengths |= {"shooting.attack_dsa5": 3, "shooting.damage_dsa5": 3, "hampering.burning": 3}
        lengths |= {"sizes.shots": 5}
        for key, length in lengths.items():
            table, name = key.split(".")
            if len(getattr(getattr(self.rules, table), name)) != length:
                raise Refusal("dsa.list_length", key=key, length=length)
        self.check_named(self.rules.holding.escape)

    def enlist(self, sheet: Sheet, **values: Any) -> Fighter:
        lep = original.lep(self.rules, sheet)
        return Fighter(sheet=sheet, lep=lep, lep_max=lep, **values)

    def expand(self, sheet: Sheet, values: Mapping[str, Any]) -> Mapping[str, Any]:
        values = dict(values)
        # `shield` is a parry value, but whoever types a word there means a shield's name.
        if re.search(r"[^\W\d]", str(values.get("shield") or "")):
            values["shield_name"] = values.pop("shield")
        if not is_blank(values.get("vw")):
            values.setdefault("aw", None)
        return values

    def assign(
        self, sheet: Sheet, values: Mapping[str, Any], shelf: Shelf, held: str = ""
    ) -> Sheet:
        changed: Sheet = super().assign(sheet, values, shelf, held)
        for spell in set(changed.spells) - set(sheet.spells):
            checks.attributes_of(spell.attributes)
        return changed

    def refit(self, before: Sheet, after: Sheet, typed: Mapping[str, str], shelf: Shelf) -> Sheet:
        return armoury.refit(self.rules, before, after, typed, shelf)

    def receive(self, scene: Scene, fighter: Fighter, piece: Gear) -> None:
        armoury.receive(scene, fighter, piece)

    def doubts(self, sheet: Sheet) -> list[Msg]:
        return armoury.doubts(sheet)

    def rs(self, fighter: Fighter) -> int:
        return values.rs(fighter)

    def adjust(self, scene: Scene, fighter: Fighter, key: str, typed: str) -> None:
        if key == "loaded":
            loaded = read(inspect.BoolType(), typed, key)
            shooting.set_loaded(scene, fighter, values.in_hand(fighter).name, loaded=loaded)
        else:
            scene.change(fighter, **{key: read(inspect.IntType(ge=0, le=99), typed, key)})

    def initiative(self, fighter: Fighter) -> Dice:
        dice = original.ini(self.rules, fighter.sheet)
        return dice._replace(bonus=dice.bonus - self.initiative_lost(fighter))

    def initiative_lost(self, fighter: Fighter) -> int:
        return hampering.initiative_lost(self.rules, fighter)

    def derived(self, fighter: Fighter) -> dict[str, int | str]:
        return readouts.derived(self.rules, fighter)

    def gear_derived(self, fighter: Fighter, piece: Gear) -> dict[str, int | bool]:
        return readouts.gear_derived(self.rules, fighter, piece)

    def quality(self, fighter: Fighter) -> int:
        sheet = fighter.sheet
        return sum([piece.qs or 0 for piece in (*sheet.weapons, *sheet.armour, *sheet.shields)])

    def cells(self, fighter: Fighter) -> tuple[Text, ...]:
        return readouts.cells(self.rules, fighter)

    def badges(self, fighter: Fighter) -> list[Text]:
        return readouts.badges(self.rules, fighter)

    def hindrance(self, fighter: Fighter, *, moving: bool = False) -> Msg | None:
        if cause := hampering.overcome_by(self.rules, fighter):
            key = "dsa.incapacitated" if cause == hampering.PAIN else "dsa.overcome"
            return msg(key, name=fighter.name, condition=label(cause))
        if self.rules.edition == "5" or moving or not hampering.is_helpless(self.rules, fighter):
            return None
        return msg("dsa.helpless", name=fighter.name)

    def round_starts(self, scene: Scene) -> None:
        for fighter in scene.fight.combatants.values():
            if fighter.defences:
                scene.change(fighter, defences=0)
            if fighter.failed_loads:
                shooting.forget_tries(scene, fighter)

    def turn_starts(self, scene: Scene, fighter: Fighter) -> None:
        if fighter.sprinting or fighter.struck_by:
            scene.change(fighter, sprinting=False, struck_by=(), outran=())
        if fighter.casting:
            scene.change(fighter, casting=replace(fighter.casting, rests=True))
        self.begin_turn(scene, fighter)
        if scene[fighter.id].rounds_to_live and not fighter.countdown:
            dying.count_from_own_turn(scene, fighter)

    def turn_ends(self, scene: Scene, fighter: Fighter) -> None:
        if fighter.casting and fighter.casting.rests:
            concentration.break_off(scene, fighter)

    def counts_down(self, scene: Scene, fighter: Fighter) -> None:
        dying.count_down(scene, fighter)

    def wields(self, scene: Scene, fighter: Fighter) -> None:
        """A weapon that is put away has to be loaded again."""
        if fighter.loaded:
            held = values.in_hand(fighter).name
            scene.change(fighter, loaded=tuple(name for name in fighter.loaded if name == held))

    def fight_ends(self, scene: Scene) -> None:
        wear_weapons(scene)
        for fighter in scene.fight.lineup:
            concentration.break_off(scene, fighter)
            scene.change(fighter, defences=0, used=(), failed_loads=(), last_failed_load=None)
            scene.change(fighter, from_afar=False, sprinting=False, struck_by=(), outran=())
            dying.remind(scene, fighter)
            lift(scene, fighter, lambda held: held.name in (schips.LUCKY, hampering.UNFAZED))

    def acts(self, scene: Scene, fighter: Fighter, verb: str) -> None:
        if fighter.casting and verb != "cast":
            concentration.break_off(scene, fighter)

    def harmed(self, scene: Scene, fighter: Fighter, before: Fighter, points: int) -> None:
        if wounds := original.wounds_from(self.rules, fighter, points):
            scene.change(fighter, wounds=fighter.wounds + wounds)
            figure = msg("log.named", name=label("wounds"), value=fighter.wounds + wounds)
            scene.tell("dsa.wounded", fighter, figure=figure, public=fighter.known)
        if fighter.status != "active":
            return
        if not self.can_act(fighter):
            if self.can_act(before):
                scene.tell("dsa.collapses", fighter, tone="fall", public=True)
            self.changed(scene, fighter)
        elif fighter.casting and points:
            concentration.keep_composure(scene, scene[fighter.id], points)

    def overflows(self, scene: Scene, fighter: Fighter, points: int) -> None:
        dying.sink(scene, fighter, points)

    def pays_off(self, scene: Scene, fighter: Fighter, points: int) -> int:
        return dying.pay_off(scene, fighter, points)

    def changed(self, scene: Scene, fighter: Fighter) -> None:
        if fighter.casting and not self.can_act(fighter):
            concentration.break_off(scene, fighter)
        dying.take_stock(scene, scene[fighter.id])

    def rested(self, scene: Scene, fighter: Fighter) -> None:
        scene.change(fighter, wounds=0)

    def repertoire(self) -> DsaRepertoire:
        return DsaRepertoire(self, self.actions)
