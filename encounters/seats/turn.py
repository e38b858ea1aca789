"""Declaring a turn, one tap at a time: the deed, and then what it needs.

The menus are made from the actions, in a fight that holds only what the player knows.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import compress
from typing import cast

from msgspec.structs import replace

from encounters.commands.amendment import LOOK_BACK, second_tries
from encounters.commands.language import Command, Language
from encounters.commands.sources import Library, Parties, Sources
from encounters.core.actions import Action
from encounters.core.areas import Aim
from encounters.core.map.board import cell_name, neighbours, parse_cell
from encounters.core.mechanics.movement import board_of, position_of
from encounters.core.model.state import Combatant, Fight
from encounters.core.params import Cells, Context, Number, Param, Pick, Several, Someone, Words
from encounters.core.play.answers import Answers, Unanswered
from encounters.core.play.history import History
from encounters.core.play.scene import Scene
from encounters.core.questions import REROLL
from encounters.core.system import System
from encounters.core.targets import candidates
from encounters.core.wording import Refusal, Text, label, msg
from encounters.log.players import in_sight, player_numbers
from encounters.seats.questions import SeatOption, SeatQuestion

BACK, DONE = "back", "done"
_FIRST = ("attack", "cast", "use", "move")
# How far from the hero a field can be tapped, and how many numbers or targets are listed.
_REACH, _LISTED = 12, 40


def as_known(system: System, fight: Fight, hero: Combatant) -> Fight:
    """Without the hidden, and with a blank sheet for everyone who is no hero."""

    def known(who: Combatant) -> Combatant:
        if who.side == "heroes":
            return replace(who.without_secrets(), hidden=False)
        blank: Combatant = system.enlist(
            system.layout.sheet(), id=who.id, name=who.alias or who.name
        )
        shown = tuple(replace(held, modifiers=()) for held in who.without_secrets().acquired)
        return replace(
            blank,
            side=who.side,
            status=who.status,
            position=who.position,
            facing=who.facing,
            conditions=shown,
        )

    there = {who.id: known(who) for who in (*in_sight(fight), hero)}
    turn = tuple(handle for handle in fight.turn if handle in there)
    return replace(fight, combatants=there, order=tuple(there), turn=turn)


class TurnMenu:
    def __init__(self, system: System, history: History, hero: Combatant) -> None:
        # No deed reads a bestiary or a party before it is played.
        self._language = Language(Sources(system, cast(Library, None), cast(Parties, None)))
        self._system, self._fight = system, as_known(system, history.fight, hero)
        self._hero, self._numbers = self._fight.combatants[hero.id], player_numbers(self._fight)
        # Where the hero will stand after what has been picked so far.
        self._stand = hero.position
        self._has_luck = system.has_luck(hero)
        tries = (
            each for each in second_tries(system, history, LOOK_BACK) if each.who.id == hero.id
        )
        self._again = [
            each.answer.kind for each in tries if self._has_luck and not each.answer.rejected
        ]

    def after(self, picks: Sequence[str]) -> SeatQuestion | tuple[str, ...]:
        """The next menu or, once nothing more is needed, the lines that are declared.

        What the rules forbid is refused with their reason.
        """
        if not picks:
            text = msg("seat.your_turn")
            return SeatQuestion(kind="turn", text=text, options=tuple(self._deeds()))
        verb, *rest = picks
        if verb.startswith(f"{REROLL}:"):
            return (f"{REROLL} {verb.partition(':')[2]}= by=#{self._hero.id}",)
        lines, self._stand = [], self._hero.position
        # Where one ends up facing belongs to the move.
        for each in (verb, "face") if verb == "move" else (verb,):
            found = self._composed(self._language.actions[each], rest, optional=each != verb)
            if isinstance(found, SeatQuestion):
                return replace(found, options=(*found.options, SeatOption(BACK, msg("seat.back"))))
            if each == verb not in ("next", "delay") and (refusal := self._objection(found)):
                raise refusal
            lines += [self._language.line(found)] if found.args or each == verb else []
            self._stand = parse_cell(found.args["to"][0]) if "to" in found.args else self._stand
        return tuple(lines)

    def _deeds(self) -> list[SeatOption]:
        """The usual ones and the turn's end come first, where a small screen shows them."""
        actions = self._language.actions
        verbs = [
            verb for verb in dict.fromkeys((*_FIRST, *actions)) if self._is_open(actions[verb])
        ]
        mates = (self._fight.combatants[h] for h in self._fight.turn if h != self._hero.id)
        # A group has one turn, which nobody may end for the others.
        may_end = not any(mate.actions_left and mate.status == "active" for mate in mates)
        usual = [SeatOption(verb, actions[verb].title) for verb in verbs if verb in _FIRST]
        others = [SeatOption(verb, actions[verb].title) for verb in verbs if verb not in _FIRST]
        if may_end:
            usual.append(SeatOption("next", msg("seat.end_turn")))
            others.append(SeatOption("delay", actions["delay"].title))
        again = [
            SeatOption(f"{REROLL}:{kind}", second_try_name(self._system, kind))
            for kind in dict.fromkeys(self._again)
        ]
        return [*usual, *again, *others]

    def _is_open(self, action: Action) -> bool:
        fight, hero = self._fight, self._hero
        if action.spends_luck:
            return self._has_luck
        # A free blow, and whatever has to be described in words, is the GM's to call.
        is_gms = (action.strikes and not action.cost) or any(
            isinstance(param, Words) and param.required for param in action.params
        )
        if is_gms or not action.acts or (action.needs_map and not hero.position):
            return False
        if not action.is_offered(fight, hero) or action.obstacle(self._system, fight, hero):
            return False
        with suppress(Refusal):
            first = self._composed(action, [])
            return not self._objection(first) if isinstance(first, Command) else bool(first.options)
        return False

    def _objection(self, command: Command) -> Refusal | None:
        """What the rules have against it before any die, as far as the player can know."""
        scene = Scene(self._system, self._fight, Answers((), lambda _: (), lambda _: True))
        try:
            # A hold or a spell may lead to somebody hidden. Then the GM's screen decides.
            with suppress(Unanswered, KeyError):
                self._language.plan(command, self._fight).begin(scene)
        except Refusal as refusal:
            return refusal
        return None

    def _composed(
        self, action: Action, picks: list[str], *, optional: bool = False
    ) -> SeatQuestion | Command:
        """It uses up the picks that it needs."""
        own = f"#{self._hero.id}"
        command = Command(action.verb, by=own if action.acts else "")
        if action.spends_luck:
            command = command.having("who", own)
        for param in action.params:
            command = command.having(param.name, param.preset) if param.preset else command
        for param in sorted(action.params, key=lambda param: not self._is_gear(param)):
            context = self._language.context(command, self._fight)
            if param.name in command.args or not self._is_asked(action, param, context):
                continue
            options, chosen = list(self._options(param, context)), list[str]()
            if param is action.params[-1] and not (
                action.strikes or optional or isinstance(param, Cells)
            ):
                whole = (command.having(param.name, o.means or o.value) for o in options)
                options = list(compress(options, (not self._objection(each) for each in whole)))
            if optional or not (param.required or isinstance(param, Pick | Number | Aim)):
                options.append(
                    SeatOption(DONE, msg("seat.keep_facing") if optional else _without(param))
                )
            if isinstance(param, Pick) and len(options) == 1:
                chosen, options = [options[0].value], []
            elif not options:
                return SeatQuestion(kind="turn", text=action.title)
            names: tuple[Text, ...] = ()
            while options:
                if not picks:
                    text = _asking_for(action, param)
                    text = msg("seat.so_far", question=text, names=names) if names else text
                    return SeatQuestion(kind="turn", text=text, options=tuple(options))
                picked = picks.pop(0)
                chosen += [o.means or o.value for o in options if o.value == picked != DONE]
                names += tuple(o.name for o in options if o.value == picked)
                options = _further(param, options, picked)
            command = command.having(param.name, *chosen)
        return command

    def _is_gear(self, param: Param) -> bool:
        return any(slot.kind == param.name for slot in self._system.layout.slots)

    def _is_asked(self, action: Action, param: Param, context: Context) -> bool:
        if isinstance(param, Pick) and self._is_gear(param) and not param.required:
            return bool(
                param.asked or self._system.layout.slot(param.name).on(self._hero.sheet)[1:]
            )
        if isinstance(param, Number) and param.name == "level":
            return True
        if isinstance(param, Cells) and not self._hero.position:
            return False
        return action.verb == "face" or (action.verb != "delay" and param.is_asked(context))

    def _options(self, param: Param, context: Context) -> Iterator[SeatOption]:
        if isinstance(param, Someone):
            yield from self._people(param, context)
        elif isinstance(param, Cells):
            yield from self._fields(param, context)
        elif isinstance(param, Number):
            least = max(1, param.least)
            numbers = map(str, range(least, min(param.most + 1, least + _LISTED)))
            yield from (SeatOption(number, number) for number in numbers)
        elif isinstance(param, Pick):
            board, here = self._fight.board, self._stand
            around = neighbours(board, here) if board and here and param.name == "direction" else ()
            towards = {board.towards(here, cell): cell for cell in around if board and here}
            for option in param.options(context):
                if not option.blocked:
                    yield SeatOption(option.value, option.name, field=towards.get(option.value))

    def _people(self, param: Someone, context: Context) -> Iterator[SeatOption]:
        fight = self._fight
        among = [fight.combatants[handle] for handle in candidates(context, param)]
        for who in sorted(among, key=lambda who: fight.distance(self._hero, who) or 0)[:_LISTED]:
            apart = fight.distance(self._hero, who) or 0
            note: Text = msg("seat.fields_away", count=apart) if apart > 1 else ""
            yield SeatOption(
                str(self._numbers[who.id]), who.name, note, who.position, means=f"#{who.id}"
            )

    def _fields(self, param: Cells, context: Context) -> Iterator[SeatOption]:
        board, here = board_of(self._fight), position_of(self._hero)
        if not (param.movement or isinstance(param, Aim)):
            usual = param.opens_on(context)
            yield from (
                [SeatOption(cell_name(usual), cell_name(usual), field=usual)] if usual else []
            )
            return
        movement = param.movement and param.movement(self._system, self._fight, self._hero)
        routes, taken = movement and movement.routes(), self._fight.occupants()
        for cell in sorted(board.around(here, _REACH)):
            if movement and routes:
                if (blows := routes.blows(cell)) is not None and cell not in taken:
                    risky = bool(blows) or cell in movement.hazards
                    yield SeatOption(cell_name(cell), "", field=cell, risky=risky)
            elif cell not in board.walls:
                yield SeatOption(cell_name(cell), "", field=cell)


def second_try_name(system: System, kind: str) -> Text:
    roll = msg("seat.last_roll") if kind == "roll" else label(kind)
    return msg("seat.again", roll=roll, counter=system.luck)


def _asking_for(action: Action, param: Param) -> Text:
    if isinstance(param, Pick) and param.numeric:
        return msg("seat.share", pool=label(param.name))
    if isinstance(param, Cells):
        return msg("seat.part", action=action.title, part=msg("seat.tap_field"))
    is_sole = len(action.params) == 1
    return (
        action.title if is_sole else msg("seat.part", action=action.title, part=label(param.name))
    )


def _without(param: Param) -> Text:
    return msg("seat.stay" if isinstance(param, Cells) else "seat.no_target")


def _further(param: Param, options: list[SeatOption], picked: str) -> list[SeatOption]:
    """Further targets. An attack that can be repeated asks for each when its time has come."""
    if picked == DONE or not isinstance(param, Several) or param.repeats:
        return []
    rest = [option for option in options if option.value not in (picked, DONE)]
    return [SeatOption(DONE, msg("seat.no_more")), *rest] if rest else []
