"""The paths under the secret address."""

from collections.abc import Callable

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from encounters.core.wording import tr
from encounters.web.broadcast import Broadcast
from encounters.web.network import PATIENCE_SECONDS
from encounters.web.options import BadOption, read_options

# It stays below the 256 open files that macOS allows a process.
MOST_VIEWERS = 240
# static/live.js takes two missed beats for a lost server.
_HEARTBEAT_SECONDS = 10


class EventStreams:
    """An app and no function, so that a viewer counts for as long as the response lasts."""

    def __init__(self, broadcast: Broadcast) -> None:
        self._broadcast, self._viewers = broadcast, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        query = Request(scope).query_params
        wanted = read_options(query.get("view", "state"), query)
        if self._viewers >= MOST_VIEWERS:
            refused = PlainTextResponse(
                tr("web.full", most=MOST_VIEWERS), 503, {"Retry-After": "5"}
            )
            await refused(scope, receive, send)
            return
        response = EventSourceResponse(
            self._broadcast.stream(wanted),
            ping=_HEARTBEAT_SECONDS,
            ping_message_factory=lambda: ServerSentEvent("{}", event="heartbeat"),
            send_timeout=PATIENCE_SECONDS,
        )
        self._viewers += 1
        try:
            await response(scope, receive, send)
        except* TimeoutError:
            # The viewer has stopped reading. An unfinished response closes the connection.
            pass
        finally:
            self._viewers -= 1


def site(broadcast: Broadcast, report: Callable[[Exception], None]) -> Starlette:
    # All are coroutines, because Starlette would run a plain function in a thread.
    async def table(request: Request) -> Response:
        return HTMLResponse(broadcast.page(read_options("table", request.query_params)))

    async def overlay(request: Request) -> Response:
        return HTMLResponse(broadcast.page(read_options("overlay", request.query_params)))

    async def state(request: Request) -> Response:
        parts = broadcast.parts(read_options("state", request.query_params))
        return Response(parts["state"], media_type="application/json")

    async def log(request: Request) -> Response:
        text = broadcast.whole_log(read_options("table", request.query_params).lang)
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
            Route("/events", EventStreams(broadcast), methods=["GET"]),
            Mount("/static", StaticFiles(packages=[("encounters.web", "static")])),
        ],
        exception_handlers={BadOption: refused, Exception: failed},
    )
    # Its redirects would lead out of the secret address.
    app.router.redirect_slashes = False
    return app
