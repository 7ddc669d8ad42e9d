"""A room is driven at random beside a simple model of who is in it and what they have earned."""

from dataclasses import dataclass

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support.rooms import Guest

NAMES = ("Anna", "Ben", "Cleo")
PUPILS = st.sampled_from(NAMES)
ROWS = 10


@dataclass
class Go:
    moves: int = 0
    score: int = 0
    over: bool = False


class Model:
    """Races only; of a match it knows just that it is one round."""

    def __init__(self, rounds):
        self.roles, self.benched = {}, set()
        # Each series is a list of closed rounds, and each round a Go by name.
        self.series, self.rounds = [[]], rounds
        self.goes = None
        # The round waits for those who were removed, too.
        self.held = False

    @property
    def players(self):
        return [name for name, role in self.roles.items() if role == "plays"]

    def afresh(self):
        if self.series[-1]:
            self.series.append([])

    def settle(self, after_removal=False):
        if self.goes is None:
            return
        for name in self.players:
            self.goes.setdefault(name, Go())
        self.held |= after_removal and all(self.goes[name].over for name in self.players)
        if all(self.goes[name].over for name in (self.goes if self.held else self.players)):
            self.close()

    def close(self):
        counted = {name: go for name, go in self.goes.items() if self.roles[name] != "removed"}
        self.series[-1].append(counted)
        self.goes, self.held = None, False


def standings(rounds, roles):
    """By name: place, score, and the score and moves of each round played."""
    names = {name for goes in rounds for name in goes if roles[name] != "removed"}
    played = {n: [(goes[n].score, goes[n].moves) for goes in rounds if n in goes] for n in names}
    scores = {name: sum(score for score, _ in own) for name, own in played.items()}
    return {
        name: (1 + sum(other > score for other in scores.values()), score, played[name])
        for name, score in scores.items()
    }


class RoomBesideModel(RuleBasedStateMachine):
    def __init__(self, server, devices):
        super().__init__()
        self.server = server
        self.host = Guest.host(devices["Host"], "race", level="hard", rounds=2, plays=False)
        self.guests = {name: Guest(devices[name], self.host.code) for name in NAMES}
        self.model, self.numbers = Model(rounds=2), {}

    def teardown(self):
        self.host.send("DELETE")

    def about(self, name):
        return f"/players/{self.numbers[name]}"

    @initialize()
    def begin(self):
        self.join("Anna")
        self.join("Ben")
        self.start()

    @rule(name=PUPILS)
    def join(self, name):
        response = self.guests[name].send("POST", "/join", name=name, plays=True)
        assert (response.status_code == 403) == (self.model.roles.get(name) == "removed")
        if response.status_code == 200:
            self.numbers[name] = response.json()["you"]["number"]
            self.model.roles[name] = "watches" if name in self.model.benched else "plays"
            self.model.settle()

    @rule(name=PUPILS, by_host=st.booleans())
    def part(self, name, by_host):
        if self.model.roles.get(name) in ("plays", "watches"):
            (self.host if by_host else self.guests[name]).do("DELETE", self.about(name))
            if not by_host and name in (self.model.goes or ()):
                self.model.goes[name].over = True
                self.model.settle()
            self.model.roles[name] = "removed" if by_host else "left"
            self.model.settle(after_removal=by_host)

    @rule(name=PUPILS, plays=st.booleans())
    def cast(self, name, plays):
        model = self.model
        if model.roles.get(name, "left") == "left":
            return
        response = self.host.send("PATCH", self.about(name), plays=plays)
        racing = model.goes is not None and model.roles[name] == "plays"
        assert response.status_code == (409 if racing and not plays else 200)
        if response.status_code == 200:
            model.roles[name] = "plays" if plays else "watches"
            (model.benched.discard if plays else model.benched.add)(name)
            model.settle()

    @precondition(lambda self: self.model.goes is not None)
    @rule(name=PUPILS, misses=st.integers(0, 2), cracks=st.booleans())
    def guess(self, name, misses, cracks):
        if name not in self.model.players:
            return
        go, guest = self.model.goes[name], self.guests[name]
        view = guest.game()
        assert (view["status"] == "over") == go.over
        code = self.server.setup_of(view)["codes"][0]
        for guess in ["1111"] * misses + [code] * cracks:
            if not go.over:
                view = guest.device.move(view, guess=guess)
                go.moves += 1
                go.score = ROWS - go.moves if guess == code else 0
                go.over = guess == code or go.moves == ROWS
        self.model.settle()

    @precondition(lambda self: self.model.goes is None and self.model.players)
    @rule()
    def start(self):
        self.host.start()
        if len(self.model.series[-1]) == self.model.rounds:
            self.model.afresh()
        self.model.goes = {}
        self.model.settle()

    @precondition(lambda self: self.model.goes is not None)
    @rule()
    def end(self):
        self.host.do("POST", "/end")
        self.model.close()

    @precondition(lambda self: self.model.held)
    @rule()
    def wait(self):
        self.server.clock.advance(60)
        self.model.held = False
        self.model.settle()

    @precondition(lambda self: self.model.goes is None)
    @rule(rounds=st.integers(1, 2), match_first=st.booleans())
    def change_game(self, rounds, match_first):
        model = self.model
        if match_first and len(model.players) > 1:
            self.host.do("PUT", "/game", kind="match", game="icecream")
            self.host.start()
            self.host.do("POST", "/skip")
            assert self.host.do("POST", "/end")["view"]["status"] == "over"
            model.afresh()
            model.series[-1].append({name: Go() for name in model.players})
        self.host.do("PUT", "/game", kind="race", game="icecream", level="hard", rounds=rounds)
        model.afresh()
        model.rounds = rounds

    @invariant()
    def podium_api_and_export_say_what_the_model_does(self):
        model, room = self.model, self.host.room()
        assert {player["name"] for player in room["players"]} == set(model.players)
        assert (room["status"] == "playing") == (model.goes is not None)
        expected = [standings(rounds, model.roles) for rounds in model.series if rounds]
        assert expected == [
            {
                line["name"]: (
                    line["place"],
                    line["score"],
                    [(each["score"], each["moves"]) for each in line["rounds"]],
                )
                for line in board["standings"]
            }
            for board in self.host.do("GET", "/results")
        ]
        present = {
            name: line[:2] for name, line in standings(model.series[-1], model.roles).items()
        }
        assert {s["name"]: (s["place"], s["score"]) for s in room["standings"]} == present
        rows = [row.split(",") for row in self.host.csv()[1:]]
        assert {row[1]: (int(row[0]), int(row[2])) for row in rows if row[0]} == present


def test_closed_rounds_never_change_whatever_people_do(server):
    devices = {name: server.player() for name in ("Host", *NAMES)}
    server.clock.stop_at(server.clock())
    # Shrinking a failure through a real server would take minutes.
    examples = settings().max_examples // 6
    brief = settings(max_examples=examples, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(lambda: RoomBesideModel(server, devices), settings=brief)
