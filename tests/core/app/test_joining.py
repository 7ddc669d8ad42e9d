"""Joining two devices loses no finished game, star or streak, and counts no daily puzzle twice."""

import asyncio
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from parlour import fields
from parlour.core.play.runner import Inline
from parlour.hosts.server.wiring import build_services
from tests.support.databases import emptied
from tests.support.devices import Direct
from tests.support.servers import Clock, ok, refusal

NOON = datetime(2027, 3, 28, 12, tzinfo=UTC)
DAILY = f"/api/daily/icecream/{NOON.date()}"


def join(giver, taker):
    code = ok(giver.post("/api/me/transfer"), 201)["code"]
    ok(taker.post("/api/me/transfer/redeem", json={"code": code}), 204)


@pytest.mark.parametrize("finisher_gives", [True, False])
def test_the_first_finished_go_stands_and_no_other_can_be_played(any_server, finisher_gives):
    any_server.clock.stop_at(NOON.timestamp())
    finisher, looker = any_server.player(), any_server.player()
    ok(looker.put("/api/me/name", json={"name": "Ola"}), 204)
    spare, view = ok(looker.post(DAILY)), ok(finisher.post(DAILY))
    [code] = any_server.setup_of(view)["codes"]
    finisher.move(finisher.move(view, guess="1111"), guess=code)
    join(*(finisher, looker)[:: 1 if finisher_gives else -1])
    assert looker.see(spare)["status"] == "over"
    refusal(looker.send_move(spare, guess=code), 409)
    standing = {"game_id": view["id"], "finished": True, "streak": 1, "longest_streak": 1}
    assert ok(looker.get(DAILY)) == ok(finisher.get(DAILY)) == standing
    leaders = ok(looker.get(f"/api/leaderboards/daily.icecream.{NOON.date()}"))
    assert [(line["name"], line["score"]) for line in leaders] == [("Ola", 8)]


def test_a_daily_puzzle_left_to_its_clock_with_no_move_is_no_streak(server, player):
    server.clock.stop_at(NOON.timestamp())
    daily = f"/api/daily/fields/{NOON.date()}"
    ok(player.post(daily))
    server.clock.advance(1000)
    assert [ok(player.get(daily))[name] for name in ("finished", "streak")] == [True, 0]


DEVICES = st.sampled_from(range(3))


class Household(RuleBasedStateMachine):
    """Three devices, beside a model of what each has finished."""

    def __init__(self, database):
        super().__init__()
        self.closing = ExitStack()
        runner = self.closing.enter_context(asyncio.Runner())
        self.clock, self.day = Clock(), NOON.date()
        self.clock.stop_at(NOON.timestamp())
        self.services = build_services(emptied(database), self.clock)
        self.services.app.runner = Inline()
        self.devices = [Direct(self.services, runner) for _ in range(3)]
        # Each device's open page, which it does not reload.
        self.pages = {}
        # By the device that played them: scores by id, daily goes in order, and stars.
        self.finished, self.goes, self.stars = [], [], set()

    def teardown(self):
        self.closing.close()

    def ours(self, device):
        player = self.devices[device].player
        return {number for number, other in enumerate(self.devices) if other.player == player}

    @rule(device=DEVICES)
    def open_the_daily(self, device):
        self.pages[device] = self.devices[device]("open_daily", game="icecream", day=str(self.day))

    @rule(device=DEVICES, to_the_end=st.booleans())
    def play_the_daily(self, device, to_the_end):
        if device not in self.pages:
            self.open_the_daily(device)
        self.clock.advance(1)
        call, page = self.devices[device], self.pages[device]
        [code] = call.run(self.services.games.load(page["id"])).stored.setup["codes"]
        view = call(
            "move",
            id=page["id"],
            turn=page["turn"],
            action={"guess": code if to_the_end else "1111"},
        )
        if "refused" in view:
            del self.pages[device]
            return
        self.pages[device] = view
        if view["status"] == "over" and all(id != view["id"] for _, id, _ in self.finished):
            assert not any(
                by in self.ours(device) and day == page["day"] for by, day, _ in self.goes
            )
            self.finished.append((device, view["id"], view["score"]))
            self.goes.append((device, page["day"], view["id"]))

    @rule(device=DEVICES)
    def clear_a_board(self, device):
        call = self.devices[device]
        view = call("start", game="fields", options={"practice": True})
        for action in [*({"path": path} for path in fields.journey(1).solution), {"stop": True}]:
            view = call("move", id=view["id"], turn=view["turn"], action=action)
        self.finished.append((device, view["id"], view["score"]))
        self.stars.add(device)

    @rule()
    def sleep(self):
        self.clock.advance(timedelta(1).total_seconds())
        self.day += timedelta(1)

    @rule(giver=DEVICES, taker=DEVICES)
    def join(self, giver, taker):
        players, run = self.services.players, self.devices[0].run
        run(players.join(self.devices[taker].player, into=self.devices[giver].player))
        for device in self.devices:
            device.player = run(players.identify(device.token)).player

    @invariant()
    def nothing_is_lost_or_doubled(self):
        for device, call in enumerate(self.devices):
            ours, first_goes = self.ours(device), {}
            for by, day, id in self.goes:
                if by in ours:
                    first_goes.setdefault(day, id)
            for day, id in first_goes.items():
                assert call("daily", game="icecream", day=day)["game_id"] == id
            streak, day = 0, self.day - timedelta(str(self.day) not in first_goes)
            while str(day - timedelta(streak)) in first_goes:
                streak += 1
            assert call("daily", game="icecream", day=str(self.day))["streak"] == streak
            history = call("export")["games"]
            kept = {(line["id"], line["score"]) for line in history if line["over"]}
            assert kept >= {(id, score) for by, id, score in self.finished if by in ours}
            counted = [line["id"] for line in history if line["day"] in first_goes]
            assert sorted(counted) == sorted(first_goes.values())
            stars = call("me")["progress"].get("fields.stars.1", 0)
            assert stars == (3 if ours & self.stars else 0)


