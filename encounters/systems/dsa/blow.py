"""One exchange: the attack roll, the defence, the damage, and the tank's counterattack."""

from collections.abc import Callable, Hashable, Mapping
from enum import IntEnum
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.dice import W20, Faces, parse_pool
from encounters.core.health import harm
from encounters.core.mechanics.conditions import modifiers
from encounters.core.mechanics.missing_numbers import complete_gear
from encounters.core.model.events import Term
from encounters.core.questions import Judge, Roll, Total, total
from encounters.core.wording import Msg, Text, label, msg
from encounters.systems.dsa import values
from encounters.systems.dsa.checks import check, passes, with_means
from encounters.systems.dsa.defence import UNDEFENDED, Defence, defend
from encounters.systems.dsa.quality import wear
from encounters.systems.dsa.sheet import LEP, Fighter, Scene, Weapon
from encounters.systems.dsa.stance import Stance, stance
from encounters.systems.dsa.values import Terms
from encounters.systems.dsa.zones import beyond_reach, distance, zone_damage, zone_of

_KINDS = {"passing": "passing", "counter": "counterattack"}
_DAMAGE, _SUM = label("damage"), Total()


class Blow(Struct, frozen=True, cache_hash=True):
    to_hit: tuple[Term, ...] = ()
    damage: tuple[Term, ...] = ()
    # "attack", "passing" for a Passierschlag, or "counter".
    kind: str = "attack"
    defendable: bool = True
    # The weapon, if it is not the one in hand.
    weapon: str = ""
    # Added to the defence against it.
    feint: tuple[Term, ...] = ()
    # The manoeuvres that it is struck with, for the log.
    manner: tuple[Text, ...] = ()
    # Whether a miss gives the target a Passierschlag.
    risky: bool = False
    # What follows a hit, called with the scene and the handles of attacker and target.
    riders: tuple[Callable[[Scene, int, int], None], ...] = ()


class Outcome(IntEnum):
    FUMBLE = -1
    MISS = 0
    HIT = 1
    CRITICAL = 2


# A plain name is read in a tenth of the time that a member takes.
_FUMBLE, _MISS, _HIT, _CRITICAL = Outcome


class AttackRoll(Judge[Outcome], frozen=True):
    needed: int
    # A Passierschlag knows neither criticals nor fumbles.
    extremes: bool

    def verdict(self, faces: Faces) -> Outcome:
        if self.extremes and faces[0] in (1, 20):
            return _CRITICAL if faces[0] == 1 else _FUMBLE
        return _HIT if passes(faces[0], self.needed) else _MISS

    def succeeds(self, verdict: Outcome) -> bool:
        return verdict >= Outcome.HIT

    def botched(self, faces: Faces) -> bool:
        return self.verdict(faces) is Outcome.FUMBLE

    def spoken(self) -> Mapping[str, Outcome]:
        plain = {"success": Outcome.HIT, "failure": Outcome.MISS}
        return plain | {"critical": Outcome.CRITICAL} if self.extremes else plain


class _Stroke(Struct, frozen=True, eq=False):
    """A blow as one fighter makes it, as far as that is settled before any die."""

    blow: Blow
    zone: str
    weapon: Weapon
    roll: Roll[Outcome]
    # What the damage dice gain before the armour, and after it.
    early: Terms
    late: Terms


@lru_cache(maxsize=8192)
def _stroke(now: Stance, blow: Blow, zone: str) -> _Stroke:
    rules, form, weapon = now.rules, now.form, values.in_hand(now.form, blow.weapon)
    terms = values.attack(rules, form, weapon) + blow.to_hit
    terms = values.unseeing(rules, form, terms, halves=not weapon.ranged)
    name = weapon.name if blow.kind == "attack" else with_means(_KINDS[blow.kind], weapon.name)
    if blow.manner:
        name = msg("log.with", what=blow.manner, means=weapon.name)
    judge = AttackRoll(total(terms), blow.kind != "passing")
    flank = zone_damage(rules, zone)
    early, late = (flank, ()) if rules.zones.before_armour else ((), flank)
    early = ((label("qs"), weapon.qs or 0), *early, *blow.damage, *modifiers(form, "tp"))
    roll = Roll("roll", None, name, W20, judge, terms, judge.needed)
    return _Stroke(blow, zone, weapon, roll, early, late)


