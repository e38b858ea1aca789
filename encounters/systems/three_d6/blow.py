"""One blow, by weapon or spell: value against SG, RD against RS, Treffer, PR and TV.

The numbers in the comments are the sections of the rule text.
"""

from bisect import bisect
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.dice import W6, Dice, Faces
from encounters.core.effects import afflict, is_spared, read_effect
from encounters.core.ground import push
from encounters.core.health import amount, harm
from encounters.core.mechanics.conditions import modifiers
from encounters.core.mechanics.counters import pay
from encounters.core.mechanics.resistances import (
    after_armour,
    before_armour,
    tell_how_it_took,
    why_unharmed,
)
from encounters.core.model.events import Manner, Term
from encounters.core.model.vocabulary import Kinds
from encounters.core.questions import Judge, Roll, total
from encounters.core.spells import mend
from encounters.core.sustaining import Kept, kept_by, summon, unnamed_effect
from encounters.core.traits.moments import after_blow
from encounters.core.wording import Text, label, msg
from encounters.systems.three_d6.defence import (
    Reach,
    as_it_lasts,
    defence,
    use_up,
)
from encounters.systems.three_d6.rules import Rules
from encounters.systems.three_d6.sheet import LP, ZAEH, Fighter, Scene, Spell
from encounters.systems.three_d6.situation import exposure, from_the_map

THREE_W6 = Dice(3, 6)


class Blow(Struct, frozen=True):
    """An attack as the attacker makes it, before any target is considered."""

    name: Text
    reach: Reach
    value: tuple[Term, ...]
    penalties: tuple[Term, ...]
    rd: tuple[Term, ...]
    damage: tuple[Term, ...]
    lethal: bool
    melee: bool = False
    # On a map: how far it reaches in melee, where its ranges end, and whether cover counts.
    fields: int = 1
    ranges: tuple[int, ...] = ()
    finds_cover: bool = False
    push: int = 0
    # The weapon, for the headline. A spell has a headline of its own.
    means: str = ""
    manner: Manner | None = None
    # Further penalties if the target turns out to be sprinting.
    at_runner: tuple[Term, ...] = ()
    ignores_defence: bool = False
    harms: bool = True
    effect: str = ""
    rounds: int = 0
    kinds: Kinds = ()
    # The spell, and what its effects are known by if it has an upkeep.
    spell: Spell | None = None
    kept: Kept | None = None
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


def attack_roll(scene: Scene, attacker: Fighter, target: Fighter, blow: Blow) -> Roll[Outcome]:
    # 8.1.1, 8.5.2: the SG is the target's defence, and all that makes the attack harder.
    rules, sg = scene.rules, blow.penalties
    if target.position and (blow.ranges or blow.finds_cover):
        sg += from_the_map(scene, attacker, target, blow.ranges, cover=blow.finds_cover)
    if not blow.helps(attacker, target):
        guard = () if blow.ignores_defence else defence(rules, target, blow.reach)
        running = blow.at_runner if target.has("sprinting") else ()
        sg = guard + sg + exposure(target, melee=blow.melee) + running
    # 8.1.1: it hits with 3W6 up to the attack value less the SG.
    terms = (*blow.value, *[(name, -points) for name, points in sg])
    needed = total(terms)
    judge = AttackRoll(needed, rules.critical_up_to)
    return Roll("roll", attacker, blow.name, THREE_W6, judge, terms, needed, target)


def strike(scene: Scene, attacker: Fighter, target: Fighter, blow: Blow) -> None:
    if blow.ammo:
        pay(scene, attacker, blow.ammo, 1)
    outcome = scene.roll(attack_roll(scene, attacker, target, blow))
    _land(scene, attacker, target, blow, outcome, {})


def strike_all(
    scene: Scene, attacker: Fighter, targets: Sequence[Fighter], blow: Blow, *, veiled: bool = False
) -> None:
    """One roll, and one die of damage or healing, for all the targets."""
    rolls = [attack_roll(scene, attacker, target, blow) for target in targets]
    if not rolls:
        # Rolled all the same, or players would know that nobody lurks there.
        idle = AttackRoll(total(blow.value), 0)
        scene.roll(Roll("roll", attacker, blow.name, THREE_W6, idle, veiled=True))
        scene.append_workings()
        return
    needs = [total(roll.terms) for roll in rolls]
    easiest = rolls[needs.index(max(needs))]
    judge = SharedRoll(tuple([AttackRoll(needed, scene.rules.critical_up_to) for needed in needs]))
    # The number needed is shown only if it gives nobody's secret away.
    against = next((target for target in targets if not target.known), easiest.against)
    shared = Roll("roll", attacker, blow.name, THREE_W6, judge, easiest.terms, max(needs), against)
    outcomes = scene.roll(replace(shared, veiled=veiled))
    scene.append_workings()
    thrown: Thrown = {}
    for target, roll, outcome in zip(targets, rolls, outcomes, strict=True):
        if roll.terms != easiest.terms:
            scene.reckon(label("needed"), roll.terms, of=target if attacker.known else None)
        _land(scene, attacker, scene[target.id], blow, outcome, thrown)