def test_a_daily_puzzle_counts_once_however_players_are_joined(sqlite):
    few = settings(max_examples=settings().max_examples // 6, stateful_step_count=16)
    run_state_machine_as_test(lambda: Household(sqlite), settings=few)


def test_a_device_that_has_never_played_can_join(server, player):
    view, newcomer = player.start("icecream"), server.player()
    join(player, newcomer)
    assert newcomer.see(view) == view


def test_a_key_names_both_players_and_merges_them_only_when_asked(server):
    sister, brother = server.player(), server.player()
    ok(sister.put("/api/me/profile", json={"nickname": "Ola"}))
    hers, his = sister.start("icecream"), brother.start("icecream")
    key = {"code": ok(sister.post("/api/me/transfer"), 201)["code"]}
    assert ok(brother.post("/api/me/transfer/preview", json=key)) == {
        "theirs": {"picture": 0, "nickname": "Ola", "games": 1},
        "own": {"picture": 0, "nickname": None, "games": 1},
    }
    ok(brother.post("/api/me/transfer/redeem", json=key | {"merge": False}), 204)
    assert brother.move(hers, guess="1111") == sister.see(hers)
    refusal(brother.get(f"/api/games/{his['id']}"), 404)
    profiles = ok(brother.post("/api/me/profiles/1/use"))
    assert ([each["nickname"] for each in profiles], brother.see(his)) == ([None, "Ola"], his)
    refusal(sister.get(f"/api/games/{his['id']}"), 404)


def test_a_device_that_is_signed_out_can_neither_read_nor_move(server):
    phone = server.player(headers={"User-Agent": "Mozilla/5.0 (Linux; Android 14)"})
    tablet, view = server.player(), phone.start("icecream")
    assert "only device" in refusal(phone.delete("/api/me/devices/this"), 409)
    join(phone, tablet)
    view = tablet.move(view, guess="1111")
    listed = {each["kind"]: each for each in ok(phone.get("/api/me/devices"))}
    assert {kind: each["current"] for kind, each in listed.items()} == {"Android": True, "": False}
    spare = {"code": ok(tablet.post("/api/me/transfer"), 201)["code"]}
    ok(phone.delete(f"/api/me/devices/{listed['']['id']}"), 204)
    refusal(tablet.send_move(view, guess="2222"), 404)
    refusal(tablet.post("/api/me/transfer/redeem", json=spare), 404)
    assert phone.see(view) == view
