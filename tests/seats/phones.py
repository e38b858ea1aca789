"""Phones at a server in this process, beside a GM at the keyboard."""

import asyncio
import json

from encounters.seats.register import SeatRegister, heroes_of
from encounters.seats.room import Room
from encounters.table.follower import Spectator
from encounters.web.broadcast import Broadcast
from encounters.web.gate import Gate
from encounters.web.site import site
from tui.cli.seat_sheet import describe

TABLE = "T" * 22


def app_for(home):
    def report(error):
        raise error

    spectator = Spectator(home, None)
    room = Room(home, spectator, None)
    broadcast = Broadcast(spectator, room, describe)
    app = site(broadcast, room, report)
    return Gate(app, TABLE, room.knows, frozenset({"localhost"}), ""), broadcast


class Phone:
    def __init__(self, table, token):
        self.table, self.token, self.taps = table, token, 0

    def call(self, path, body=None, meanwhile=None, **headers):
        """The status and the text. The GM's screen keeps polling while it waits."""
        (app, broadcast), sent = self.table.server, []
        route, _, query = path.partition("?")
        scope = {
            "type": "http",
            "method": "GET" if body is None else "POST",
            "path": f"/{self.token}/{route}",
            "query_string": query.encode(),
            "server": ("127.0.0.1", 80),
            "headers": [
                (key.replace("_", "-").encode(), value.encode())
                for key, value in ({"host": "localhost"} | headers).items()
            ],
        }

        async def receive():
            return {"type": "http.request", "body": body or b""}

        async def send(message):
            sent.append(message)

        async def run():
            task = asyncio.create_task(app(scope, receive, send))
            await asyncio.wait([task], timeout=0.001)
            while not task.done():
                (meanwhile or self.table.gm.poll)()
                broadcast.look()
                await asyncio.wait([task], timeout=0.03)
            task.result()

        asyncio.run(run())
        return sent[0]["status"], b"".join(each.get("body", b"") for each in sent).decode()

    @property
    def state(self):
        return json.loads(self.call("state")[1])

    @property
    def request(self):
        return self.state["request"]

    @property
    def offered(self):
        return [option["value"] for option in self.request["options"]]

    def post(self, request, value, **options):
        return self.call(
            "answer", json.dumps({"request": request, "value": value}).encode(), **options
        )

    def tap(self, *values):
        """An option by its value or its text, or dice."""
        for value in values:
            request = self.request
            named = (o["value"] for o in request["options"] if o["text"] == value)
            status, text = self.post(request["id"], next(named, value))
            assert status == 200, text
            self.taps += 1
        self.table.gm.poll()


class Seated:
    """`table["Anna"]` is her player's phone."""

    def __init__(self, gm):
        self.gm, encounter = gm, gm.encounter
        self.home, self.server = encounter.home, app_for(encounter.home)
        heroes = heroes_of(encounter.system.key, encounter.fight)
        seats = SeatRegister(self.home).seats_for(heroes)
        self.phones = {seat.name: Phone(self, seat.token) for seat in seats}

    def __getitem__(self, name):
        return self.phones[name]

    def restart_server(self):
        self.server = app_for(self.home)
