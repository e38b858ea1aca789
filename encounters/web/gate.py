"""Who gets in: the right Host header, and the token as the first part of the path."""

import re
from base64 import b64encode
from hashlib import sha256
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from encounters.core.wording import tr
from encounters.log.formats import Html

# The whole log is the exported page, which carries its style within.
_LOG_STYLE = b64encode(sha256(Html.style().encode()).digest()).decode()
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    f"style-src 'self' 'sha256-{_LOG_STYLE}'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}


class Gate:
    def __init__(self, app: ASGIApp, token: str, names: frozenset[str], prefix: str) -> None:
        """`prefix` is the path of a proxy, which may or may not take it off."""
        self._app, self._token, self._names, self._prefix = app, token, names, prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        inner = scope["path"].removeprefix(f"{self._prefix}/").removeprefix("/")
        token, slash, rest = inner.partition("/")
        answer = self._app
        if not self._is_ours(scope):
            answer = PlainTextResponse(tr("web.foreign_host"), 400)
        elif not compare_digest(token.encode(), self._token.encode()):
            answer = PlainTextResponse(tr("web.no_token"), 404)
        elif not slash:
            answer = RedirectResponse(f"{self._token}/")
        await answer({**scope, "path": f"/{rest}"}, receive, guarded)

    def _is_ours(self, scope: Scope) -> bool:
        """Any port will do, since a tunnel may use another."""
        host = re.sub(r":\d+$", "", Headers(scope=scope).get("host", "")).strip("[]").lower()
        return host in self._names or host == scope["server"][0].removeprefix("::ffff:")
