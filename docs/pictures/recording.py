"""A terminal's frames as one SVG that plays them in a loop."""

import re
from html import escape
from itertools import accumulate, groupby

from tests.terminal.terminal import Terminal

ACROSS, DOWN, EDGE = 9, 19, 14
PAPER, INK = "#17171b", "#dcdcd6"
COLOURS = {
    "red": "#f0625a",
    "green": "#78c86e",
    "brown": "#e6be5a",
    "blue": "#6496f0",
    "magenta": "#d782dc",
    "cyan": "#5ac8d2",
}


class Recorded(Terminal):
    """pyte knows no faint text, so italics stand for it."""

    def read(self, seconds):
        def slanted(found):
            return b"\x1b[%bm" % b";".join(b"3" if n == b"2" else n for n in found[1].split(b";"))

        return re.sub(rb"\x1b\[([\d;]+)m", slanted, super().read(seconds))

    def settle(self):
        while data := self.read(0.6):
            self._stream.feed(data)


def frame_of(screen):
    parts = []
    for y in range(screen.lines):
        cells, x = (screen.buffer[y][x] for x in range(screen.columns)), 0
        for (colour, bold, faint, reverse), run in groupby(
            cells, lambda c: (c.fg, c.bold, c.italics, c.reverse)
        ):
            text, ink = "".join(cell.data for cell in run), COLOURS.get(colour, INK)
            left, top, width = EDGE + x * ACROSS, EDGE + y * DOWN, len(text) * ACROSS
            x += len(text)
            if reverse:
                parts.append(
                    f'<rect x="{left}" y="{top}" width="{width}" height="{DOWN}" fill="{ink}"/>'
                )
            if text.strip():
                look = ' font-weight="700"' * bold + ' opacity=".6"' * faint
                parts.append(
                    f'<text x="{left}" y="{top + 14}" textLength="{width}" '
                    f'fill="{PAPER if reverse else ink}"{look}>{escape(text)}</text>'
                )
    return "".join(parts)


def animated(frames, columns, lines):
    """Each frame comes with its caption and its seconds."""
    width, height = columns * ACROSS + 2 * EDGE, (lines + 2) * DOWN + 2 * EDGE
    ends = list(accumulate(seconds for *_, seconds in frames))
    styles, groups = [], []
    for n, ((frame, caption, seconds), end) in enumerate(zip(frames, ends, strict=True)):
        on, off = (f"{100 * moment / ends[-1]:.2f}%" for moment in (end - seconds, end))
        styles.append(
            f"@keyframes f{n}{{0%{{opacity:0}}{on}{{opacity:1}}{off},100%{{opacity:0}}}}"
            f"#f{n}{{animation:f{n} {ends[-1]}s step-end infinite}}"
        )
        middle = f'x="{width // 2}" y="{height - EDGE - 4}" text-anchor="middle"'
        words = f'<text {middle} fill="{COLOURS["brown"]}">{escape(caption)}</text>'
        groups.append(f'<g id="f{n}" opacity="{int(n == 0)}">{frame}{words}</g>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15">\n'
        f"<style>text{{white-space:pre}}{''.join(styles)}</style>\n"
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>\n'
        + "\n".join(groups)
        + "\n</svg>\n"
    )
