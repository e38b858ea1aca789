"""One follower for all viewers. Each change is rendered once, however many there are."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache

import msgspec
from sse_starlette import ServerSentEvent

from encounters.core.wording import language, use_language
from encounters.log.formats import Html
from encounters.log.story.document import chronicle
from encounters.seats.room import Room
from encounters.table.follower import Spectator
from encounters.web import pages
from encounters.web.options import ViewOptions
from encounters.web.seat_view import Describe, seat_view
from encounters.web.view import TableView, table_view

_POLL_SECONDS = 0.07
_KEPT = 32
# static/live.js takes two missed beats for a lost server.
_HEARTBEAT_SECONDS = 10
_HEARTBEAT = ServerSentEvent("{}", event="heartbeat").encode()
# A viewer who has stopped reading holds no more than this of its own.
_PIECE = 16 * 1024


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """The language is the process's, so nothing may be awaited in here."""
    usual = language()
    use_language(code)
    try:
        yield
    finally:
        use_language(usual)


class Broadcast:
    def __init__(self, spectator: Spectator, room: Room, describe: Describe) -> None:
        self._spectator, self._room, self._describe = spectator, room, describe
        self._changed = asyncio.Event()
        # Each of these is worked out once for the fight as it stands.
        self.whole_log = lru_cache(_KEPT)(self._whole_log)
        self._table = lru_cache(_KEPT)(self._table_view)
        # For the table, and for the seats, which also change while the fight does not.
        self._rendered = lru_cache(_KEPT)(self._render), lru_cache(_KEPT)(self._render)

    async def follow(self) -> None:
        while True:
            self.look()
            await asyncio.sleep(_POLL_SECONDS)

    def look(self) -> None:
        if fight_changed := self._spectator.look():
            for kept in (self.whole_log, self._table, self._rendered[0]):
                kept.cache_clear()
        if self._room.look(fight_changed=fight_changed):
            self._rendered[1].cache_clear()
            self.wake()

    def wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def stream(
        self, wanted: ViewOptions, goes_on: Callable[[], bool]
    ) -> AsyncIterator[bytes]:
        """Everything, and then what differs. Nothing queues: a slow viewer skips to the present."""
        sent: tuple[bytes, ...] = ()
        clock = asyncio.get_running_loop().time
        beat = clock() + _HEARTBEAT_SECONDS
        while goes_on():
            changed, events = self._changed, self._rendered[bool(wanted.seat)](wanted)[1]
            news, sent = [event for event in events if event not in sent], events
            for event in [b"".join(news)] if sum(map(len, news)) <= 4 * _PIECE else news:
                for start in range(0, len(event), _PIECE):
                    yield event[start : start + _PIECE]
            # The beat keeps its own time, or it would tell of steps that send nothing.
            with suppress(TimeoutError):
                async with asyncio.timeout_at(beat):
                    await changed.wait()
            if clock() >= beat:
                beat = clock() + _HEARTBEAT_SECONDS
                yield _HEARTBEAT

    def parts(self, wanted: ViewOptions) -> dict[str, str]:
        return self._rendered[bool(wanted.seat)](wanted)[0]

    def page(self, wanted: ViewOptions) -> str:
        parts = self.parts(wanted)
        with speaking(wanted.lang):
            return pages.page(parts, wanted)

    def _table_view(self, lang: str) -> TableView:
        with speaking(lang):
            return table_view(self._spectator.shown)

    def _render(self, wanted: ViewOptions) -> tuple[dict[str, str], tuple[bytes, ...]]:
        """The parts, and the same as events."""
        view = self._table(wanted.lang)
        sitting = self._room.sitting(wanted.seat) if wanted.seat else None
        with speaking(wanted.lang):
            if sitting:
                view = seat_view(view, self._spectator.shown, self._room, sitting, self._describe)
            if wanted.view == "state":
                parts = {"state": msgspec.json.encode(view).decode()}
            else:
                parts = pages.parts(view, wanted)
        # An event without data would not be delivered.
        return parts, tuple(
            ServerSentEvent(text or " ", event=name).encode() for name, text in parts.items()
        )

    def _whole_log(self, lang: str) -> str | None:
        with speaking(lang):
            evening = self._spectator.evening()
            return "".join(chronicle(Html(), evening, workings=True)) if evening else None
