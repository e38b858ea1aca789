"""One blow, by weapon or spell: value against SG, RD against RS, Treffer, PR and TV."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache

from msgspec import Struct

from encounters.core.dice import W6, Dice, Faces
from encounters.core.health import amount, harm
from encounters.core.mechanics.conditions import modifiers
from encounters.core.mechanics.counters import pay
from encounters.core.model.events import Term
from encounters.core.questions import Judge, Roll, total
from encounters.core.spells import mend
from encounters.core.wording import Msg, Text, label, msg
from encounters.systems.three_d6.defence import (
    Reach,
    defence,
    take_effect,
    use_up,
)
from encounters.systems.three_d6.rules import Rules
from encounters.systems.three_d6.sheet import LP, ZAEH, Fighter, Scene
from encounters.systems.three_d6.situation import exposure

THREE_W6 = Dice(3, 6)


class Blow(Struct, frozen=True, cache_hash=True):
    """An attack as the attacker makes it, before any target is considered."""

    name: Text
    reach: Reach
    value: tuple[Term, ...]
    penalties: tuple[Term, ...]
    rd: tuple[Term, ...]
    damage: tuple[Term, ...]
    lethal: bool
    melee: bool = False
    # The weapon, for the headline. A spell has a headline of its own.
    means: str = ""
    # Further penalties if the target turns out to be sprinting.
    at_runner: tuple[Term, ...] = ()
    ignores_defence: bool = False
    harms: bool = True
    effect: str = ""
    rounds: int = 0
    heal: str = ""
    # Whether a friend lets it happen.
    welcome: bool = False
    # The counter that each attack takes one from.
    ammo: str = ""

    def helps(self, attacker: Fighter, target: Fighter) -> bool:
        return self.welcome and not attacker.opposes(target)


class Outcome(IntEnum):
    MISS = 0
    HIT = 1
    CRITICAL = 2


class AttackRoll(Judge[Outcome], frozen=True):
    needed: int
    critical_up_to: int

    def verdict(self, faces: Faces) -> Outcome:
        shown = sum(faces)
        if shown > self.needed:
            return Outcome.MISS
        return Outcome.CRITICAL if shown <= self.critical_up_to else Outcome.HIT

    def remark(self, verdict: Outcome) -> Text:
        return label("critical") if verdict is Outcome.CRITICAL else ""

    def spoken(self) -> Mapping[str, Outcome]:
        return {"success": Outcome.HIT, "failure": Outcome.MISS, "critical": Outcome.CRITICAL}


class HitsRoll(Judge[int], frozen=True):
    hits_from: tuple[int, ...]

    def verdict(self, faces: Faces) -> int:
        return bisect(sorted(self.hits_from), faces[0])


class SharedRoll(Judge[tuple[Outcome, ...]], frozen=True):
    """One roll that each target meets with its own SG."""

    each: tuple[AttackRoll, ...]

    def verdict(self, faces: Faces) -> tuple[Outcome, ...]:
        return tuple([judge.verdict(faces) for judge in self.each])

    def succeeds(self, verdict: tuple[Outcome, ...]) -> bool:
        return any(verdict)

    def remark(self, verdict: tuple[Outcome, ...]) -> Text:
        return self.each[0].remark(max(verdict))

    def spoken(self) -> Mapping[str, tuple[Outcome, ...]]:
        return {word: (said,) * len(self.each) for word, said in self.each[0].spoken().items()}


# The dice that the targets of one roll share, once they have been thrown.
Thrown = dict[str, int]


class Contest(Struct, frozen=True):
    """A blow against one target, as far as that is settled before any die."""

    terms: tuple[Term, ...]
    judge: AttackRoll
    rd: int
    rs: int
    reductions: tuple[Term, ...]
    # What the Treffer gain and lose in all.
    net: int


@lru_cache(maxsize=4096)
def _contest(rules: Rules, blow: Blow, target: Fighter, willing: bool) -> Contest:
    guard = () if blow.ignores_defence or willing else defence(rules, target, blow.reach)
    sg = guard + blow.penalties
    if not willing:
        sg += exposure(target, melee=blow.melee)
        sg += blow.at_runner if target.has("sprinting") else ()
    terms = (*blow.value, *[(name, -amount) for name, amount in sg])
    less = reductions(rules, target)
    return Contest(
        terms,
        AttackRoll(total(terms), rules.critical_up_to),
        max(rules.rd_least, total(blow.rd)),
        armour_rs(target),
        less,
        total(blow.damage) + total(less),
    )


def strike(scene: Scene, attacker: Fighter, target: Fighter, blow: Blow) -> None:
    if blow.ammo:
        pay(scene, attacker, blow.ammo, 1)
    outcome = scene.roll(attack_roll(scene.rules, attacker, target, blow))
    _land(scene, attacker, target, blow, outcome, {})


def strike_all(scene: Scene, attacker: Fighter, targets: Sequence[Fighter], blow: Blow) -> None:
    """One roll, and one die of damage or healing, for all the targets."""
    rolls = [attack_roll(scene.rules, attacker, target, blow) for target in targets]
    needs = [total(roll.terms) for roll in rolls]
    easiest = rolls[needs.index(max(needs))]
    judge = SharedRoll(tuple([AttackRoll(needed, scene.rules.critical_up_to) for needed in needs]))
    # The number needed is shown only if it gives nobody's secret away.
    against = next((target for target in targets if not target.known), easiest.against)
    outcomes = scene.roll(
        Roll("roll", attacker, blow.name, THREE_W6, judge, easiest.terms, max(needs), against)
    )
    scene.append_workings()
    thrown: Thrown = {}
    for target, roll, outcome in zip(targets, rolls, outcomes, strict=True):
        if roll.terms != easiest.terms:
            scene.reckon(label("needed"), roll.terms, of=target if attacker.known else None)
        _land(scene, attacker, scene[target.id], blow, outcome, thrown)


def _land(
    scene: Scene, attacker: Fighter, target: Fighter, blow: Blow, outcome: Outcome, thrown: Thrown
) -> None:
    helps = blow.welcome and blow.helps(attacker, target)
    if target.conditions and not helps:
        target = use_up(scene, target, "any_attack", blow.reach)
    if outcome is Outcome.MISS:
        scene.tell(
            "3w6.fizzles" if helps else "3w6.miss",
            attacker,
            target,
            tone="miss",
            means=blow.means,
            public=True,
        )
        return
    if blow.harms:
        wound(scene, attacker, target, blow, thrown, critical=outcome is Outcome.CRITICAL)
    if blow.heal:
        if "heal" not in thrown:
            thrown["heal"] = amount(scene, attacker, label("healing"), blow.heal)
        mend(scene, attacker, target, thrown["heal"])
    if blow.effect:
        now = take_effect(scene, target, blow.effect, blow.rounds)
        key = "3w6.effect" if blow.reach == "physical" else "3w6.spell_effect"
        scene.tell(key, attacker, target, tone="hit", public=True, effect=now)
    elif not (blow.harms or blow.heal):
        scene.tell("3w6.works", attacker, target, tone="hit", public=True)


def attack_roll(rules: Rules, attacker: Fighter, target: Fighter, blow: Blow) -> Roll[Outcome]:
    willing = blow.welcome and blow.helps(attacker, target)
    contest = _contest(rules, blow, target.form, willing)
    judge = contest.judge
    return Roll("roll", attacker, blow.name, THREE_W6, judge, contest.terms, judge.needed, target)


def wound(
    scene: Scene, attacker: Fighter, target: Fighter, blow: Blow, thrown: Thrown, *, critical: bool
) -> None:
    rules = scene.rules
    contest = _contest(rules, blow, target.form, False)
    rd, rs, less = contest.rd, contest.rs, contest.reductions
    if scene.keeps_workings and any(amount for _, amount in blow.rd[1:]):
        scene.reckon(label("rd"), blow.rd, of=attacker, floor=rules.rd_least)
    if rd < rs:
        scene.tell(
            "3w6.bounces",
            attacker,
            target,
            tone="glance",
            means=blow.means,
            why=_pierced(rd, rs),
            public=True,
        )
        return
    if scene.keeps_workings:
        scene.reckon(_pierced(rd, rs))

    if "hits" not in thrown:
        judge = HitsRoll(rules.hits_from)
        thrown["hits"] = scene.roll(
            Roll("damage", attacker, label("damage"), W6, judge, target=target)
        )
    hits = thrown["hits"]
    extra = rules.critical_hits if critical else 0
    points = hits + extra + contest.net
    if scene.keeps_workings:
        raw = ((label("hits"), hits), (label("critical"), extra), *blow.damage)
        scene.reckon(label("raw_damage"), raw, of=attacker)
        scene.reckon(label("damage"), ((label("raw_damage"), total(raw)), *less), floor=0)
    if points <= 0:
        why = msg("3w6.soaks", reduction=-total(less))
        scene.tell(
            "3w6.absorbed", attacker, target, tone="glance", means=blow.means, why=why, public=True
        )
    elif rd == rs:
        harm(
            scene,
            "3w6.barely" if rs else "3w6.bruises",
            attacker,
            target,
            ZAEH,
            points,
            means=blow.means,
        )
    else:
        key = "3w6.critical" if critical else "3w6.hit" if blow.lethal else "3w6.stuns"
        harm(scene, key, attacker, target, LP if blow.lethal else ZAEH, points, means=blow.means)


def _pierced(rd: int, rs: int) -> Msg:
    return msg("3w6.rd_rs", rd=rd, sign="<" if rd < rs else ">" if rd > rs else "=", rs=rs)


def armour_rs(fighter: Fighter) -> int:
    # Only one armour is worn, however many a sheet lists.
    worn = fighter.sheet.armour[0].rs if fighter.sheet.armour else 0
    return max(0, worn + total(modifiers(fighter, "rs")))


def pr(rules: Rules, fighter: Fighter) -> int:
    sheet = fighter.sheet
    return sum([sheet.kon >= kon for kon in rules.pr_from_kon]) if sheet.pr is None else sheet.pr


def tv(fighter: Fighter) -> tuple[int, int]:
    """From armour, and from magic."""
    magic = fighter.sheet.tv_magie + total(modifiers(fighter, "tv_magie"))
    return fighter.sheet.armour[0].tv if fighter.sheet.armour else 0, max(0, magic)


def reductions(rules: Rules, target: Fighter) -> tuple[Term, ...]:
    armour, magic = tv(target)
    return (label("pr"), -pr(rules, target)), (label("tv"), -armour), (label("tv_magie"), -magic)
