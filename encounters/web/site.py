"""The paths under the secret address."""

from collections import defaultdict
from collections.abc import Callable

from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from encounters.core.wording import tr
from encounters.seats.room import Room
from encounters.web.answering import Answering
from encounters.web.broadcast import Broadcast
from encounters.web.network import PATIENCE_SECONDS
from encounters.web.options import BadOption, ViewOptions, read_options

MOST_VIEWERS = 240
# Beyond these, a seat's oldest stream gives way, as it is likely to be a dead one.
STREAMS_OF_A_SEAT = 4
# The library's own beat could fall between two pieces of an event.
_NEVER = 10**8


class EventStreams:
    """An app and no function, so that a viewer counts for as long as the response lasts."""

    def __init__(self, broadcast: Broadcast, room: Room) -> None:
        self._broadcast, self._room = broadcast, room
        # By a seat's token, the oldest first. The table's have none.
        self._open: defaultdict[str, list[object]] = defaultdict(list)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        query = Request(scope).query_params
        seat, own = scope["seat"], object()
        wanted, places = read_options(query.get("view", "state"), query, seat), self._open[seat]

        def goes_on() -> bool:
            return not seat or (own in places[-STREAMS_OF_A_SEAT:] and self._room.knows(seat))

        if len(places) >= MOST_VIEWERS:
            refused = PlainTextResponse(
                tr("web.full", most=MOST_VIEWERS), 503, {"Retry-After": "5"}
            )
            await refused(scope, receive, send)
            return
        stream = self._broadcast.stream(wanted, goes_on)
        response = EventSourceResponse(stream, ping=_NEVER, send_timeout=PATIENCE_SECONDS)
        places.append(own)
        if seat and places[STREAMS_OF_A_SEAT:]:
            self._broadcast.wake()
        try:
            await response(scope, receive, send)
        except* TimeoutError:
            # The viewer has stopped reading. An unfinished response closes the connection.
            pass
        finally:
            places.remove(own)


def site(broadcast: Broadcast, room: Room, report: Callable[[Exception], None]) -> Starlette:
    def wanted(view: str, request: Request) -> ViewOptions:
        if request.scope["seat"]:
            # A seat is shown the present, since it answers to what it is shown.
            broadcast.look()
        return read_options(view, request.query_params, request.scope["seat"])

    # All are coroutines, because Starlette would run a plain function in a thread.
    async def table(request: Request) -> Response:
        return HTMLResponse(broadcast.page(wanted("table", request)))

    async def overlay(request: Request) -> Response:
        return HTMLResponse(broadcast.page(wanted("overlay", request)))

    async def state(request: Request) -> Response:
        parts = broadcast.parts(wanted("state", request))
        return Response(parts["state"], media_type="application/json")

    async def log(request: Request) -> Response:
        text = broadcast.whole_log(wanted("table", request).lang)
        return HTMLResponse(text) if text else PlainTextResponse(tr("web.waiting"))

    async def refused(request: Request, refusal: Exception) -> Response:
        return PlainTextResponse(str(refusal), 400)

    async def failed(request: Request, error: Exception) -> Response:
        report(error)
        return PlainTextResponse(tr("web.failed"), 500)

    app = Starlette(
        routes=[
            Route("/", table),
            Route("/overlay", overlay),
            Route("/state", state),
            Route("/log", log),
            Route("/events", EventStreams(broadcast, room), methods=["GET"]),
            Route("/answer", Answering(broadcast, room).answer, methods=["POST"]),
            Mount("/static", StaticFiles(packages=[("encounters.web", "static")])),
        ],
        exception_handlers={BadOption: refused, Exception: failed},
    )
    # Its redirects would lead out of the secret address.
    app.router.redirect_slashes = False
    return app
