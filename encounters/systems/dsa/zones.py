"""Zones A to D: where the attacker stands, seen from the defender's facing."""

from functools import lru_cache

from encounters.core.map.board import Board, Cell
from encounters.core.model.events import Term
from encounters.core.model.state import Combatant
from encounters.core.params import Pick
from encounters.core.questions import Option
from encounters.core.wording import msg
from encounters.systems.dsa.rules import Rules

ZONES = ("A", "B", "C", "D")

ZONE = Pick("zone", lambda _: [Option(zone, zone, zone.lower()) for zone in ZONES])


def zone_of(
    rules: Rules,
    board: Board | None,
    defender: Combatant,
    attacker: Combatant,
    *,
    mid_turn: bool = False,
) -> str:
    """A blow in the middle of the defender's turn meets the facing that the turn began with."""
    if not (board and defender.position and defender.facing and attacker.position):
        return "A"
    facing = (mid_turn and defender.turned_from) or defender.facing
    return zone_at(rules, board, defender.position, facing, attacker.position)


@lru_cache(maxsize=32_768)
def zone_at(rules: Rules, board: Board, defender: Cell, facing: str, attacker: Cell) -> str:
    angle = board.angle(defender, facing, attacker)
    limits = rules.zones.hex_angles if board.shape == "hex" else rules.zones.square_angles
    # A field on a boundary counts for the zone that is better for the defender.
    return ZONES[sum([angle > limit for limit in limits])]


def zone_damage(rules: Rules, zone: str) -> tuple[Term, ...]:
    if zone not in ("C", "D"):
        return ()
    points = rules.zones.c_damage if zone == "C" else rules.zones.d_damage
    return ((msg("dsa.zone", zone=zone), points),)
