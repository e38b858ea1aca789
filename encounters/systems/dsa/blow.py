"""One exchange: the attack roll, the defence, the damage, and the tank's counterattack."""

from collections.abc import Callable, Hashable, Mapping
from enum import IntEnum

from msgspec import Struct

from encounters.core.dice import W20, Faces, parse_dice
from encounters.core.health import harm
from encounters.core.mechanics.conditions import modifiers
from encounters.core.mechanics.missing_numbers import complete_gear
from encounters.core.model.events import Term
from encounters.core.questions import Judge, Roll, Total, total
from encounters.core.wording import label, msg
from encounters.systems.dsa import values
from encounters.systems.dsa.checks import check, passes, with_means
from encounters.systems.dsa.defence import Defence, defend
from encounters.systems.dsa.quality import wear
from encounters.systems.dsa.sheet import LEP, Fighter, Scene
from encounters.systems.dsa.zones import distance, zone_damage, zone_of


class Blow(Struct, frozen=True):
    zone: str
    to_hit: tuple[Term, ...] = ()
    damage: tuple[Term, ...] = ()
    # "attack", "passing" for a Passierschlag, or "counter".
    kind: str = "attack"
    defendable: bool = True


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

    def spoken(self) -> Mapping[str, Outcome]:
        plain = {"success": Outcome.HIT, "failure": Outcome.MISS}
        return plain | {"critical": Outcome.CRITICAL} if self.extremes else plain


def strike(scene: Scene, attacker: Fighter, target: Fighter, blow: Blow) -> None:
    rules = scene.rules
    weapon = complete_gear(
        scene, attacker, "weapon", values.in_hand(attacker), "at", "at_mod", "fk"
    )
    if weapon.name not in attacker.used:
        scene.change(attacker, used=(*attacker.used, weapon.name))
    terms = values.attack(rules, attacker, weapon) + blow.to_hit
    name = weapon.name if blow.kind == "attack" else with_means(blow.kind, weapon.name)
    needed = total(terms)
    judge = AttackRoll(needed, blow.kind != "passing")
    outcome = scene.roll(Roll("roll", attacker, name, W20, judge, terms, needed))
    confirmed = outcome in (Outcome.CRITICAL, Outcome.FUMBLE) and scene.roll(
        check("confirm", attacker, label("confirm"), ((terms[0][0], needed),))
    )
    if outcome < Outcome.HIT:
        scene.tell(f"dsa.{blow.kind}_misses", attacker, target, tone="miss", public=True)
        if outcome is Outcome.FUMBLE and not confirmed:
            _fumble(scene, attacker, final=blow.kind != "counter")
        return

    way, defence = "none", Defence()
    if blow.defendable and blow.zone != "D":
        # Halved once, even when a critical comes from zone C.
        divisor = max(
            rules.zones.c_divisor if blow.zone == "C" else 1,
            rules.original.critical_divisor if outcome is Outcome.CRITICAL else 1,
        )
        way, defence = defend(scene, target, attacker, weapon, divisor)
    _go_on(scene, blow, _land, attacker.id, target.id, blow, way, defence, confirmed)


def _go_on(scene: Scene, blow: Blow, rule: Callable[..., None], *args: Hashable) -> None:
    """A Passierschlag and a counter are settled at once: they may fall in the middle of a move."""
    if blow.kind == "attack":
        scene.then(rule, *args)
    else:
        rule(scene, *args)


def _land(
    scene: Scene, striker: int, struck: int, blow: Blow, way: str, defence: Defence, critical: bool
) -> None:
    """What comes of a hit once the defence has been rolled."""
    attacker, target = scene[striker], scene[struck]
    if defence.holds:
        held = way if blow.kind == "attack" else f"{blow.kind}_{way}"
        scene.tell(f"dsa.{held}_holds", attacker, target, tone="miss", public=True)
    else:
        _wound(scene, attacker, target, blow, critical=critical)
    if way == "shield" and (defence.holds or scene.rules.quality.shield_wears == "every_attempt"):
        shield = values.shield_of(scene[struck])
        assert shield is not None
        wear(scene, target, "shield", shield, final=blow.kind != "passing")
    if defence.doubles and blow.kind != "counter":
        _go_on(scene, blow, counter, struck, striker)


