"""A line for each turn: the approach, the deed, and what came of it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from encounters.core.map.board import Cell
from encounters.core.model.events import Role
from encounters.core.model.state import Fight
from encounters.core.system import System
from encounters.core.wording import Arg, Msg, Text, say, tr
from encounters.log.entries import LogEntry, entry_of
from encounters.log.story.blows import FAILURES, OUTCOMES, attack, outcome_of
from encounters.log.story.deeds import Deed
from encounters.log.story.phrases import Phrases, variants
from encounters.log.story.standing import name_of
from encounters.log.workings import sums

# A line has the kind of its weightiest deed.
_WEIGHTS = ("info", "miss", "glance", "heal", "hit", "fall", "note")
_IN_MELEE = 2


@dataclass
class Line:
    actor: Role | None = None
    sentences: list[str] = field(default_factory=list)
    # The full log of the same stretch.
    workings: list[str] = field(default_factory=list)
    kind: str = "info"
    corrected: bool = False
    # Whether it tells of nothing but attacks that failed.
    in_vain: bool = True

    def entry(self) -> LogEntry:
        marks = ("corrected",) if self.corrected else ()
        text = " ".join(self.sentences)
        return LogEntry(
            self.kind, text, () if self.workings == [text] else (*self.workings,), marks
        )


class Turns:
    """Takes the deeds of one round, each with the fight as it then stands."""

    def __init__(self, system: System, round_: int, *, gm: bool) -> None:
        self._system, self._gm, self._phrase = system, gm, Phrases(round_)
        self.lines: list[Line] = []
        self._line = Line()
        self._fight: Fight = Fight()
        # Where each stood when their turn began, and who has sprinted or attacked in this line.
        self._began: dict[int, Cell | None] = {}
        self._sprinter: Role | None = None
        self._attacked: dict[int, Role | None] = {}
        # A manoeuvre is named once, however many blows it has.
        self._manoeuvres: set[tuple[Role | None, Text]] = set()
        # The spell or area whose victims are being told, and the deed before this one.
        self._cause: Deed | None = None
        self._last: Deed | None = None

    @property
    def open_line(self) -> Line | None:
        return self._line if self._line.sentences else None

    def close(self, fight: Fight) -> None:
        if self._sprinter and not self._attacked:
            self._say(self._sprint(fight, self._sprinter), "info", first=True)
        self.lines += [self._line] if self._line.sentences else []
        self._line, self._sprinter, self._attacked = Line(), None, {}
        self._manoeuvres = set()
        self._cause = self._last = None

    def step_ends(self) -> None:
        self._cause = None

    def add(self, fight: Fight, deed: Deed) -> None:
        self._fight, told = fight, deed.told
        if deed.kind == "turn" or self._is_anothers(deed):
            self.close(fight)
        if deed.kind == "turn" and told.actor and (who := fight.combatants.get(told.actor.id)):
            self._began[who.id] = who.position
        entry = entry_of(told, (), for_players=not self._gm)
        self._line.workings += [entry.text] * (deed.kind != "turn") + list(sums(entry))
        tell: Callable[[Deed], None] | None = getattr(self, f"_{deed.kind}_told", None)
        if deed.kind in OUTCOMES:
            self._blow(deed)
        elif tell:
            tell(deed)
        elif deed.kind in ("", "narration", "feat"):
            self._say(entry.text, told.tone)
        else:
            return
        self._line.corrected |= "corrected" in deed.marks
        self._last = deed
        if deed.kind == "narration":
            self.close(fight)

    def _is_anothers(self, deed: Deed) -> bool:
        """Whether it is no part of the open line. A deed from hiding is part of nobody's turn."""
        told, line, last = deed.told, self._line, self._last
        if deed.kind == "narration":
            return True
        if deed.occasion == "unseen":
            return not (last and last.occasion == "unseen")
        if deed.kind == "suffer" and told.target and last:
            return told.target not in (line.actor, last.told.target)
        is_active = deed.kind in (*OUTCOMES, "cast", "miscast", "area", "heal", "sprint", "move")
        is_active |= deed.kind in ("", "feat") and told.tone != "fall" and not last
        if not (is_active and told.actor) or deed.occasion:
            return False
        owner, line.actor = line.actor, line.actor or told.actor
        return owner.id != told.actor.id if owner else bool(last and last.occasion == "unseen")

    def _say(self, text: str, tone: str, *, first: bool = False, in_vain: bool = False) -> None:
        line = self._line
        line.sentences.insert(0 if first else len(line.sentences), text)
        line.kind = max(line.kind, tone if tone in _WEIGHTS else "info", key=_WEIGHTS.index)
        line.in_vain &= in_vain

    def _tell(self, deed: Deed, key: str, **values: Arg) -> None:
        told = deed.told
        who = told.target or told.actor
        names = {"actor": told.actor.name if told.actor else "", "who": who.name if who else ""}
        self._say(_closed(self._phrase(key, **names, **values), deed), told.tone)

    def _go_on(self, deed: Deed, text: str) -> None:
        """With the last sentence."""
        self._say(
            _closed(self._line.sentences.pop().removesuffix(".") + text, deed), deed.told.tone
        )

    def _blow(self, deed: Deed) -> None:
        told, outcome = deed.told, outcome_of(self._system, self._fight, deed)
        if self._cause and self._cause.told.actor == told.actor:
            self._victim(deed, self._cause, outcome)
        else:
            used = told.manner.manoeuvres if told.manner else ()
            new = [each for each in used if (told.actor, each) not in self._manoeuvres]
            self._manoeuvres |= {(told.actor, each) for each in used}
            approach = self._approach(deed)
            text = attack(self._system, self._fight, deed, outcome, approach, new, self._phrase)
            is_idle = outcome in FAILURES and not deed.occasion
            self._say(_closed(text, deed), told.tone, in_vain=is_idle)
            if not deed.occasion and told.actor:
                self._line.actor = self._line.actor or told.actor
                self._attacked[told.actor.id] = told.target
        if deed.value("effect"):
            self._effect_told(deed)

    def _victim(self, deed: Deed, cause: Deed, outcome: str) -> None:
        is_sole = cause.told.target == deed.told.target and not cause.told.others
        if is_sole and self._last is cause and deed.told.target:
            self._go_on(deed, self._phrase(f"and_{outcome}", target=deed.told.target.name))
        elif deed.kind in FAILURES:
            self._tell(deed, "spared")
        elif deed.kind != "success":
            self._tell(deed, "caught" if deed.told.tone == "hit" else "caught_unharmed")

    def _approach(self, deed: Deed) -> str:
        actor, target, board = deed.told.actor, deed.told.target, self._fight.board
        if not (actor and target):
            return ""
        if actor.id in self._attacked:
            return "once_more" if self._attacked[actor.id] == target else "again"
        who, other = (self._fight.combatants.get(role.id) for role in (actor, target))
        if not (board and who and other and other.position and (was := self._began.get(actor.id))):
            return ""
        now = self._fight.distance(who, other) or _IN_MELEE + 1
        return "closes_in" if now <= _IN_MELEE and now < board.distance(was, other.position) else ""

    def _sprint(self, fight: Fight, runner: Role) -> str:
        """Towards the nearest enemy in sight, if it has come nearer to that."""
        who, board, was = fight.combatants.get(runner.id), fight.board, self._began.get(runner.id)
        enemies = [c for c in fight.enemies(who) if c.position and not c.hidden] if who else []
        if board and was and who and who.position and enemies:
            near = min(enemies, key=lambda c: (fight.distance(who, c), c.position))
            if near.position and (fight.distance(who, near) or 0) < board.distance(
                was, near.position
            ):
                name = name_of(near, gm=self._gm)
                return self._phrase("rushes", actor=runner.name, target=name) + "."
        return self._phrase("runs", actor=runner.name) + "."

    def _sprint_told(self, deed: Deed) -> None:
        self._sprinter = deed.told.actor

    def _cast_told(self, deed: Deed) -> None:
        told, self._cause = deed.told, deed
        is_aimed = told.target and told.target != told.actor and not told.others
        spell = deed.value("spell") or deed.value("what")
        self._tell(deed, "casts_on" if is_aimed else "casts", spell=spell)

    def _area_told(self, deed: Deed) -> None:
        self._cause = deed
        self._tell(deed, "area")

    def _miscast_told(self, deed: Deed) -> None:
        self._tell(deed, "miscast", spell=deed.value("spell") or deed.value("what"))

    def _fizzle_told(self, deed: Deed) -> None:
        if self._cause and self._last is self._cause and not self._cause.told.others:
            self._go_on(deed, self._phrase("and_fizzles"))
        else:
            self._tell(deed, "untouched")

    def _heal_told(self, deed: Deed) -> None:
        is_own = deed.told.actor == deed.told.target
        self._tell(deed, "recovers" if is_own or self._last else "heals")

    def _rise_told(self, deed: Deed) -> None:
        aid = self._last.told if self._last else None
        who = deed.told.actor
        is_rescue = aid and who and who.hero and aid.tone == "heal" and aid.actor not in (None, who)
        self._tell(deed, "rescued" if is_rescue else "rises")

    def _fall_told(self, deed: Deed) -> None:
        who = self._fight.combatants.get(deed.told.actor.id) if deed.told.actor else None
        status = deed.told.text.key.partition(".")[2]
        is_leader = who and who.sheet.leader and status != "dead"
        self._tell(deed, "leader_falls" if is_leader else status)

    def _collapse_told(self, deed: Deed) -> None:
        self._tell(deed, "collapses")

    def _dying_told(self, deed: Deed) -> None:
        """The rounds that are left are for the full log."""
        last = self._last
        if last and last.kind == "fall" and self._line.sentences[-1].endswith("."):
            self._go_on(deed, self._phrase("and_dying"))
        elif deed.told.tone == "fall":
            self._tell(deed, "dying")

    def _suffer_told(self, deed: Deed) -> None:
        cause = deed.value("condition")
        key = f"suffers_{_name_of(cause)}"
        self._tell(deed, key if variants(f"phrase.{key}") else "suffers", cause=cause)

    def _effect_told(self, deed: Deed) -> None:
        held = deed.value("effect") or deed.value("condition")
        if variants(f"phrase.{(key := f'gets_{_name_of(held)}')}"):
            self._tell(deed, key)
        elif isinstance(held, Msg):
            self._tell(deed, "under" if held.args else "is_now", condition=held)
        else:
            self._tell(deed, "under", condition=tr("story.quoted", name=held))

    _condition_told = _effect_told

    def _push_told(self, deed: Deed) -> None:
        self._tell(deed, "pushed")

    def _door_told(self, deed: Deed) -> None:
        self._tell(deed, "opens" if "open" in deed.told.text.key else "shuts")


def _name_of(text: Arg) -> str:
    """Of one of our own conditions or terrains, at whatever level."""
    if not isinstance(text, Msg):
        return ""
    return _name_of(text.args[0][1]) if text.args else text.key.partition(".")[2]


def _closed(text: str, deed: Deed) -> str:
    if deed.told.figure and not text.endswith("!"):
        return f"{text}: {say(deed.told.figure)}."
    return text if text.endswith("!") else f"{text}."
