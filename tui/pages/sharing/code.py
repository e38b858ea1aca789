"""An address as a QR code, two of its rows to a line."""

import segno

from tui.kit.text import Line, is_ascii, plain

# The standard asks for a margin of four. Phones manage with two.
_MARGINS = (4, 2)
# What the words beside the code need at least.
TEXT_WIDTH = 36


def code_lines(address: str, width: int, height: int) -> list[Line]:
    """Nothing if it does not fit, or the terminal has no half blocks."""
    code = segno.make_qr(address, error="L")
    fitting = (m for m in _MARGINS if len(code.matrix) + 2 * m <= min(width, 2 * height))
    if is_ascii() or not (margin := next(fitting, 0)):
        return []
    rows = [list(map(bool, row)) for row in code.matrix_iter(border=margin)]
    rows.append([False] * len(rows))
    return [
        plain(
            "".join(" ▀▄█"[top + 2 * bottom] for top, bottom in zip(upper, lower, strict=True)),
            "printed",
        )
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
