"""`answer`, the one path that takes anything from a player."""

import asyncio
import time
from collections import defaultdict, deque

import msgspec
from msgspec import Struct
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from encounters.core.play.scene import Forbidden
from encounters.core.wording import Msg, Refusal, msg, say
from encounters.log.glossary import names_translated
from encounters.seats.room import Room
from encounters.seats.sitting import Sent
from encounters.web.broadcast import Broadcast, speaking
from encounters.web.network import PATIENCE_SECONDS
from encounters.web.options import read_options

MOST_BYTES = 1024
# So many posts for each seat in so many seconds.
MOST_POSTS, _SECONDS = 60, 10
# If the GM's screen is away for longer, the reply waits for it.
_SCREEN_SECONDS = 3
Verdict = tuple[int, Msg]
_NOT_OPEN = 409, msg("web.not_open")


class _Posted(Struct):
    request: str | int
    value: str


class Answering:
    def __init__(self, broadcast: Broadcast, room: Room) -> None:
        self._broadcast, self._room = broadcast, room
        self._posts: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=MOST_POSTS))

    async def answer(self, request: Request) -> Response:
        lang = read_options("state", request.query_params).lang
        status, why = await self._verdict(request, request.scope["seat"])
        headers = {"Retry-After": str(_SECONDS)} if status == 429 else {}
        with speaking(lang):
            return PlainTextResponse(say(why), status, headers)

    async def _verdict(self, request: Request, token: str) -> Verdict:
        if not token:
            return 403, msg("web.read_only")
        posts, now = self._posts[token], time.monotonic()
        if len(posts) == MOST_POSTS and now - posts[0] < _SECONDS:
            return 429, msg("web.too_fast")
        posts.append(now)
        try:
            body = b""
            async with asyncio.timeout(PATIENCE_SECONDS):
                async for piece in request.stream():
                    if len(body := body + piece) > MOST_BYTES:
                        return 413, msg("web.too_long", most=MOST_BYTES)
            posted = msgspec.json.decode(body, type=_Posted)
        except (ValueError, msgspec.MsgspecError, TimeoutError, ClientDisconnect):
            return 400, msg("web.no_answer")
        return await self._pass_on(token, posted.request, posted.value.strip())

    async def _pass_on(self, token: str, request: object, value: str) -> Verdict:
        self._broadcast.look()
        sitting = self._room.sitting(token) if self._room.knows(token) else None
        if not (sitting and sitting.question and request == sitting.request_id):
            return _NOT_OPEN
        try:
            sitting.check(value)
        except Refusal as refusal:
            return 422, names_translated(
                refusal.rule if isinstance(refusal, Forbidden) else refusal.reason
            )
        sent = sitting.answer(value)
        self._room.outdate()
        self._broadcast.look()
        return await self._taken(token, sent) if sent else (200, msg("web.taken"))

    async def _taken(self, token: str, sent: Sent) -> Verdict:
        """Whoever answers first counts, and only the GM's screen knows who that was."""
        deadline = time.monotonic() + _SCREEN_SECONDS
        while sent.files.stage(sent.handle, "said", "taken"):
            if time.monotonic() > deadline:
                return 200, msg("web.kept")
            is_open = self._room.sitting(token).is_asked(sent.reply)
            if not is_open and sent.files.remove(sent.handle, "said"):
                return _NOT_OPEN
            await asyncio.sleep(0.02)
        return 200, msg("web.taken")
