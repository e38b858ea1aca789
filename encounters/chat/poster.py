"""Brings a channel into line with the fight, one request at a time.

Nothing is queued. Each request mends one difference to the fight as it then stands, so steps merge
while it waits, and an undo is no different from a step.
"""

import os
import time
from collections.abc import Callable
from itertools import zip_longest

from filelock import Timeout

from encounters.chat.messages import messages
from encounters.chat.pace import Pace
from encounters.chat.store import ChatStore, Message, PosterNotice, Progress, digest
from encounters.chat.webhook import Reply, Webhook
from encounters.core.wording import Refusal
from encounters.storage.home import Home
from encounters.storage.notices import lock_for
from encounters.table.campaign import PAUSE_SECONDS
from encounters.table.follower import Spectator

_POLL_SECONDS = 0.05
# A post whose answer is lost cannot be found again. So it holds only this, and an edit, which can
# be repeated, brings the text.
PLACEHOLDER = "…"
# For a message that was refused, while the others go on.
_REST_SECONDS = 60


class Poster:
    def __init__(
        self,
        home: Home,
        name: str | None,
        address: str,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._spectator, self._is_named = Spectator(home, name), bool(name)
        self._store, self._address, self._clock = ChatStore(home), address, clock
        self._webhook, self._pace = Webhook(address), Pace()
        self._posted = self._store.posted(address)
        # The texts of each fight that it has followed, the earliest first.
        self._wanted: dict[str, list[str]] = {}
        # By message: when it was last edited, or until when it rests.
        self._due: dict[str, float] = {}
        self.progress: Progress = "following"

    def run(self, report: Callable[[Progress], None]) -> None:
        with self._store.announcing(PosterNotice(os.getpid(), self.progress)) as announce:
            try:
                held = lock_for(self._store.channel(self._address)).acquire(timeout=2)
            except Timeout:
                raise Refusal("chat.taken") from None
            with held:
                # Another may have posted until now.
                self._posted = self._store.posted(self._address)
                report(told := self.progress)
                while True:
                    if not self.step():
                        time.sleep(_POLL_SECONDS)
                    if told != (told := self.progress):
                        announce(PosterNotice(os.getpid(), told))
                        report(told)

    def step(self) -> bool:
        """Whether it has sent a request."""
        if not self._pace.is_due(self._clock()):
            return False
        self._look()
        for fight, texts in self._wanted.items():
            if answer := self._mend(self._posted.fights.setdefault(fight, []), texts):
                failed = answer.outcome != "done" and not answer.wait
                self._pace.answered(self._clock(), answer.wait, failed=failed)
                self.progress = "done" if answer.outcome == "deleted" else answer.outcome
                self._store.keep_posted(self._address, self._posted)
                return True
        return False

    def _look(self) -> None:
        if not (self._spectator.look() and (shown := self._spectator.shown)):
            return
        is_old = shown.ended is not None and shown.ended < time.time() - PAUSE_SECONDS
        if self._is_named or shown.id in self._posted.fights or not is_old:
            self._wanted[shown.id] = messages(shown)

    def _mend(self, posted: list[Message], texts: list[str]) -> Reply | None:
        now = self._clock()
        wrong = [
            (message, text)
            for message, text in zip_longest(posted, texts[: len(posted)])
            if (text is None or message.digest != digest(text))
            and self._due.get(message.id, 0) <= now
        ]
        # Whichever has waited longest comes first, so that a growing round starves no other.
        message, text = min(wrong, key=lambda w: self._due.get(w[0].id, 0), default=(None, None))
        is_filling = message and not message.digest
        # The last two texts keep changing. Those before them are put right before more is posted.
        is_behind = any(each in posted[: len(texts) - 2] for each, _ in wrong if texts[2:])
        if len(posted) < len(texts) and not (is_filling or is_behind):
            answer = self._webhook.post(PLACEHOLDER)
            posted += [Message(answer.id)] if answer.outcome == "done" else []
            return answer
        return self._change(posted, message, text) if message else None

    def _change(self, posted: list[Message], message: Message, text: str | None) -> Reply:
        # If this process ends before the answer, the next must not trust the old digest.
        message.digest = ""
        self._store.keep_posted(self._address, self._posted)
        answer = self._webhook.edit(message.id, text) if text else self._webhook.delete(message.id)
        self._due[message.id] = self._clock() + _REST_SECONDS * (answer.outcome == "refused")
        if answer.outcome == "deleted" or (answer.outcome == "done" and not text):
            posted.remove(message)
        elif answer.outcome == "done" and text:
            message.digest = digest(text)
        return answer
