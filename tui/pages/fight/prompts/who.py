"""The question that is answered by pointing at combatants in the grid."""

from collections.abc import Callable, Sequence
from functools import partial
from string import digits

from encounters.core.model.state import Fight
from encounters.core.params import Several, Someone
from encounters.core.questions import Answer, Choice, Roll
from encounters.core.targets import candidates
from encounters.core.wording import Refusal, known, title, tr
from encounters.table.composition import Composition, Request
from encounters.table.rehearsal import Pending
from tui.kit.keys import Binding, Intent, bind
from tui.kit.prompts import Prompt
from tui.kit.text import Line, wrap
from tui.pages.fight.cursor import selection_keys
from tui.pages.fight.intents import Ask, Proceed
from tui.pages.fight.prompts.outlook import needed, preview, whole
from tui.pages.fight.prompts.parameter import question
from tui.pages.fight.prompts.stage import Give, back_key, heading, replaying
from tui.pages.fight.session import Session
from tui.pages.fight.target import first_choice
from tui.views.grid import brief


class WhoPrompt(Prompt):
    hint = "hint.target"

    def __init__(
        self,
        session: Session,
        title: str,
        question: str,
        fight: Fight,
        among: Sequence[int],
        done: Callable[[list[int]], Intent],
        *,
        keys: Callable[[], list[Binding]],
        outlook: Callable[[list[int], int], list[Line]],
        most: int = 1,
        nobody: str = "",
        digit: Callable[[str], Intent] | None = None,
    ) -> None:
        """`outlook` says what would follow from choosing those handles, in lines of a width.

        `nobody` is what choosing none of them means, if that is allowed.
        Between two rolls, `digit` takes a digit as the next die, and not as someone's number.
        """
        super().__init__(title)
        self._session, self._question, self._fight, self._among = session, question, fight, among
        self._done, self._keys, self._outlook = done, keys, outlook
        self._most, self._nobody, self._digit = most, nobody, digit
        self._earlier = [h for h in session.selection.ticked if h in among and most > 1][:most]

    @property
    def _handles(self) -> list[int]:
        selection = self._session.selection
        again = selection.handle in self._earlier[-1:] and not selection.digits
        again |= len(self._earlier) == self._most
        return (
            [*self._earlier, selection.handle] if selection.handle and not again else self._earlier
        )

    def bindings(self) -> list[Binding]:
        keys = selection_keys(self._session, self._fight, self._among)
        if self._digit:
            keys = [key for key in keys if "1" not in key.keys]
            keys.append(
                Binding(
                    {n: partial(self._digit, n) for n in digits}, tr("fight.roll_at_once"), "0–9"
                )
            )
        keys.append(bind("enter", tr("key.confirm"), self._confirm, quiet=True))
        if self._most > 1:
            keys.append(bind(" ", tr("key.another"), self._another))
        if self._nobody:
            keys.append(bind("tab", self._nobody, partial(self._done, [])))
        return [*keys, *self._keys()]

    def _another(self) -> None:
        if len(self._earlier) == self._most:
            raise Refusal("fight.too_many", count=self._most)
        if handle := self._session.selection.handle:
            self._earlier = [*self._earlier, handle]

    def _confirm(self) -> Intent:
        if not self._session.selection.handle and not self._nobody:
            raise Refusal("fight.pick_someone")
        return self._done(self._handles)

    def info(self, width: int) -> list[Line]:
        return self._outlook(self._handles, width) if self._handles else []

    def answer_lines(self, width: int) -> list[Line]:
        names = ", ".join(f"{h} {self._fight.combatants[h].name}" for h in self._handles)
        how = f"  ↑↓{'' if self._digit else ' 1–9'} {tr('key.choose')} · Enter {tr('key.confirm')}"
        return [
            (
                (f" {self._question}: ", ""),
                (names or self._nobody or tr("key.nobody"), "chosen"),
                (how, "faint"),
            )
        ]


def ask_who(
    session: Session,
    request: Request,
    param: Someone,
    give: Give,
    keys: Callable[[], list[Binding]],
) -> Ask:
    """For a parameter. It opens on whoever is likely to be meant."""

    def done(handles: list[int]) -> Intent:
        return (
            give(*map(_named, handles))
            if handles or not param.whole_side
            else give(param.whole_side)
        )

    def outlook(handles: list[int], width: int) -> list[Line]:
        command = session.composition.command.having(param.name, *map(_named, handles))
        lines = preview(session, command, width) if request.action.strikes else []
        chosen = (context.fight.combatants[handle] for handle in handles)
        friends = tuple(
            brief(who) for who in chosen if param.enemy and not who.opposes(context.actor)
        )
        if friends and not (param.friend and param.friend(context)):
            return [*wrap(tr("fight.own_side", names=friends), width, "alarm"), *lines]
        return lines

    context, handle = request.context, session.selection.handle
    among, nobody = candidates(context, param), "" if param.required else tr("key.nobody")
    if param.whole_side:
        nobody = tr(f"key.all_{param.whole_side}")
    elif known(own := f"ask.{request.action.verb}_no_{param.name}"):
        nobody = tr(own)
    if named := request.composition.command.args.get(param.name):
        handle = param.handles(named, context)[0]
    elif isinstance(param, Several) and (
        marked := [h for h in session.selection.ticked if h in among]
    ):
        if len(marked) > param.most:
            raise Refusal("fight.too_many", count=param.most)
        handle = marked[-1]
    elif param.enemy:
        handle = first_choice(session.encounter, context, param, handle)
    elif nobody:
        handle = None
    prompt = WhoPrompt(
        session,
        heading(request),
        question(request, param),
        context.fight,
        among,
        done,
        keys=keys,
        outlook=outlook,
        most=param.most if isinstance(param, Several) else 1,
        nobody=nobody,
    )
    return Ask(prompt, session.selection.at(handle))


def ask_next_target(session: Session, request: Request, pending: Pending, choice: Choice) -> Ask:
    """For a further attack, whose target is chosen when its time has come."""

    def aimed_at(handle: int) -> Composition:
        answer = Answer(choice.kind, word=str(handle), who=choice.who.id)
        return request.composition.answering(pending, answer)

    def done(handles: list[int]) -> Intent:
        if handles[0] not in among:
            raise Refusal("fight.pick_enemy")
        return Proceed(aimed_at(handles[0]))

    def outlook(handles: list[int], width: int) -> list[Line]:
        # For a later step that a correction plays again, the command is not that step's.
        is_open = handles[0] in among and not pending.later
        ahead = is_open and session.encounter.preview(aimed_at(handles[0]).command)
        return whole(needed(ahead), width) if isinstance(ahead, Roll) else []

    def dice_for_marked(digit: str) -> Intent:
        if (handle := session.selection.handle) not in among:
            raise Refusal("fight.pick_enemy")
        return Proceed(aimed_at(handle), digit)

    among = [int(option.value) for option in choice.options]
    types_dice = (request.composition.dice or choice.who.roller) == "table"
    # Without the action's first target, who may have fallen by now.
    deed = "" if pending.later else f": {title(request.action.title)}"
    prompt = WhoPrompt(
        session,
        replaying(pending) + brief(choice.who) + deed,
        tr("fight.next_target"),
        pending.scene.fight,
        among,
        done,
        keys=lambda: [back_key(session)],
        outlook=outlook,
        digit=dice_for_marked if types_dice else None,
    )
    return Ask(prompt, session.selection.at(among[0]))


def _named(handle: int) -> str:
    return f"#{handle}"
