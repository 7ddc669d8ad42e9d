import asyncio

import pytest

from parlour.core.play.runner import Inline
from parlour.hosts.server.wiring import build_services
from tests.support.devices import Direct
from tests.support.servers import Clock


class Playing(Direct):
    """One player, calling the application in this process."""

    def start(self, game, players=None, carry_on=False, **options):
        return self("start", game=game, options=options, players=players, carry_on=carry_on)

    def play(self, view, *actions):
        for action in actions:
            view = self("move", id=view["id"], turn=view["turn"], action=action)
            assert "refused" not in view, view
        return view

    def ask(self, view, topic):
        answer = self("advice", id=view["id"], question={"topic": topic})
        assert "refused" not in answer, answer
        return answer

    def solution(self, view):
        """Of the present board or code."""
        state = self.run(self.services.games.load(view["id"])).state
        if view["game"] == "icecream":
            return [{"guess": state.match.duel.code}]
        return [{"path": path.split()} for path in state.dealt.solution]

    def solve(self, view):
        return self.play(view, *self.solution(view))


@pytest.fixture
def clock():
    clock = Clock()
    clock.stop_at(1_800_000_000)
    return clock


@pytest.fixture
def new_player(sqlite, clock):
    def ticking():
        clock.advance(0.001)
        return clock()

    with asyncio.Runner() as runner:
        services = build_services(sqlite, ticking)
        services.games.runner = Inline()
        yield lambda: Playing(services, runner)
        services.pool.stop()


@pytest.fixture
def ada(new_player):
    return new_player()
