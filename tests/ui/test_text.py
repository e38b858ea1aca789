"""Text takes as many cells here as it does on the terminal."""

import pytest
from rich.cells import cell_len

from tui.kit.text import cut, fit, left, length, plain, section, size, wrap

WIDE = ["Ork⚔️", "Bo👍🏽", "語語語", "Ame\u0301lie", "👩‍👩‍👧 clan"]


def test_an_emoji_with_a_modifier_takes_two_cells():
    assert (size("Ork⚔️"), size("Bo👍🏽")) == (5, 4)


@pytest.mark.parametrize("text", WIDE)
@pytest.mark.parametrize("width", range(1, 9))
def test_cutting_and_padding_keep_to_the_width(text, width):
    assert cell_len(cut(text, width)) <= width == cell_len(left(text, width))
    assert length(fit(plain(text), width)) == width
    assert length(section(plain(text), 1, width)) <= width


@pytest.mark.parametrize("text", WIDE)
def test_wrapping_loses_nothing_and_keeps_to_the_width(text):
    paragraph = f"{text} " * 9 + text * 6
    lines = [line[0][0] for line in wrap(paragraph, 17)]
    assert max(map(cell_len, lines)) <= 17
    assert "".join("".join(lines).split()) == "".join(paragraph.split())
