"""One exchange: the attack roll, the defence, the damage, and the tank's counterattack.

Comments name the heading of the house rules that a passage follows.
"""

from collections.abc import Callable, Hashable, Mapping
from enum import IntEnum

from msgspec import Struct

from encounters.core.dice import W20, Faces
from encounters.core.health import harm
from encounters.core.mechanics.conditions import modifiers
from encounters.core.mechanics.missing_numbers import complete_gear
from encounters.core.mechanics.sight import beyond_reach
from encounters.core.mechanics.turns import SURPRISED
from encounters.core.model.events import Manner, Term
from encounters.core.model.vocabulary import MELEE
from encounters.core.play.scene import Ruleset
from encounters.core.questions import Judge, Roll, total
from encounters.core.traits.moments import after_blow
from encounters.core.wording import Msg, Text, label, msg
from encounters.systems.dsa import sizes, values
from encounters.systems.dsa.checks import check, passes, with_means
from encounters.systems.dsa.damage import hurt, thrown
from encounters.systems.dsa.defence import UNDEFENDED, Defence, defend
from encounters.systems.dsa.quality import mark_used, wear
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import LEP, Fighter, Scene, Weapon
from encounters.systems.dsa.zones import zone_damage, zone_of

_KINDS = {"passing": "passing", "counter": "counterattack"}


class Blow(Struct, frozen=True):
    zone: str = "A"
    to_hit: tuple[Term, ...] = ()
    damage: tuple[Term, ...] = ()
    # "attack", "passing" for a Passierschlag, or "counter".
    kind: str = "attack"
    defendable: bool = True
    # The weapon, if it is not the one in hand.
    weapon: str = ""
    # Added to the defence against it.
    feint: tuple[Term, ...] = ()
    # The manoeuvres that it is struck with, and those of them that betray no trait.
    manoeuvres: tuple[Text, ...] = ()
    open_manoeuvres: tuple[Text, ...] = ()
    # Whether a miss gives the target a Passierschlag.
    risky: bool = False
    harms: bool = True
    # The weapon's dice, where several targets share them.
    dice: tuple[Term, ...] = ()
    # What follows a hit, called with the handles of attacker and target.
    riders: tuple[Callable[[Scene, int, int, Weapon], None], ...] = ()

    @property
    def manner(self) -> Manner | None:
        is_plain = self.zone != "D" and not self.open_manoeuvres
        return None if is_plain else Manner(self.open_manoeuvres, self.zone == "D")


class Outcome(IntEnum):
    FUMBLE = -1
    MISS = 0
    HIT = 1
    CRITICAL = 2


class AttackRoll(Judge[Outcome], frozen=True):
    needed: int
    # A Passierschlag knows neither criticals nor fumbles.
    extremes: bool

    def verdict(self, faces: Faces) -> Outcome:
        if self.extremes and faces[0] in (1, 20):
            return Outcome.CRITICAL if faces[0] == 1 else Outcome.FUMBLE
        return Outcome.HIT if passes(faces[0], self.needed) else Outcome.MISS

    def succeeds(self, verdict: Outcome) -> bool:
        return verdict >= Outcome.HIT

    def botched(self, faces: Faces) -> bool:
        return self.verdict(faces) is Outcome.FUMBLE

    def spoken(self) -> Mapping[str, Outcome]:
        plain = {"success": Outcome.HIT, "failure": Outcome.MISS}
        return plain | {"critical": Outcome.CRITICAL} if self.extremes else plain


def strike(scene: Scene, attacker: Fighter, target: Fighter, blow: Blow) -> None:
    """The attack roll, as in the original game, and the target's answer to it."""
    weapon, outcome, confirmed = roll_attack(scene, attacker, target, blow)
    if outcome >= Outcome.HIT:
        meet(scene, attacker.id, target.id, blow, weapon, outcome, confirmed)
        return
    missed = f"dsa.{blow.kind}_misses"
    scene.tell(
        missed, attacker, target, tone="miss", means=weapon.name, manner=blow.manner, public=True
    )
    if outcome is Outcome.FUMBLE and not confirmed:
        fumble(scene, attacker, final=blow.kind != "counter" and not blow.risky)
    if blow.risky:
        _go_on(scene, blow, _opening, target.id, attacker.id)


