"""The log as text, Markdown, HTML and JSON Lines. Each can be written piece by piece."""

import html
import json
import re
from collections.abc import Sequence

from encounters.core.paragraphs import wrapped
from encounters.core.shipped import shipped_text
from encounters.core.wording import language, tr
from encounters.log.entries import LogEntry
from encounters.log.workings import BETWEEN, fill, remarks, sums

JSONL_FORMAT = 1


class Format:
    suffix = ""

    def opening(self, name: str, facts: Sequence[str]) -> str:
        return ""

    def closing(self, facts: Sequence[str]) -> str:
        return ""

    def entry(self, entry: LogEntry) -> str:
        raise NotImplementedError

    def line(self, entry: LogEntry) -> str:
        """Of the story, in which a round has no heading but a closing."""
        return self.entry(entry)

    def contents(self, names: Sequence[str]) -> str:
        """Of a document with several sections."""
        return ""

    def section(self, number: int, name: str, facts: Sequence[str]) -> str:
        return ""


class PlainText(Format):
    suffix = "txt"

    def __init__(self, width: int = 80) -> None:
        self._width = max(20, width)

    def opening(self, name: str, facts: Sequence[str]) -> str:
        return f"{name}\n{self._paragraphs(facts)}\n"

    def closing(self, facts: Sequence[str]) -> str:
        return f"\n== {tr('log.outcome')} ==\n{self._paragraphs(facts)}"

    def _paragraphs(self, facts: Sequence[str]) -> str:
        lines = (line for fact in facts for line in wrapped(fact, self._width, hanging="  "))
        return "".join(f"{line}\n" for line in lines)

    def line(self, entry: LogEntry) -> str:
        return f"{'== ' * (entry.kind == 'round')}{entry.text}{remarks(entry)}\n"

    def section(self, number: int, name: str, facts: Sequence[str]) -> str:
        return f"\n#### {name} ####\n{self._paragraphs(facts)}"

    def entry(self, entry: LogEntry) -> str:
        if entry.kind == "round":
            lines = ["", f"== {entry.text} =="]
        elif entry.kind == "turn":
            lines = [f"-- {entry.text}"]
        else:
            lines = wrapped(entry.text + remarks(entry), self._width, hanging="  ")
        lines += [f"    {line}" for line in fill(sums(entry), self._width - 4)]
        return "".join(f"{line}\n" for line in lines)


class Markdown(Format):
    suffix = "md"

    def opening(self, name: str, facts: Sequence[str]) -> str:
        return "".join(
            f"{line}\n\n" for line in (f"# {markdown_text(name)}", *map(markdown_text, facts))
        )

    def closing(self, facts: Sequence[str]) -> str:
        return "".join(
            f"\n{line}\n" for line in (f"## {tr('log.outcome')}", *map(markdown_text, facts))
        )

    def line(self, entry: LogEntry) -> str:
        text = markdown_text(entry.text + remarks(entry))
        return f"\n**{text}**\n\n" if entry.kind == "round" else f"- {text}\n"

    def section(self, number: int, name: str, facts: Sequence[str]) -> str:
        lines = (f"## {markdown_text(name)}", *map(markdown_text, facts))
        return "\n" + "".join(f"{line}\n\n" for line in lines)

    def entry(self, entry: LogEntry) -> str:
        text = markdown_text(entry.text + remarks(entry))
        workings = markdown_text(BETWEEN.join(sums(entry)))
        if entry.kind in ("round", "turn"):
            heading = f"\n{'##' if entry.kind == 'round' else '###'} {text}\n\n"
            return heading + (f"- {workings}\n" if workings else "")
        return f"- {text}\n" + (f"  - {workings}\n" if workings else "")


def markdown_text(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]#|~$]|^[-+=]|(?<=\w):(?=//)|(?<=www)\.|@", r"\\\g<0>", text)
    text = re.sub(r"^(\d+)([.)])", r"\1\\\2", text)
    return html.escape(text, quote=False)


class Html(Format):
    """The closing tags are optional in HTML, so the page is whole after every entry."""

    suffix = "html"

    @staticmethod
    def style() -> str:
        return "\n" + shipped_text(__name__, "page.css")

    def opening(self, name: str, facts: Sequence[str]) -> str:
        name = html.escape(name)
        return (
            f'<!doctype html>\n<html lang="{language()}">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{name}</title>\n<style>{self.style()}</style>\n<body>\n<h1>{name}</h1>\n"
            f"<header>\n{_html_paragraphs(facts)}</header>\n"
        )

    def closing(self, facts: Sequence[str]) -> str:
        return f"<footer>\n<h2>{tr('log.outcome')}</h2>\n{_html_paragraphs(facts)}</footer>\n"

    def line(self, entry: LogEntry) -> str:
        text = html.escape(entry.text + remarks(entry))
        if not entry.workings:
            return f'<p class="{entry.kind}">{text}</p>\n'
        parts = "".join(f"<small>{html.escape(part)}</small>" for part in entry.workings)
        return f'<details class="{entry.kind}"><summary>{text}</summary>{parts}</details>\n'

    def contents(self, names: Sequence[str]) -> str:
        links = (f'<li><a href="#part-{n}">{html.escape(x)}</a>\n' for n, x in enumerate(names, 1))
        return f"<nav><ol>\n{''.join(links)}</ol></nav>\n"

    def section(self, number: int, name: str, facts: Sequence[str]) -> str:
        heading = f'<h2 id="part-{number}">{html.escape(name)}</h2>\n'
        return f"{heading}<header>\n{_html_paragraphs(facts)}</header>\n"

    def entry(self, entry: LogEntry) -> str:
        text = html.escape(entry.text)
        parts = " ".join(f"<span>{html.escape(part)}</span>" for part in sums(entry))
        small = f"<small>{parts}</small>" if parts else ""
        if entry.kind in ("round", "turn"):
            tag = "h2" if entry.kind == "round" else "h3"
            return f"<{tag}>{text}</{tag}>\n" + (f"<p>{small}</p>\n" if small else "")
        marks = "".join(f" <mark>{tr(f'mark.{m}')}</mark>" for m in entry.marks if m != "table")
        return f'<p class="{entry.kind}">{text}{marks}{small}</p>\n'


def _html_paragraphs(facts: Sequence[str]) -> str:
    return "".join(f"<p>{html.escape(fact)}</p>\n" for fact in facts)


class JsonLines(Format):
    suffix = "jsonl"

    def __init__(self) -> None:
        self._count = 0

    def entry(self, entry: LogEntry) -> str:
        self._count += 1
        fields = {"format": JSONL_FORMAT, "n": self._count, **entry._asdict()}
        fields["workings"] = sums(entry)
        del fields["unseen"]
        if entry.step is None:
            del fields["step"]
        return json.dumps(fields, ensure_ascii=False) + "\n"


FORMATS: dict[str, type[Format]] = {
    "text": PlainText,
    "markdown": Markdown,
    "html": Html,
    "jsonl": JsonLines,
}
