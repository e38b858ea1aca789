"""What a channel should hold of a fight. It is made only of what players may see."""

import re
from collections.abc import Iterable, Iterator

from encounters.core.wording import tr
from encounters.log.entries import LogEntry
from encounters.log.players import Figure, heading
from encounters.log.story.recap import MOST, length, recap
from encounters.log.story.rounds import rounds_of
from encounters.log.workings import remarks
from encounters.table.follower import Shown

_MARKUP = re.compile(r"[\\*_~|`\[\]<>#]|^[-+]|:(?=\S)|(?<=\w)\.(?=\w)|(?<=^\d)\.|(?<=^\d\d)\.")
# A piece of this many characters fits in a message, also if each is escaped or an emoji.
_PIECE = MOST // 2 - 10


def escaped(text: str) -> str:
    """No mark, link or mention takes effect. A backslash would not stop `@everyone`."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\N{ZERO WIDTH SPACE}")


def messages(shown: Shown) -> list[str]:
    """A message for each round, and then the order or, when the fight is over, the recap."""
    fight, texts = shown.history.fight, list[str]()
    if fight.phase == "preparing":
        return []
    lines = [f"## {escaped(heading(fight))}"]
    for each in rounds_of(shown.system, shown.history):
        entries = each.entries()
        if entries and each.number:
            lines.append(f"**{tr('chat.round', round=each.number)}**")
        lines += (piece for entry in entries for piece in _pieces(entry))
        if entries and each.number:
            texts, lines = [*texts, *_filled(lines)], []
    texts += [*_filled(lines), _order(shown)]
    if fight.phase == "ended":
        texts.append(recap(shown.system, shown.history, escaped))
    return texts


def _pieces(entry: LogEntry) -> Iterator[str]:
    text = entry.text + remarks(entry)
    for start in range(0, len(text), _PIECE):
        piece = escaped(text[start : start + _PIECE].strip())
        yield f"> {piece}" if entry.kind == "round" else piece


def _filled(lines: Iterable[str]) -> list[str]:
    texts: list[str] = []
    for line in filter(None, lines):
        if texts and length(texts[-1]) + length(line) < MOST:
            texts[-1] += f"\n{line}"
        else:
            texts.append(line)
    return texts


def _order(shown: Shown) -> str:
    seen = shown.overview()
    head = f"**{tr('chat.final') if seen.over else tr('chat.order', round=seen.round)}**"
    rows = {figure.number: _row(figure) for figure in seen.figures}
    # Where not all fit, the heroes and whoever acts come first.
    needed = sorted(seen.figures, key=lambda f: (not (f.hero or f.acting), not f.standing))
    room, kept = MOST - length(head) - 40, set[int]()
    for figure in needed:
        if (room := room - length(rows[figure.number]) - 1) >= 0:
            kept.add(figure.number)
    rest = [tr("chat.more", count=len(rows) - len(kept))] if len(kept) < len(rows) else []
    return "\n".join([head, *(row for number, row in rows.items() if number in kept), *rest])


def _row(figure: Figure) -> str:
    life = (f"{name} {now}/{most}" for name, now, most in figure.tracks)
    state = escaped(", ".join(filter(None, (*life, figure.health, *figure.conditions))))
    name = escaped(figure.told_name)
    return f"▶ **{name}** · {state}" if figure.acting else f"{name} · {state}"
