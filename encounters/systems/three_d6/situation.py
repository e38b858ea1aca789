"""What makes an attack harder, in the order of 8.5.2: the modifier, its talent, the GM's word."""

from msgspec import Struct

from encounters.core.map.board import Board
from encounters.core.mechanics.conditions import modified, modifiers
from encounters.core.mechanics.sight import cover_of
from encounters.core.model.events import Term
from encounters.core.params import Flag, Number, Pick
from encounters.core.questions import Option
from encounters.core.spelling import find
from encounters.core.targets import EXTRA, MOD
from encounters.core.wording import label, msg
from encounters.systems.three_d6.rules import Rules
from encounters.systems.three_d6.sheet import Context, Fighter, Scene

TABLES = {"cover": "c", "range": "r", "sight": "s", "moving": "v"}
_BANDS = ("near", "medium", "far", "extreme")


class Situation(Struct, frozen=True):
    """What the GM announces with an attack. A table's entry is a step's name or an SG."""

    # Left open, these two follow from the map.
    cover: str | int | None = None
    range: str | int | None = None
    sight: str | int = 0
    moving: str | int | None = None
    aimed: bool = False
    lethal: bool = False
    nonlethal: bool = False
    bonus: int = 0
    extra: int = 0
    pierce: int = 0
    mod: int = 0

    def kills(self, by_default: bool) -> bool:
        return not self.nonlethal and (self.lethal or by_default)


def penalty(rules: Rules, attacker: Fighter, modifier: str, sg: int, shown: str = "") -> list[Term]:
    """A modifier, and the talents that lower it, never below 0."""
    if not sg:
        return []
    terms = [(label(shown or modifier), sg)]
    for talent in attacker.sheet.talents:
        lowers = rules.talents.get(find(talent.name, rules.talents) or "")
        if lowers and find(lowers, [modifier, shown or modifier]) and sg > 0:
            terms.append((talent.name, -min(sg, talent.level)))
            sg -= talent.level
    return terms


def check_ad_hoc(scene: Scene, situation: Situation) -> None:
    if abs(situation.mod) > scene.rules.ad_hoc_limit:
        scene.forbid(msg("3w6.ad_hoc", limit=scene.rules.ad_hoc_limit))


def penalties(rules: Rules, attacker: Fighter, situation: Situation) -> list[Term]:
    terms = []
    for table in TABLES:
        if (step := getattr(situation, table)) not in (None, "none"):
            sg = step if isinstance(step, int) else getattr(rules, table)[step]
            terms += penalty(rules, attacker, table, sg)
    if situation.aimed:
        terms += penalty(rules, attacker, "aimed", rules.aimed)
    if attacker.conditions:
        for name, sg in modified(attacker, "own_sg").items():
            terms += penalty(rules, attacker, name, sg)
    if situation.mod:
        terms.append((label("mod"), situation.mod))
    return terms


def board_that_counts(scene: Scene) -> Board | None:
    return None if scene.rules.map_is_picture else scene.fight.board


def from_the_map(
    scene: Scene, shooter: Fighter, target: Fighter, ranges: tuple[int, ...], *, cover: bool
) -> tuple[Term, ...]:
    """For a shot: the range if there are `ranges`, and the cover."""
    rules, fields = scene.rules, scene.fight.distance(shooter, target)
    if fields is None or rules.map_is_picture:
        return ()
    covered = rules.cover.get(cover_of(scene.fight, shooter, target), 0) if cover else 0
    band = min(sum(fields > end for end in ranges), len(_BANDS) - 1)
    far = rules.range[_BANDS[band]] if ranges else 0
    return *penalty(rules, shooter, "cover", covered), *penalty(rules, shooter, "range", far)


def exposure(target: Fighter, *, melee: bool) -> tuple[Term, ...]:
    """What the target's own conditions do to attacks on it."""
    return modifiers(target, "exposed") + (modifiers(target, "exposed_melee") if melee else ())


def _step(table: str) -> Pick:
    def options(context: Context) -> list[Option]:
        none = ["none"] if table == "cover" and is_on_map(context) else []
        return [
            Option(name, label(name)) for name in (*getattr(context.system.rules, table), *none)
        ]

    def is_on_map(context: Context) -> bool:
        return bool(context.fight.board) and not context.system.rules.map_is_picture

    def usual(context: Context) -> str:
        if is_on_map(context):
            return ""
        return next(
            (name for name, sg in getattr(context.system.rules, table).items() if not sg), ""
        )

    return Pick(table, options, numeric=True, key=TABLES[table], usual=usual)


PARAMS = (
    *map(_step, TABLES),
    Flag("aimed", key="g"),
    Flag("nonlethal", key="n"),
    Flag("lethal", key="l"),
    Number("bonus", most=99, key="b"),
    EXTRA,
    Number("pierce", least=-99, most=99, key="p"),
    MOD,
)