def _completed(scene: Scene, attacker: Fighter, stroke: _Stroke, *keys: str) -> _Stroke:
    complete_gear(scene, attacker, "weapon", stroke.weapon, *keys)
    return _stroke(stance(scene.rules, scene[attacker.id]), stroke.blow, stroke.zone)


def strike(scene: Scene, attacker: Fighter, target: Fighter, blow: Blow, zone: str) -> None:
    rules = scene.rules
    stroke = _stroke(stance(rules, attacker), blow, zone)
    if stroke.weapon.missing:
        stroke = _completed(scene, attacker, stroke, "at", "at_mod", "fk")
    weapon, roll = stroke.weapon, replace(stroke.roll, who=attacker, target=target)
    if weapon.name not in attacker.used:
        scene.book(replace(scene[attacker.id], used=(*attacker.used, weapon.name)))
    outcome, confirmed = scene.roll(roll), False
    if outcome is _CRITICAL or outcome is _FUMBLE:
        again = ((roll.terms[0][0], total(roll.terms)),)
        confirmed = bool(scene.roll(check("confirm", attacker, label("confirm"), again)))
    if outcome is _MISS or outcome is _FUMBLE:
        scene.tell(
            f"dsa.{blow.kind}_misses", attacker, target, tone="miss", means=weapon.name, public=True
        )
        if outcome is _FUMBLE and not confirmed:
            _fumble(scene, attacker, final=blow.kind != "counter" and not blow.risky)
        if blow.risky:
            _go_on(scene, blow, _opening, target.id, attacker.id)
        return

    way, defence = UNDEFENDED
    if blow.defendable and zone != "D":
        # Halved once, even when a critical comes from zone C.
        divisor = rules.zones.c_divisor if zone == "C" else 1
        if outcome is _CRITICAL:
            divisor = max(divisor, rules.original.critical_divisor)
        way, defence = defend(scene, target, attacker, weapon, divisor, blow.feint)
    if scene.looks_ahead:
        # Only the odds gain by a pause here, as they merge the defences that end alike.
        _go_on(scene, blow, _land, attacker.id, target.id, stroke, way, defence, confirmed)
    else:
        _land(scene, attacker.id, target.id, stroke, way, defence, confirmed)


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
    stroke: _Stroke,
    way: str,
    defence: Defence,
    critical: bool,
) -> None:
    """What comes of a hit once the defence has been rolled."""
    attacker, target, blow, weapon = scene[striker], scene[struck], stroke.blow, stroke.weapon
    if defence.holds:
        held = way if blow.kind == "attack" else f"{blow.kind}_{way}"
        scene.tell(
            f"dsa.{held}_holds", attacker, target, tone="miss", means=weapon.name, public=True
        )
    else:
        _wound(scene, attacker, target, stroke, critical=critical)
        for rider in blow.riders:
            rider(scene, striker, struck)
    if way == "shield" and (defence.holds or scene.rules.quality.shield_wears == "every_attempt"):
        shield = values.shield_of(scene[struck])
        assert shield is not None
        wear(scene, target, "shield", shield, final=blow.kind != "passing")
    if defence.extreme and not defence.holds:
        _fumble(scene, scene[struck], final=False)
    elif defence.extreme and blow.kind == "attack" and not weapon.ranged:
        _go_on(scene, blow, _opening, struck, striker)
    if defence.doubles and blow.kind != "counter":
        _go_on(scene, blow, counter, struck, striker, weapon.ranged)


def _wound(
    scene: Scene, attacker: Fighter, target: Fighter, stroke: _Stroke, *, critical: bool
) -> None:
    if stroke.weapon.missing:
        stroke = _completed(scene, attacker, stroke, "tp")
    kind, weapon = stroke.blow.kind, stroke.weapon
    # Odds are about the tank, to whom the damage of its own counterattack is all the same.
    tp = thrown(scene, attacker, weapon.tp, stroke.early, final=kind == "counter", target=target)
    if critical:
        tp = (*tp, (label("critical"), total(tp) * (scene.rules.original.critical_factor - 1)))
    if scene.keeps_workings:
        scene.reckon(label("tp"), tp, of=attacker)
    sentence = "dsa.critical" if critical else f"dsa.{kind}_hits"
    final = kind != "passing"
    hurt(scene, sentence, attacker, target, total(tp), stroke.late, final=final, means=weapon.name)


