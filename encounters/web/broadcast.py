"""One follower for all viewers. Each change is rendered once, however many there are."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from functools import lru_cache

import msgspec
from sse_starlette import ServerSentEvent

from encounters.core.wording import language, use_language
from encounters.log.formats import Html
from encounters.log.story.document import chronicle
from encounters.table.follower import Spectator
from encounters.web import pages
from encounters.web.options import ViewOptions
from encounters.web.view import table_view

_POLL_SECONDS = 0.05
_KEPT = 32


@contextmanager
def _speaking(code: str) -> Iterator[None]:
    """The language is the process's, so nothing may be awaited in here."""
    usual = language()
    use_language(code)
    try:
        yield
    finally:
        use_language(usual)


class Broadcast:
    def __init__(self, spectator: Spectator) -> None:
        self._spectator = spectator
        self._changed = asyncio.Event()
        # Each of these is worked out once for the fight as it stands.
        self.parts = lru_cache(_KEPT)(self._parts)
        self.whole_log = lru_cache(_KEPT)(self._whole_log)
        self._events = lru_cache(_KEPT)(self._encoded)

    async def follow(self) -> None:
        while True:
            if self._spectator.look():
                for kept in (self.parts, self.whole_log, self._events):
                    kept.cache_clear()
                self._changed.set()
                self._changed = asyncio.Event()
            await asyncio.sleep(_POLL_SECONDS)

    async def stream(self, wanted: ViewOptions) -> AsyncIterator[bytes]:
        """Everything, and then what differs. Nothing queues: a slow viewer skips to the present."""
        sent: tuple[bytes, ...] = ()
        while True:
            changed, events = self._changed, self._events(wanted)
            if news := b"".join(event for event in events if event not in sent):
                yield news
            sent = events
            await changed.wait()

    def page(self, wanted: ViewOptions) -> str:
        with _speaking(wanted.lang):
            return pages.page(self.parts(wanted), wanted)

    def _parts(self, wanted: ViewOptions) -> dict[str, str]:
        with _speaking(wanted.lang):
            view = table_view(self._spectator.shown)
            if wanted.view == "state":
                return {"state": msgspec.json.encode(view).decode()}
            return pages.parts(view, wanted)

    def _encoded(self, wanted: ViewOptions) -> tuple[bytes, ...]:
        # An event without data would not be delivered.
        parts = self.parts(wanted).items()
        return tuple(ServerSentEvent(text or " ", event=name).encode() for name, text in parts)

    def _whole_log(self, lang: str) -> str | None:
        with _speaking(lang):
            evening = self._spectator.evening()
            return "".join(chronicle(Html(), evening, workings=True)) if evening else None