def _land(
    scene: Scene, attacker: Fighter, target: Fighter, blow: Blow, outcome: Outcome, thrown: Thrown
) -> None:
    helps = blow.helps(attacker, target)
    kind = helps or bool(blow.heal)
    if not helps:
        # 8.2.2: Blocken and Abhärten hold against one attack.
        target = use_up(scene, target, "any_attack", blow.reach)
    if outcome is Outcome.MISS:
        key = "3w6.fizzles" if helps else "3w6.miss"
        scene.tell(
            key,
            attacker,
            target,
            tone="miss",
            means=blow.means,
            manner=blow.manner,
            public=True,
            helps=kind,
        )
        return
    scene.hit(target)
    if blow.harms:
        _wound(scene, attacker, target, blow, thrown, critical=outcome is Outcome.CRITICAL)
    if blow.heal:
        if "heal" not in thrown:
            thrown["heal"] = amount(scene, attacker, label("healing"), blow.heal)
        mend(scene, attacker, target, thrown["heal"])
    effect = read_effect(scene.system, blow.effect) if blow.effect else None
    effect = effect or (unnamed_effect(blow.spell) if blow.spell else None)
    is_open = bool(effect and not effect.condition.secret)
    if blow.spell and blow.spell.summons:
        summon(scene, attacker, blow.spell.summons, blow.kept, blow.rounds)
    elif not (blow.harms or blow.heal or is_open or blow.push):
        scene.tell("3w6.works", attacker, target, tone="hit", public=True, helps=kind)
    if effect and not is_spared(scene, target, effect):
        effect = as_it_lasts(
            scene.rules, target, effect._replace(rounds=effect.rounds or blow.rounds)
        )
        tied = kept_by(attacker, blow.kept, effect) if blow.spell else effect.held_by(attacker)
        now = afflict(scene, target, tied)
        key = "3w6.spell_effect" if blow.spell else "3w6.effect"
        scene.tell(
            key,
            attacker,
            target,
            tone="hit",
            manner=blow.manner,
            public=is_open,
            helps=kind,
            effect=now,
        )
    if blow.push:
        if not (blow.harms or is_open):
            scene.tell("3w6.drives_back", attacker, target, tone="hit", public=True)
        push(scene, attacker, target, blow.push)
    if not blow.spell:
        wounded = scene[target.id].lp < target.lp or scene[target.id].zaeh < target.zaeh
        after_blow(scene, attacker, target, blow.means, melee=blow.melee, wounded=wounded)


def _wound(
    scene: Scene, attacker: Fighter, target: Fighter, blow: Blow, thrown: Thrown, *, critical: bool
) -> None:
    """In the order of 8.4.2, for weapons and spells alike."""
    rules = scene.rules
    how: dict[str, Any] = {"means": blow.means, "manner": blow.manner}

    # 8.3.2: RD against RS decides whether there is any damage.
    rd, rs = max(rules.rd_least, total(blow.rd)), armour_rs(target)
    if any(points for _, points in blow.rd[1:]):
        scene.reckon(label("rd"), blow.rd, of=attacker, floor=rules.rd_least)
    compared = msg("3w6.rd_rs", rd=rd, sign="<" if rd < rs else ">" if rd > rs else "=", rs=rs)
    if rd < rs:
        scene.absorbed(target, compared)
        scene.tell("3w6.bounces", attacker, target, tone="glance", **how, public=True)
        return
    scene.reckon(compared)

    # 8.3.1: 1W6 gives 1 to 3 Treffer. The SB and a critical add to them.
    if "hits" not in thrown:
        die = Roll(
            "damage", attacker, label("damage"), W6, HitsRoll(rules.hits_from), target=target
        )
        thrown["hits"] = scene.roll(die)
    extra = rules.critical_hits if critical else 0
    raw = ((label("hits"), thrown["hits"]), (label("critical"), extra), *blow.damage)
    scene.reckon(label("raw_damage"), raw, of=attacker)

    # 8.4.1: PR and TV come off that.
    less = reductions(rules, target)
    damage = ((label("raw_damage"), before_armour(scene, target, blow.kinds, total(raw))), *less)
    scene.reckon(label("damage"), damage, floor=0)
    if (points := after_armour(scene, target, blow.kinds, total(damage))) <= 0:
        stopped = why_unharmed(target, blow.kinds)
        scene.absorbed(target, stopped or msg("3w6.soaks", reduction=-total(less)))
        key = "log.no_effect" if stopped and total(damage) > 0 else "3w6.absorbed"
        scene.tell(key, attacker, target, tone="glance", **how, public=True)
        return

    # 8.3.2: what only just gets through costs ZÄH, and so does what is not lethal.
    if rd == rs:
        track, key = ZAEH, "3w6.barely" if rs else "3w6.bruises"
    elif blow.lethal:
        track, key = LP, "3w6.critical" if critical else "3w6.hit"
    else:
        track, key = ZAEH, "3w6.critical" if critical else "3w6.stuns"
    harm(scene, key, attacker, target, track, points, blow.kinds, **how)
    if target.conditions:
        tell_how_it_took(scene, target, points, total(raw) + total(less))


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
