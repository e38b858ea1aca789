"""Who gets in: the right Host and Origin, and a token as the first part of the path."""

import re
from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from secrets import compare_digest
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from encounters.core.wording import tr
from encounters.log.formats import Html

# The whole log is the exported page, which carries its style within.
_LOG_STYLE = b64encode(sha256(Html.style().encode()).digest()).decode()
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' {styles}; "
    "img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY.format(styles=f"'sha256-{_LOG_STYLE}'"),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}


# OBS adds its Custom CSS as an inline style.
_OVERLAY = {"Content-Security-Policy": _POLICY.format(styles="'unsafe-inline'")}


class Gate:
    def __init__(
        self,
        app: ASGIApp,
        token: str,
        is_seat: Callable[[str], bool],
        names: frozenset[str],
        url: str,
    ) -> None:
        """`url` is that of a proxy, which may or may not take its path off."""
        self._app, self._token, self._is_seat, self._names = app, token, is_seat, names
        self._proxy = urlsplit(url)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(
                    _HEADERS | (_OVERLAY if rest == "overlay" else {})
                )
            await send(message)

        inner = scope["path"].removeprefix(f"{self._proxy.path}/").removeprefix("/")
        token, slash, rest = inner.partition("/")
        is_table = compare_digest(token.encode(), self._token.encode())
        answer = self._app
        if not self._is_ours(scope):
            answer = PlainTextResponse(tr("web.foreign_host"), 400)
        elif not (is_table or self._is_seat(token)):
            answer = PlainTextResponse(tr("web.no_token"), 404)
        elif scope["method"] == "POST" and not self._is_own_page(Headers(scope=scope)):
            answer = PlainTextResponse(tr("web.foreign_origin"), 403)
        elif not slash:
            answer = RedirectResponse(f"{token}/")
        await answer(
            {**scope, "path": f"/{rest}", "seat": "" if is_table else token}, receive, guarded
        )

    def _is_own_page(self, headers: Headers) -> bool:
        """A program that is no browser names no origin."""
        hosts = headers.get("host"), re.sub(r":(80|443)$", "", self._proxy.netloc.lower()) or None
        origin = headers.get("origin")
        is_same = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        return is_same and (origin is None or origin.partition("://")[2] in hosts)

    def _is_ours(self, scope: Scope) -> bool:
        """Any port will do, since a tunnel may use another."""
        host = re.sub(r":\d+$", "", Headers(scope=scope).get("host", "")).strip("[]").lower()
        return host in self._names or host == scope["server"][0].removeprefix("::ffff:")
