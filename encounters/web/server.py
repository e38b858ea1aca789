"""The server's life: from taking the port to the signal that ends it."""

import asyncio
import os
from collections.abc import Callable
from ipaddress import ip_address

import uvicorn

from encounters.seats.register import fresh_token
from encounters.seats.room import Room
from encounters.storage.home import Home
from encounters.table.follower import Spectator
from encounters.web import network
from encounters.web.broadcast import Broadcast
from encounters.web.gate import Gate
from encounters.web.registry import Access, ServerRegistry, Serving
from encounters.web.seat_view import Describe
from encounters.web.site import site


class TableServer:
    def __init__(
        self,
        home: Home,
        name: str | None,
        host: str,
        port: int | None,
        url: str | None,
        *,
        new_token: bool,
        report: Callable[[Exception], None],
        describe: Describe,
    ) -> None:
        """Whatever can be refused is refused here, before the kept address changes."""
        url = None if url is None else network.checked_url(url)
        spectator = Spectator(home, name)
        room = Room(home, spectator, name)
        self._broadcast = Broadcast(spectator, room, describe)
        self._registry = ServerRegistry(home)
        kept = self._registry.access()
        self._listener = network.listen(host, kept.port if port is None else port)
        bound, taken = self._listener.getsockname()[:2]
        token = fresh_token() if new_token else kept.token
        self._registry.keep(Access(token, taken))
        app = site(self._broadcast, room, report)
        self._app = Gate(app, token, room.knows, network.own_names(host, url), url or "")
        self.serving = Serving(
            pid=os.getpid(),
            address=f"{url or network.origin(bound, taken)}/{token}/",
            port=taken,
            fight=name,
            public=not ip_address(bound).is_loopback,
            relayed=url is not None,
        )

    def run(self, answering: Callable[[], None]) -> None:
        network.allow_open_files()
        asyncio.run(self._run(answering))

    async def _run(self, answering: Callable[[], None]) -> None:
        config = uvicorn.Config(
            self._app,
            # Its log would hold the token, and a traceback for each viewer who is dropped.
            log_level="critical",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            date_header=False,
            # Streams never finish, so there is nothing to wait for.
            timeout_graceful_shutdown=0,
        )
        server = uvicorn.Server(config)
        following = asyncio.create_task(self._broadcast.follow())
        serving = asyncio.create_task(server.serve([self._listener]))
        while not (server.started or serving.done()):
            await asyncio.sleep(0.01)
        with self._registry.announcing(self.serving):
            answering()
            done, _ = await asyncio.wait((following, serving), return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