def _wound(scene: Scene, attacker: Fighter, target: Fighter, blow: Blow, *, critical: bool) -> None:
    rules = scene.rules
    weapon = complete_gear(scene, attacker, "weapon", values.in_hand(attacker), "tp")
    flank = zone_damage(rules, blow.zone)
    early, late = (flank, ()) if rules.zones.before_armour else ((), flank)
    # Odds are about the tank, to whom the damage of its own counterattack is all the same.
    tp = (
        *thrown(scene, attacker, weapon.tp, final=blow.kind == "counter"),
        (label("qs"), weapon.qs or 0),
        *early,
        *blow.damage,
        *modifiers(attacker, "tp"),
    )
    if critical:
        tp = (*tp, (label("critical"), total(tp) * (rules.original.critical_factor - 1)))
    scene.reckon(label("tp"), tp, of=attacker)
    sentence = "dsa.critical" if critical else f"dsa.{blow.kind}_hits"
    hurt(scene, sentence, attacker, target, total(tp), late, final=blow.kind != "passing")


def thrown(scene: Scene, who: Fighter, notation: str, *, final: bool = False) -> tuple[Term, ...]:
    """Roll damage such as 1W6+2."""
    dice = parse_dice(notation)
    if not dice.number:
        return ((label("tp"), dice.bonus),)
    shown = scene.roll(Roll("damage", who, label("damage"), dice, Total(), final=final))
    return ("", shown), ("", dice.bonus)


def hurt(
    scene: Scene,
    sentence: str,
    attacker: Fighter,
    target: Fighter,
    tp: int,
    past_armour: tuple[Term, ...] = (),
    *,
    final: bool = True,
) -> None:
    """Take the armour off the TP, and the rest off the target's LeP."""
    for piece in values.worn(target.sheet):
        complete_gear(scene, target, "armour", piece, "rs")
    target = scene[target.id]
    rs = values.rs(target)
    # What counts after the armour is not eaten by RS that the TP left over.
    stopped = max(0, min(tp, rs)) if total(past_armour) else rs
    terms = ((label("tp"), tp), (label("rs"), -stopped), *past_armour)
    scene.reckon(label("damage"), terms)
    points = total(terms)
    if points > 0:
        harm(scene, sentence, attacker, target, LEP, points)
    else:
        scene.tell(
            "dsa.absorbed",
            attacker,
            target,
            tone="glance",
            why=msg("dsa.soaks", rs=rs),
            public=True,
        )
    if points > 0 or scene.rules.quality.armour_wears == "every_hit":
        for piece in values.worn(target.sheet):
            wear(scene, target, "armour", piece, final=final)


def _fumble(scene: Scene, attacker: Fighter, *, final: bool) -> None:
    terms = thrown(scene, attacker, scene.rules.original.fumble_damage, final=final)
    scene.reckon(label("damage"), terms, of=attacker)
    harm(scene, "dsa.fumbles", None, attacker, LEP, max(0, total(terms)))


def counter(scene: Scene, tank_id: int, foe_id: int) -> None:
    tank, foe, rules = scene[tank_id], scene[foe_id], scene.rules
    weapon, board = values.in_hand(tank), scene.fight.board
    fields = distance(board, tank, foe)
    # Without a map, whoever struck is taken to be in reach, and whoever shot is not.
    if fields is None:
        in_reach = not values.in_hand(foe).ranged
    else:
        in_reach = fields <= values.reach(rules, weapon)
    if scene.system.can_act(tank) and in_reach and not weapon.ranged:
        zone = zone_of(rules, board, foe, tank)
        defendable = rules.defending.counter_defendable
        strike(scene, tank, foe, Blow(zone, kind="counter", defendable=defendable))
