"""Who gets a row of the grid when there are more combatants than rows."""

from collections.abc import Sequence

from tui.kit.text import window
from tui.views.lineup import Row

# One combatant, or several folded into a line.
Band = tuple[Row, ...]


def arranged(
    lineup: Sequence[Row], room: int, wanted: Sequence[int], top: int
) -> tuple[list[Band], int]:
    """The rows, and how far those that come and go have scrolled.

    `wanted` are never folded or left out, and nor are heroes while there is room. First those
    who have yet to arrive are left out, then the fallen fold into one line, then each group does,
    and only then does the rest scroll.
    """
    rows: list[Band] = [(who,) for who in lineup]
    if len(rows) <= room:
        return rows, 0
    heroes = [who.id for who in lineup if who.side == "heroes"]
    kept = set(
        list(dict.fromkeys((*wanted, *heroes)))[: max(room - 1, min(room, len(set(wanted))))]
    )
    rows = [row for row in rows if row[0].id in kept or not row[0].arrives]
    loose = [who for (who,) in rows if who.id not in kept]
    fallen = [who for who in loose if not who.standing]
    groups = dict.fromkeys(who.group for who in loose if who.group)
    bands = ([who for who in loose if who.group == group and who.standing] for group in groups)
    for band in (fallen, *bands):
        if len(band) > 1 and len(rows) > room:
            # Of a group, no more than it takes.
            band = band if band is fallen else band[-(len(rows) - room + 1) :]
            folded = {who.id for who in band}
            place = len(rows) if band is fallen else [row[0].id for row in rows].index(band[0].id)
            rows = [
                row
                for row in (*rows[:place], tuple(band), *rows[place:])
                if row[1:] or row[0].id not in folded
            ]
    # The cursor keeps its place among the others, so that moving it scrolls them.
    fixed = kept - set(wanted[:1]) | (set(wanted[1:]) | set(heroes)) & kept
    others = [row for row in rows if row[0].id not in fixed]
    cursor = next((n for n, row in enumerate(others) if row[0].id in wanted[:1]), None)
    if cursor is None:
        # Then those whose turns come next.
        order = [who.id for who in lineup]
        after = order[order.index(wanted[0]) :] if wanted else ()
        cursor = top = next((n for n, row in enumerate(others) if row[0].id in after), 0)
    top = window(len(others), cursor, room - len(fixed), top)
    shown = fixed | {row[0].id for row in others[top : top + room - len(fixed)]}
    return [row for row in rows if row[0].id in shown], top
