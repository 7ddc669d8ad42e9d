"""Two rooms differ in their code alone. All that guessers and spectators are sent must be equal."""

import json
import re
from contextlib import ExitStack

import pytest

from parlour.classroom.live import channels
from parlour.icecream import Rules
from tests.support.rooms import Guest

# Each guess earns the same pegs from both codes.
CODES, GUESSES = ("1234", "1243"), ("5611", "2155")


class Transcript:
    def __init__(self, host, guests, stack):
        self.host = host
        self.guests = guests
        self.ears = [stack.enter_context(guest.listen()) for guest in guests]
        self.said = []
        self.take()

    def note(self, response):
        headers = {name: value for name, value in response.headers.items() if name != "date"}
        self.said.append(f"{response.status_code} {headers} {response.text}")

    def take(self):
        """Everything that each guest can ask for, and their frames up to now."""
        for guest, ear in zip(self.guests, self.ears, strict=True):
            room = guest.room()
            ear.until(lambda heard, room=room: heard == room)
            game = f"/games/{room['game_id'] or self.host.room()['game_id']}"
            pages = [f"/rooms/{guest.code}", game, f"{game}/replay"]
            calls = [guest.path, f"{guest.path}/results.csv", f"/api{game}", f"/api{game}/replay"]
            for path in [*pages, *calls, "/api/me", "/api/me/games", "/api/me/export"]:
                self.note(guest.device.get(path, headers={"Accept-Encoding": "identity"}))
            with guest.listen() as again:
                self.said.append(json.dumps(again.read()))

    def around_reveal(self, last_seeker):
        before = self.text()
        last_seeker.move(give_up=True)
        last_seeker.room()
        self.take()
        return before, "".join(self.text())

    def text(self):
        frames = [json.dumps(frame) for ear in self.ears for frame in ear.frames]
        said = re.sub(" ?".join(self.host.code), "ROOM", "\n".join([*self.said, *frames]))
        return re.sub(r"\b[0-9a-f]{20}\b", "ID", said).splitlines()


def play_match(server, code, monkeypatch):
    host = Guest.host(server.player(), "match", level="hard")
    guesser, third = (host.invite(server.player(), name) for name in ("Anna", "Ben"))
    watcher = host.invite(server.player(), "Gran", plays=False)
    host.start()
    with ExitStack() as stack:
        guests = [guesser, third, watcher, Guest(server.player(), host.code)]
        transcript = Transcript(host, guests, stack)
        host.move(code=code)
        transcript.take()
        # Sending the setter's move again must not tell whether it was that code.
        transcript.note(guesser.device.send_move(guesser.game() | {"turn": 0}, code=CODES[0]))
        for guess in GUESSES:
            transcript.note(guesser.device.send_move(guesser.game(), guess=guess))
            transcript.take()
        return transcript.around_reveal(guesser)


def play_race(server, code, monkeypatch):
    monkeypatch.setattr(Rules, "random_code", lambda rules, chance: code)
    host = Guest.host(server.player(), "race", level="hard", plays=False)
    early, slow = (host.invite(server.player(), name) for name in ("Anna", "Ben"))
    host.start()
    assert server.setup_of(early.game())["codes"] == [code]
    with ExitStack() as stack:
        transcript = Transcript(host, [host, early, slow, Guest(server.player(), host.code)], stack)
        moves = [
            (early, {"guess": GUESSES[0]}),
            (early, {"give_up": True}),
            (slow, {"guess": GUESSES[1]}),
        ]
        for racer, action in moves:
            transcript.note(racer.device.send_move(racer.game(), **action))
            transcript.take()
        return transcript.around_reveal(slow)


@pytest.mark.parametrize("play", [play_match, play_race])
def test_nothing_sent_before_the_reveal_depends_on_the_code(server, monkeypatch, play):
    monkeypatch.setattr(channels, "HEARTBEAT", 3600)
    monkeypatch.setattr(channels, "LOW_LEASE", 0)
    server.clock.stop_at(1_800_000_000)
    (first, revealed), (second, _) = (play(server, code, monkeypatch) for code in CODES)
    assert first == second
    # The transcript does catch a code where there is one.
    assert f'"code":"{CODES[0]}"' in revealed
