"""A stand-in for a Discord webhook on loopback, with its limits and errors."""

import json
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Event, Thread
from urllib.parse import parse_qs, urlsplit

TOKEN = "s3cr3t-t0ken"


class Channel:
    def __init__(self, clock=time.monotonic):
        self.messages, self.requests, self.faults = {}, [], []
        # What the next requests meet: a status with its body, or "hang" or "lose" the answer.
        self.troubles = []
        self._clock, self._ids, self._closing = clock, count(1), Event()
        channel = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                channel._answer(self)

            do_POST = do_PATCH = do_DELETE = answer

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}/api/1/{TOKEN}?thread_id=7"
        Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    @property
    def texts(self):
        return list(self.messages.values())

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def within(self, seconds):
        return [moment for moment in self.requests if moment > self._clock() - seconds]

    def _answer(self, request):
        self.requests.append(self._clock())
        data = request.rfile.read(int(request.headers.get("Content-Length", 0)))
        trouble = self.troubles.pop(0) if self.troubles else None
        if len(self.within(2)) > 5 or len(self.within(60)) > 30:
            self.faults.append("too fast")
            trouble = 429, {"retry_after": 2.0}
        is_carried_out = not isinstance(trouble, tuple)
        status, body = self._carry_out(request, data) if is_carried_out else trouble
        if trouble == "hang":
            self._closing.wait(30)
        if trouble not in ("hang", "lose"):
            request.send_response(status)
            request.end_headers()
            request.wfile.write(json.dumps(body).encode() if body else b"")

    def _carry_out(self, request, data):
        url, sent = urlsplit(request.path), json.loads(data or "{}")
        query, message = parse_qs(url.query), url.path.partition("/messages/")[2]
        is_sound = not sent or (
            sent["allowed_mentions"] == {"parse": []}
            and 0 < len(sent["content"].encode("utf-16-le")) <= 4000
        )
        if not (is_sound and query["thread_id"] == ["7"] and request.headers["User-Agent"]):
            self.faults.append(sent)
            return 400, {"code": 50035}
        if request.command == "POST":
            self.messages[message := str(next(self._ids))] = sent["content"]
            return (200, {"id": message}) if query.get("wait") == ["true"] else (204, None)
        if message not in self.messages:
            return 404, {"code": 10008}
        if request.command == "DELETE":
            del self.messages[message]
            return 204, None
        self.messages[message] = sent["content"]
        return 200, {"id": message}