def roll_attack(
    scene: Scene, attacker: Fighter, target: Fighter | None, blow: Blow
) -> tuple[Weapon, Outcome, bool]:
    """And whether a second roll confirms a 1, or makes up for a 20."""
    weapon = values.in_hand(attacker, blow.weapon)
    weapon = complete_gear(scene, attacker, "weapon", weapon, "at", "at_mod", "fk")
    attacker = mark_used(scene, attacker, weapon)
    situation = blow.to_hit + sizes.to_hit(scene.rules, weapon, target) if target else blow.to_hit
    terms = values.attack(scene.rules, attacker, weapon, situation)
    needed = total(terms)
    judge = AttackRoll(needed, extremes=blow.kind != "passing")
    name = _roll_name(blow, weapon)
    outcome = scene.roll(Roll("roll", attacker, name, W20, judge, terms, needed, target=target))
    confirmed = outcome in (Outcome.CRITICAL, Outcome.FUMBLE) and bool(
        scene.roll(check("confirm", attacker, label("confirm"), ((terms[0][0], needed),)))
    )
    return weapon, outcome, confirmed


def meet(
    scene: Scene,
    striker: int,
    struck: int,
    blow: Blow,
    weapon: Weapon,
    outcome: Outcome,
    confirmed: bool,
) -> None:
    # Positionierung: no defence against zone D, and half against C.
    # A 1 halves it too, but only once.
    defence = UNDEFENDED
    if blow.defendable and blow.zone != "D":
        divisor = scene.rules.zones.c_divisor if blow.zone == "C" else 1
        if outcome is Outcome.CRITICAL:
            divisor = max(divisor, scene.rules.original.critical_divisor)
        defence = defend(scene, scene[struck], scene[striker], weapon, divisor, blow.feint)
    _go_on(scene, blow, _land, striker, struck, blow, weapon, defence, confirmed)


def _roll_name(blow: Blow, weapon: Weapon) -> Text:
    if blow.manoeuvres:
        return msg("log.with", what=blow.manoeuvres, means=weapon.name)
    return weapon.name if blow.kind == "attack" else with_means(_KINDS[blow.kind], weapon.name)


def _go_on(scene: Scene, blow: Blow, rule: Callable[..., None], *args: Hashable) -> None:
    """A Passierschlag and a counter are settled at once: they may fall in the middle of a move."""
    if blow.kind == "attack":
        scene.then(rule, *args)
    else:
        rule(scene, *args)


def _land(
    scene: Scene,
    striker: int,
    struck: int,
    blow: Blow,
    weapon: Weapon,
    defence: Defence,
    critical: bool,
) -> None:
    """What comes of a hit once the defence has been rolled."""
    attacker, target = scene[striker], scene[struck]
    if defence.holds:
        way = defence.way if blow.kind == "attack" else f"{blow.kind}_{defence.way}"
        scene.tell(
            f"dsa.{way}_holds",
            attacker,
            target,
            tone="miss",
            means=weapon.name,
            manner=blow.manner,
            public=True,
        )
    else:
        scene.hit(target)
        if blow.harms:
            _wound(scene, attacker, target, blow, weapon, critical=critical)
        for rider in blow.riders:
            rider(scene, striker, struck, weapon)

    # Waffenqualität: a shield may wear after a parry.
    wears = defence.holds or scene.rules.quality.shield_wears == "every_attempt"
    if defence.way == "shield" and wears and (shield := scene[struck].sheet.shield):
        wear(scene, target, "shield", shield, final=blow.kind != "passing")

    if not defence.holds:
        now = scene[struck]
        wounded = now.lep < target.lep or now.below_zero > target.below_zero
        after_blow(
            scene, attacker, target, weapon.name, melee=MELEE in weapon.kinds, wounded=wounded
        )

    # The original game's optional rule for a 20 or a 1 on the defence.
    if defence.extreme and not defence.holds:
        fumble(scene, scene[struck], final=False)
    elif defence.extreme and blow.kind == "attack" and not weapon.ranged:
        _go_on(scene, blow, _opening, struck, striker)

    # Tankmode: doubles give a counterattack, whether or not the parry held.
    if defence.doubles and blow.kind != "counter":
        _go_on(scene, blow, _counter, struck, striker, weapon.ranged)


