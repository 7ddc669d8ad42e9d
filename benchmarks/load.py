"""A small HTTP client for loading a server on loopback: httpx would be slower than the server."""

import asyncio
import json
import re
import time
from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import NamedTuple, cast

from parlour import fields
from parlour.core.game import Json

LENGTH = re.compile(rb"content-length: (\d+)")
COOKIE = re.compile(rb"set-cookie: ([^;]+)")


class Refused(Exception):
    """With the status and the body."""


class Script(NamedTuple):
    """A game's options, and legal moves to make in it."""

    options: Json
    actions: Sequence[Json]


def scripts() -> dict[str, Script]:
    def clearing(deal: fields.Deal) -> list[Json]:
        return [{"path": list(path)} for path in deal.solution]

    return {
        # A code without doubles is never one of these, so all ten rows get played.
        "Ice Cream Code": Script(
            {"game": "icecream", "level": "hard"},
            [{"guess": f"11{2 + row % 5}{1 + row % 6}"} for row in range(10)],
        ),
        "Connect the Fields, 8×8": Script(
            {"game": "fields", "level": 1}, clearing(fields.journey(1))
        ),
        "Connect the Fields, 12×12": Script(
            {"game": "fields", "level": 40, "seed": 7}, clearing(fields.deal(level=40, seed=7))
        ),
    }


class Client(asyncio.Protocol):
    """One connection, with one player's cookie."""

    def __init__(self, port: int) -> None:
        self.cookie = "none=yet"
        self._host = f"127.0.0.1:{port}"
        self._received = b""
        self._answer: asyncio.Future[bytes] | None = None

    @classmethod
    async def connect(cls, port: int) -> "Client":
        loop = asyncio.get_running_loop()
        return (await loop.create_connection(lambda: cls(port), "127.0.0.1", port))[1]

    def request(self, path: str, body: Json | None = None) -> bytes:
        head = f" {path} HTTP/1.1\r\nHost: {self._host}\r\nCookie: {self.cookie}\r\n"
        if body is None:
            return f"GET{head}\r\n".encode()
        content = json.dumps(body)
        head += f"Origin: http://{self._host}\r\nContent-Type: application/json\r\n"
        return f"POST{head}Content-Length: {len(content)}\r\n\r\n{content}".encode()

    def send(self, request: bytes) -> asyncio.Future[bytes]:
        """The answer's body. Any status but a success is an error."""
        self._answer = asyncio.get_running_loop().create_future()
        if self.transport.is_closing():
            self.connection_lost(None)
        else:
            self.transport.write(request)
        return self._answer

    async def prepare(self, script: Script, games: int) -> list[bytes]:
        """Starts games, and gives the requests that play them."""
        requests = []
        for _ in range(games):
            view = json.loads(await self.send(self.request("/api/games", script.options)))
            requests += [
                self.request(f"/api/games/{view['id']}/moves", {"turn": turn, **action})
                for turn, action in enumerate(script.actions)
            ]
        return requests

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_exception(ConnectionError("The server closed the connection."))

    def data_received(self, data: bytes) -> None:
        self._received += data
        head, whole, body = self._received.partition(b"\r\n\r\n")
        length = LENGTH.search(head)
        if not whole or (length and len(body) < int(length[1])):
            return
        assert self._answer
        self._received = b""
        if cookie := COOKIE.search(head):
            self.cookie = cookie[1].decode()
        if head.startswith(b"HTTP/1.1 2"):
            self._answer.set_result(body)
        else:
            self._answer.set_exception(Refused(int(head[9:12]), body[:300]))


async def timed(clients: Sequence[Client], requests: Iterable[bytes]) -> list[float]:
    """One after another, through each of the clients in turn. Gives the seconds that each took."""
    waits = []
    for client, request in zip(cycle(clients), requests):
        start = time.perf_counter()
        await client.send(request)
        waits.append(time.perf_counter() - start)
    return waits
