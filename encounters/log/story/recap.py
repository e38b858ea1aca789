"""A whole fight in one chat message."""

from collections.abc import Callable

from encounters.core.play.history import History
from encounters.core.system import System
from encounters.log.players import heading
from encounters.log.story.highlights import highlights
from encounters.log.story.rounds import rounds_of
from encounters.log.story.standing import cast_of, standing

MOST = 2000
# What is left out first where not everything fits.
_WEIGHTS = ("miss", "info", "glance", "round", "hit", "heal", "note", "fall")


def length(text: str) -> int:
    """Chat services count an emoji as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def recap(
    system: System,
    history: History,
    escaped: Callable[[str], str] = str,
    *,
    gm: bool = False,
    lines: bool = True,
) -> str:
    """Its turning points, as many as there is room for, between the cast and the highlights."""
    rounds = rounds_of(system, history, gm=gm)
    fight, last = rounds[-1].end[2], rounds[-1].number
    endings = [each.closing.text for each in rounds if each.closing and each.ends_fight]
    now = [standing(system, fight, last, gm=gm, over=False)] if last else endings[-1:]
    head = [escaped(text) for text in (heading(fight), cast_of(fight, gm=gm)) if text]
    foot = [escaped(text) for text in (*now, *highlights(rounds))]
    while length("\n".join(head + foot)) >= MOST - 2:
        (foot if foot[1:] or not head else head).pop()
    story = [e for each in rounds if each.number and lines for e in each.entries()]
    story = [entry for entry in story if entry.text not in endings]
    room, kept = MOST - 3 - length("\n".join(head + foot)), dict[int, str]()
    for place in sorted(range(len(story)), key=lambda n: (-_WEIGHTS.index(story[n].kind), -n)):
        if length(text := escaped(story[place].text)) < room:
            kept[place], room = text, room - length(text) - 1
        elif story[place].kind in _WEIGHTS[:5]:
            # A few stray lines of the lesser kinds would only confuse.
            kept = {n: text for n, text in kept.items() if story[n].kind != story[place].kind}
            break
    parts = (head, [kept[place] for place in sorted(kept)], foot)
    return "\n\n".join("\n".join(part) for part in parts if part)