def _wound(
    scene: Scene, attacker: Fighter, target: Fighter, blow: Blow, weapon: Weapon, *, critical: bool
) -> None:
    rules = scene.rules
    weapon = complete_gear(scene, attacker, "weapon", weapon, "tp")
    # Positionierung: zones C and D add damage points, which come after the armour.
    flank = zone_damage(rules, blow.zone)
    early, late = (flank, ()) if rules.zones.before_armour else ((), flank)
    # Waffenqualität: the damage is the dice and the QS.
    added = ((label("qs"), weapon.qs or 0), *early, *blow.damage, *modifiers(attacker, "tp"))
    # Odds are about the tank, to whom the damage of its own counterattack is all the same.
    is_idle = blow.kind == "counter" and not target.sheet.traits
    if blow.dice:
        tp = blow.dice + added
    else:
        tp = thrown(scene, attacker, weapon.tp, added, final=is_idle, target=target)
    if critical:
        tp = (*tp, (label("critical"), total(tp) * (rules.original.critical_factor - 1)))
    scene.reckon(label("tp"), tp, of=attacker)
    sentence = "dsa.critical" if critical else f"dsa.{blow.kind}_hits"
    final = blow.kind != "passing"
    kinds, means = weapon.kinds, weapon.name
    hurt(
        scene,
        sentence,
        attacker,
        target,
        total(tp),
        kinds,
        late,
        final=final,
        means=means,
        manner=blow.manner,
    )


def fumble(scene: Scene, attacker: Fighter, *, final: bool) -> None:
    terms = thrown(scene, attacker, scene.rules.original.fumble_damage, final=final, binding=True)
    scene.reckon(label("damage"), terms, of=attacker)
    harm(scene, "dsa.fumbles", None, attacker, LEP, max(0, total(terms)))


def pass_by(
    scene: Scene,
    attacker: Fighter,
    target: Fighter,
    zone: str = "",
    mod: int = 0,
    *,
    undefended: bool = False,
) -> None:
    """Bewegung: a Passierschlag. It takes no action."""
    rules = scene.rules
    blow = Blow(
        zone=zone or zone_of(rules, scene.fight.board, target, attacker, mid_turn=True),
        to_hit=((label("passing"), rules.moving.passing_at), (label("mod"), -mod)),
        kind="passing",
        defendable=not undefended,
        weapon=values.at_close_quarters(attacker).name,
    )
    strike(scene, attacker, target, blow)


def threatens(system: Ruleset[Fighter, Rules], fighter: Fighter) -> bool:
    """Sphere of Influence: everyone has one who can act and is not surprised."""
    return system.can_act(fighter) and not fighter.has(SURPRISED)


def out_of_reach(scene: Scene, attacker: Fighter, target: Fighter) -> Msg | None:
    return beyond_reach(scene.fight.board, attacker, target, values.soi(scene.rules, attacker))


def _opening(scene: Scene, striker: int, struck: int) -> None:
    """The Passierschlag that a risky miss or a perfect defence gives."""
    attacker, target = scene[striker], scene[struck]
    able = threatens(scene.system, attacker) and target.status == "active"
    if able and not out_of_reach(scene, attacker, target):
        pass_by(scene, attacker, target)


def _counter(scene: Scene, tank_id: int, foe_id: int, was_shot: bool) -> None:
    tank, foe, rules, board = scene[tank_id], scene[foe_id], scene.rules, scene.fight.board
    # Without a map, whoever struck is taken to be in reach, and whoever shot is not.
    too_far = (
        was_shot if scene.fight.distance(tank, foe) is None else out_of_reach(scene, tank, foe)
    )
    if not scene.system.can_act(tank):
        scene.tell("dsa.no_counter_out", tank, public=True)
    elif too_far:
        scene.tell("dsa.no_counter_reach", tank, public=True)
    else:
        blow = Blow(
            zone=zone_of(rules, board, foe, tank, mid_turn=True),
            kind="counter",
            defendable=rules.defending.counter_defendable,
            weapon=values.at_close_quarters(tank).name,
        )
        strike(scene, tank, foe, blow)