def thrown(
    scene: Scene,
    who: Fighter,
    notation: str,
    added: Terms = (),
    *,
    final: bool = False,
    target: Fighter | None = None,
) -> Terms:
    """Roll damage such as 1W6+2."""
    *others, dice = parse_pool(notation)
    if not dice.number:
        return (label("tp"), dice.bonus), *added
    earlier: Terms = ()
    for each in others:
        earlier += (("", scene.roll(Roll("damage", who, _DAMAGE, each, _SUM, target=target))),)
    added = (*earlier, ("", dice.bonus), *added)
    roll = Roll("damage", who, _DAMAGE, dice, _SUM, added, target=target, final=final, adds_up=True)
    return ("", scene.roll(roll)), *added


def hurt(
    scene: Scene,
    sentence: str,
    attacker: Fighter,
    target: Fighter,
    tp: int,
    past_armour: tuple[Term, ...] = (),
    *,
    final: bool = True,
    pierces: bool = False,
    means: str = "",
) -> None:
    """Take the armour off the TP, and the rest off the target's LeP."""
    target = scene[target.id]
    now = stance(scene.rules, target)
    if now.has_gaps and not pierces:
        for piece in now.armour:
            complete_gear(scene, target, "armour", piece, "rs")
        target = scene[target.id]
        now = stance(scene.rules, target)
    rs, late = 0 if pierces else now.rs, total(past_armour)
    # What counts after the armour is not eaten by RS that the TP left over.
    stopped = min(tp, rs) if late else rs
    if scene.keeps_workings:
        terms = ((label("tp"), tp), (label("rs"), -stopped), *past_armour)
        scene.reckon(label("damage"), terms, floor=0)
    points = tp - stopped + late
    if points > 0:
        harm(scene, sentence, attacker, target, LEP, points, means=means)
    else:
        scene.tell(
            "dsa.absorbed",
            attacker,
            target,
            tone="glance",
            why=msg("dsa.soaks", rs=rs),
            means=means,
            public=True,
        )
    if not pierces and (points > 0 or scene.rules.quality.armour_wears == "every_hit"):
        for piece in now.armour:
            wear(scene, target, "armour", piece, final=final)


def _fumble(scene: Scene, attacker: Fighter, *, final: bool) -> None:
    terms = thrown(scene, attacker, scene.rules.original.fumble_damage, final=final)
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
    """A Passierschlag. It takes no action."""
    rules = scene.rules
    zone = zone or zone_of(rules, scene.fight.board, target, attacker, mid_turn=True)
    to_hit = (label("passing"), rules.moving.passing_at), (label("mod"), -mod)
    weapon = values.at_close_quarters(attacker).name
    blow = Blow(to_hit, kind="passing", defendable=not undefended, weapon=weapon)
    strike(scene, attacker, target, blow, zone)


def out_of_reach(scene: Scene, attacker: Fighter, target: Fighter) -> Msg | None:
    reach = stance(scene.rules, attacker).soi
    return beyond_reach(scene.fight.board, attacker, target, reach)


def _opening(scene: Scene, striker: int, struck: int) -> None:
    attacker, target = scene[striker], scene[struck]
    if (
        scene.system.can_act(attacker)
        and target.status == "active"
        and not out_of_reach(scene, attacker, target)
    ):
        pass_by(scene, attacker, target)


def counter(scene: Scene, tank_id: int, foe_id: int, was_shot: bool) -> None:
    tank, foe, rules, board = scene[tank_id], scene[foe_id], scene.rules, scene.fight.board
    # Without a map, whoever struck is taken to be in reach, and whoever shot is not.
    too_far = was_shot if distance(board, tank, foe) is None else out_of_reach(scene, tank, foe)
    if not scene.system.can_act(tank):
        scene.tell("dsa.no_counter_out", tank, public=True)
    elif too_far:
        scene.tell("dsa.no_counter_reach", tank, public=True)
    else:
        zone = zone_of(rules, board, foe, tank, mid_turn=True)
        weapon, defendable = values.at_close_quarters(tank).name, rules.defending.counter_defendable
        strike(scene, tank, foe, Blow(kind="counter", defendable=defendable, weapon=weapon), zone)
