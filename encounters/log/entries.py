"""Steps as entries of the log: a sentence, and the arithmetic under it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from encounters.core.model.events import Reckoned, Rolled, Term, Told
from encounters.core.play.history import Step
from encounters.core.questions import total
from encounters.core.wording import Msg, Text, say, tr


class LogEntry(NamedTuple):
    """Finished text in the current language. Nothing in it refers back to the fight."""

    # A tone of the sentence, or "correction".
    kind: str
    text: str
    workings: tuple[str, ...] = ()
    # Any of "table", "override" and "corrected".
    marks: tuple[str, ...] = ()
    actor: str | None = None
    target: str | None = None
    # The number of its step. Only the GM gets it: a gap would betray a secret one.
    step: int | None = None
    # Whether it is the deed of someone whom the reader cannot see.
    unseen: bool = False


def gm_entries(step: Step) -> list[LogEntry]:
    return [entry_of(told, marks(step, told.workings)) for told in step.told if not told.echo]


def entry_of(told: Told, marked: tuple[str, ...], *, for_players: bool = False) -> LogEntry:
    actor, target = (role.name if role else None for role in (told.actor, told.target))
    whom = listed([target or "", *(role.name for role in told.others)])
    text = sentence(told.text, actor, whom, told.figure, told.tone, told.means)
    workings = tuple(worked_out(told.workings, for_players=for_players))
    return LogEntry(told.tone, text, workings, marked, actor, target)


def marked_once(entries: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """Of the entries of one step, only the first says that it was corrected or forced."""
    said: set[str] = set()
    for entry in entries:
        yield entry._replace(marks=tuple(mark for mark in entry.marks if mark not in said))
        said |= set(entry.marks) - {"table"} if entry.kind not in ("turn", "round") else set()


def listed(names: Sequence[str]) -> str:
    *first, last = names
    return tr("log.and", names=tuple(first), last=last) if first else last


def marks(step: Step, workings: tuple[Rolled | Reckoned, ...]) -> tuple[str, ...]:
    typed = any(isinstance(each, Rolled) and each.table for each in workings)
    held = {"table": typed, "override": step.forced, "corrected": step.amends or step.corrected}
    return tuple(mark for mark in held if held[mark])


def sentence(
    text: Msg, actor: str | None, target: str | None, figure: Msg | None, tone: str, means: str = ""
) -> str:
    if means:
        # In "attacks, but Grak parries", a weapon after the target would pass for Grak's.
        if "," in tr(text.key, **dict(text.args), actor="", target="\0").partition("\0")[0]:
            actor = f"{actor} ({means})"
        else:
            target = f"{target} ({means})"
    words = say(Msg(text.key, (*text.args, ("actor", actor or ""), ("target", target or ""))))
    if tone in ("round", "turn", "note"):
        return words
    return f"{words}: {say(figure)}." if figure else f"{words}."


def worked_out(parts: Sequence[Rolled | Reckoned], *, for_players: bool = False) -> Iterator[str]:
    """The arithmetic under a sentence. Parts that lead into each other read as one sum."""
    rest = list(parts)
    while rest:
        part = rest.pop(0)
        if isinstance(part, Reckoned):
            yield _sum(_run_on(part, rest), rest) if part.terms else say(part.text)
        elif _is_amount(part) and rest and isinstance(first := rest[0], Reckoned) and first.terms:
            del rest[0]
            yield _thrown_sum(part, _run_on(first, rest))
        else:
            veiled = for_players and part.players_see == "faces"
            yield (
                faces(replace(part, name=part.open_name or part.name)) if veiled else working(part)
            )


def _is_amount(roll: Rolled) -> bool:
    return roll.needed is None and roll.result is not None and not roll.verdict


def _run_on(part: Reckoned, rest: list[Rolled | Reckoned]) -> Reckoned:
    """Take in the following sums that start from this one's total."""
    while rest and isinstance(later := rest[0], Reckoned):
        if later.terms[:1] != ((part.text, total(part.terms)),):
            break
        part = Reckoned(text=later.text, terms=part.terms + later.terms[1:], floor=later.floor)
        del rest[0]
    return part


def _sum(part: Reckoned, rest: list[Rolled | Reckoned]) -> str:
    """`RD 3 (weapon 2 + ST-Mod 1)`, and `> RS 1` if the next remark goes on from `RD 3`."""
    opening = _named(part.text, say(_result(part)))
    remark = say(rest[0].text) if rest and isinstance(rest[0], Reckoned) else ""
    if not remark.startswith(f"{opening} "):
        return working(part)
    del rest[0]
    return working(part) + remark.removeprefix(opening)


def _thrown_sum(roll: Rolled, part: Reckoned) -> str:
    """`damage: 1W6 5 → Treffer 3 + SB 1 − TV 1 = 3`"""
    if part.terms[0] == ("", roll.result):
        text = " ".join([faces(roll), *_further(part.terms)])
    else:
        text = f"{faces(roll)} → {arithmetic(part.terms)}"
    if len(part.terms) == 1:
        return text
    name = "" if part.text == roll.name else part.text
    return f"{text} = {_named(name, say(_result(part)))}{_stop(part)}"


def _result(part: Reckoned) -> int:
    return total(part.terms) if part.floor is None else part.floor


def _stop(part: Reckoned) -> str:
    return "" if part.floor is None else f", {tr('log.floor')}"


def working(part: Rolled | Reckoned) -> str:
    """One roll, sum or remark by itself."""
    if isinstance(part, Reckoned):
        if not part.terms:
            return say(part.text)
        return _named(part.text, say(_result(part))) + _in_brackets(part.terms, _stop(part))
    if part.needed is None:
        return faces(part)
    if part.result is None:
        against = f", {tr('log.needed', needed=part.needed)}"
    else:
        against = f" {'≤' if part.result <= part.needed else '>'} {say(part.needed)}"
    return faces(part, against + _in_brackets(part.terms))


def faces(roll: Rolled, against: str = "") -> str:
    """A roll, by default without the number it was held against."""
    name = f"{say(roll.name)}: " if roll.name else ""
    star, verdict = "*" if roll.table else "", say(roll.verdict)
    if not roll.faces:
        return f"{name}{verdict}{star}{against}"
    shown = "/".join(map(str, roll.faces)) + star
    if roll.result is not None and set(roll.faces) != {roll.result}:
        shown += f" → {roll.result}"
    return f"{name}{roll.dice} {shown}{against}" + (f", {verdict}" if verdict else "")


def arithmetic(terms: tuple[Term, ...]) -> str:
    """`ANW 14 + BK 2 − SG 4`"""
    name, value = terms[0]
    return " ".join([_named(name, say(value)), *_further(terms)])


def _further(terms: tuple[Term, ...]) -> list[str]:
    return [f"{'−' if v < 0 else '+'} {_named(n, str(abs(v)))}" for n, v in terms[1:] if v]


def _named(name: Text, value: str) -> str:
    return f"{say(name)} {value}".lstrip()


def _in_brackets(terms: tuple[Term, ...], remark: str = "") -> str:
    return f" ({arithmetic(terms)}{remark})" if len(terms) > 1 else ""


def headline(entries: list[LogEntry]) -> str:
    """What a step was about, in one sentence."""
    turns = [entry.text for entry in entries if entry.kind == "turn"]
    if turns and entries[0].kind in ("turn", "round"):
        return tr("log.turn_of", name=tuple(turns))
    return entries[0].text if entries else ""


def gist(step: Step) -> str:
    """The same for the GM, without its full stop."""
    return headline(gm_entries(step)).removesuffix(".") or step.line
