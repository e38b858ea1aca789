"""Requests to a Discord webhook. Its address is a secret, and is part of no error."""

from contextlib import suppress
from typing import Literal, NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgspec
import urllib3
from msgspec import Struct

from encounters.core.wording import Refusal

_TIMEOUT = urllib3.Timeout(connect=5, read=10)
_NO_PREVIEWS = 4
_MESSAGE_GONE = 10008
_LONGEST_BODY, _LONGEST_WAIT = 100_000, 3600.0

# "refused" is about one message, such as an old one that has been edited too often.
Outcome = Literal["done", "limited", "unreachable", "refused", "deleted"]


class Reply(NamedTuple):
    outcome: Outcome
    # In seconds, before the next request.
    wait: float = 0
    id: str = ""


class _Body(Struct):
    id: str | int = ""
    code: int = 0
    retry_after: float = 0


class Webhook:
    def __init__(self, address: str) -> None:
        self._address = urlsplit(address)
        self._pool = urllib3.PoolManager(retries=False, timeout=_TIMEOUT)

    def post(self, text: str) -> Reply:
        return self._request("POST", "", text)

    def edit(self, message: str, text: str) -> Reply:
        return self._request("PATCH", f"/messages/{message}", text)

    def delete(self, message: str) -> Reply:
        return self._request("DELETE", f"/messages/{message}", "")

    def _request(self, method: str, path: str, text: str) -> Reply:
        base = self._address
        query = [pair for pair in parse_qsl(base.query) if pair[0] != "wait"]
        query += [("wait", "true")] if method == "POST" else []
        url = base._replace(path=base.path.rstrip("/") + path, query=urlencode(query), fragment="")
        message = {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEWS}
        try:
            response = self._pool.request(
                method,
                url.geturl(),
                json=message if text else None,
                headers={"User-Agent": "Kampfrunde", "Connection": "close"},
                redirect=False,
                preload_content=False,
            )
            with response:
                data = response.read(_LONGEST_BODY)
        except urllib3.exceptions.HTTPError:
            return Reply("unreachable")
        body = _Body()
        with suppress(msgspec.MsgspecError):
            body = msgspec.json.decode(data, type=_Body)
        outcome = _outcome(response.status, body)
        if outcome == "done" and method == "POST" and not str(body.id).isalnum():
            raise Refusal("chat.no_webhook")
        return Reply(outcome, _wait(response, body), str(body.id))


def _outcome(status: int, body: _Body) -> Outcome:
    if status == 404 and body.code == _MESSAGE_GONE:
        return "deleted"
    if status in (401, 404):
        raise Refusal("chat.gone" if status == 404 else "chat.wrong_token")
    if 300 <= status < 400:
        raise Refusal("chat.no_webhook")
    if status == 429 and not body.code:
        return "limited"
    return "done" if status < 300 else "refused" if status < 500 else "unreachable"


def _wait(response: urllib3.BaseHTTPResponse, body: _Body) -> float:
    headers, waits = response.headers, [0, body.retry_after]
    is_spent = headers.get("X-RateLimit-Remaining") == "0"
    for name in ("Retry-After", *(["X-RateLimit-Reset-After"] if is_spent else [])):
        with suppress(ValueError):
            waits.append(float(headers.get(name, "")))
    return min(max(waits), _LONGEST_WAIT)
