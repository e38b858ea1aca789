"""The four formats, and names that look like markup."""

import json
import re
import shlex
from html.parser import HTMLParser

import pytest

from encounters.core.wording import use_language
from encounters.log import feed
from encounters.log.entries import LogEntry, gm_entries
from encounters.log.formats import FORMATS, Html, JsonLines, Markdown, PlainText
from encounters.log.workings import fill

NAMES = ["<script>", "*x*", "[/]", "a&amp;b", "{actor}", "`x` _y_", "[a](http://b)", "# 1. | ~"]
HIT = LogEntry("hit", "Anna hits Grak: 3 LP.", ("3W6 5* ≤ 14", "LP 12 → 9"), ("table", "override"))
SCENE = [LogEntry("round", "Round 1"), LogEntry("turn", "Anna"), HIT]


def written(kind, entries):
    writer = FORMATS[kind]()
    return writer.opening("ford", ["* marks dice rolled at the table."]) + "".join(
        map(writer.entry, entries)
    )


def told_of(fight, name):
    quoted = shlex.quote(name)
    fight.encounter.run(f"set Anna name={quoted} weapon.name={quoted}\nnarrate {quoted}")
    fight.run("attack Grak {hit}\nnext\nnext\nnext")
    return list(feed.so_far(fight.encounter.history, gm_entries))


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_text():
    assert written("text", SCENE) == (
        "ford\n* marks dice rolled at the table.\n\n"
        "\n== Round 1 ==\n-- Anna\n"
        "Anna hits Grak: 3 LP. [override]\n    3W6 5* ≤ 14 · LP 12 → 9\n"
    )


def test_a_long_sentence_hangs():
    assert PlainText(20).entry(HIT._replace(workings=())) == "Anna hits Grak: 3\n  LP. [override]\n"


def test_arithmetic_breaks_between_its_parts_and_then_before_a_sign():
    parts = ["Sword: 3W6 9 ≤ 11 (ANW 14 + BK 2 − SG 4 − cover 1)", "RD 2 > RS 1", "LP 16 → 13"]
    assert fill(parts, 70) == [f"{parts[0]} · {parts[1]}", parts[2]]
    assert fill(parts, 36) == [
        "Sword: 3W6 9 ≤ 11 (ANW 14 + BK 2",
        "  − SG 4 − cover 1) · RD 2 > RS 1",
        "LP 16 → 13",
    ]


def test_markdown():
    assert "".join(map(Markdown().entry, SCENE)) == (
        "\n## Round 1\n\n\n### Anna\n\n"
        "- Anna hits Grak: 3 LP. \\[override\\]\n  - 3W6 5\\* ≤ 14 · LP 12 → 9\n"
    )


def test_the_page_needs_nothing_else_and_names_its_language():
    use_language("de")
    source = written("html", SCENE)
    assert '<html lang="de">' in source
    assert "<mark>Ausnahme</mark>" in source
    assert not re.search(r"src=|href=|url\(|@import", source)


def test_json_lines():
    assert json.loads(written("jsonl", SCENE).splitlines()[2]) == {
        "format": 1,
        "n": 3,
        "kind": "hit",
        "text": "Anna hits Grak: 3 LP.",
        "workings": ["3W6 5* ≤ 14", "LP 12 → 9"],
        "marks": ["table", "override"],
        "actor": None,
        "target": None,
    }


@pytest.mark.parametrize("kind", [PlainText, Markdown, Html, JsonLines])
def test_rolls_under_a_heading_are_not_lost(kind):
    assert "1W20 17" in kind().entry(LogEntry("round", "The heroes win", ("1W20 17",)))


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text(fight, name):
    entries = told_of(fight, name)
    sentence = f"{name} hits Grak"
    assert sentence in written("text", entries)
    assert any(json.loads(line)["actor"] == name for line in written("jsonl", entries).splitlines())

    page = Page(written("html", entries))
    assert sentence in page.text
    assert page.tags == Page(written("html", [*SCENE[:2], HIT._replace(marks=())])).tags

    markdown = written("markdown", entries)
    assert sentence in Page(re.sub(r"\\(.)", r"\1", markdown)).text
    live = re.sub(r"\\.|^#+ |^ *- ", "", markdown, flags=re.MULTILINE)
    assert not re.search(r"[*_`\[\]<>#|~]|://", live)


@pytest.mark.parametrize("kind", FORMATS)
def test_escape_codes_are_dropped(fight, kind):
    log = written(kind, told_of(fight, "\x1b[31mRo\x9b\x07\u202et\x1b"))
    assert "Rot hits Grak" in log
    assert not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]|u001b", log)
