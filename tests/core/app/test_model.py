"""Whatever a household does with its devices, each game is the right player's, exactly once."""

import asyncio
import json
import math
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import NamedTuple

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from playwright.async_api import async_playwright

from parlour.core.play.games import DAY
from parlour.core.play.merging import STEM
from tests.core.app.households import Browser, Site, Tablet
from tests.support.browsing import THRIFT, launch
from tests.support.databases import emptied
from tests.support.indexeddb import storage_scripts
from tests.support.releases import postgresql_for_a_release
from tests.support.servers import Clock

DEVICES = st.integers(0, 2)
ANY = st.integers(0, 7)


class Game(NamedTuple):
    stem: str
    # When each move was made.
    trail: tuple[float, ...]
    score: int

    @classmethod
    def of(cls, exported):
        trail = tuple(move["at"] for move in exported["moves"])
        return cls(exported["id"][:STEM], trail, exported["score"])

    def begins(self, other):
        return self.stem == other.stem and other.trail[: len(self.trail)] == self.trail


@dataclass(eq=False)
class Person:
    own: set[Game] = field(default_factory=set)
    passes: list["Person"] = field(default_factory=list)

    @property
    def games(self):
        return [*self.own, *(game for each in self.passes for game in each.own)]

    def take(self, games):
        held = {game for each in self.passes for game in each.own}
        games = self.own | set(games)
        beaten = {a for a in games for b in games | held if a != b and a.begins(b)}
        self.own = games - beaten - held


@dataclass(eq=False)
class Member(Person):
    number: int = 0
    key: str = ""
    removed: bool = False


@dataclass
class Keys:
    """What the model expects of one device."""

    held: list[Person] = field(default_factory=list)
    present: Person | None = None

    def use(self, person):
        self.held += [person] * (person not in self.held)
        self.present = person

    def drop(self, person):
        self.held = [each for each in self.held if each is not person]
        if self.present is person:
            self.present = next(iter(self.held), None)


class Household(RuleBasedStateMachine):
    """What both hosts can do."""

    def __init__(self, clock, devices):
        super().__init__()
        self.clock, self.devices = clock, devices
        self.keys, self.files, self.names = [Keys() for _ in devices], [], 0

    def name(self):
        self.names += 1
        return f"Child {self.names}"

    def present(self, at):
        """Everybody has a name, so that no blank profile is taken over."""
        if self.keys[at].present is None:
            self.devices[at].must("edit_profile", nickname=self.name())
            self.keys[at].use(Person())
        return self.keys[at].present

    def guess(self, at, view, person, before, *, right):
        self.clock.advance(1)
        action = {"guess": self.devices[at].code_of(view) if right else "111"}
        view = self.devices[at].must("move", id=view["id"], turn=view["turn"], action=action)
        game = Game(view["id"][:STEM], (*before.trail, self.clock()), view["score"])
        person.own = person.own - {before} | {game}

    @initialize()
    def a_game_has_been_there_and_back(self):
        """So that even a short run has copies to merge."""
        for at in range(len(self.devices)):
            self.play(at, right=at > 0)
        for here, there in ((0, 1), (1, 0)):
            self.play_on(here, right=False)
            self.save(here)
            self.load(there, which=here, merge=True)

    @rule(at=DEVICES, right=st.booleans())
    def play(self, at, right):
        person = self.present(at)
        self.clock.advance(1)
        view = self.devices[at].must("start", game="icecream", options={"level": "medium"})
        self.guess(at, view, person, Game("", (), 0), right=right)

    @rule(at=DEVICES, right=st.booleans())
    def play_on(self, at, right):
        person = self.present(at)
        for game in self.devices[at].must("export")["games"]:
            if not game["over"]:
                return self.guess(at, game["view"], person, Game.of(game), right=right)
        return None

    @rule(at=DEVICES)
    def add_a_profile(self, at):
        self.present(at)
        if len(self.keys[at].held) < 4:
            self.devices[at].must("add_profile", picture=1, nickname=self.name())
            self.keys[at].use(Person())

    @rule(at=DEVICES, which=ANY)
    def change_player(self, at, which):
        self.present(at)
        which %= len(self.keys[at].held)
        self.devices[at].must("use_profile", id=self.devices[at].must("profiles")[which]["id"])
        self.keys[at].present = self.keys[at].held[which]

    @rule(at=DEVICES)
    def save(self, at):
        self.present(at)
        file = json.dumps(self.devices[at].must("export")).encode()
        self.files.append((file, [person.games for person in self.in_file_order(at)]))

    @rule(at=DEVICES, which=ANY, merge=st.booleans())
    def load(self, at, which, merge):
        (file, saved), keys = self.files[which % len(self.files)], self.keys[at]
        person, device = self.present(at), self.devices[at]
        if len(keys.held) + len(saved) > 5:
            return
        [own] = [str(each["id"]) for each in device.must("profiles") if each["current"]]
        into = [own if merge else "new", *["new"] * (len(saved) - 1)]
        device.must("load", data=file, into=",".join(into))
        for games, choice in zip(saved, into, strict=True):
            keys.held += [Person()] * (choice == "new")
            (keys.held[-1] if choice == "new" else person).take(games)

    @rule(at=DEVICES)
    def delete(self, at):
        person = self.present(at)
        self.devices[at].must("delete_me")
        for keys in self.keys:
            keys.drop(person)

    def in_file_order(self, at):
        return sorted(self.keys[at].held, key=lambda each: each is not self.keys[at].present)

    @invariant()
    def each_device_has_its_players_games_and_no_others(self):
        files = [device.must("export") for device in self.devices]
        ids = {g["id"] for file in files for each in (file, *file["others"]) for g in each["games"]}
        for at, file in enumerate(files):
            people = self.in_file_order(at) or [Person()]
            for saved, person in zip((file, *file["others"]), people, strict=True):
                assert Counter(map(Game.of, saved["games"])) == Counter(person.games)
                best = max((game.score for game in person.games), default=0)
                assert saved["best"].get("icecream.medium", 0) == best
            for other in sorted(ids - {game["id"] for game in file["games"]})[-3:]:
                assert self.devices[at]("see", id=other).get("refused") == 404


class OnTablets(Household):
    @rule(at=DEVICES)
    def restart(self, at):
        self.devices[at].restart()


class OnServer(Household):
    def __init__(self, site):
        super().__init__(site.clock, [Browser(site) for _ in range(3)])
        self.site, self.teacher = site, Browser(site)
        self.room, self.members = None, []

    def holders(self, member):
        return {person for keys in self.keys for person in keys.held if member in person.passes}

    @rule(giver=DEVICES, taker=DEVICES, merge=st.booleans())
    def sign_in_or_join(self, giver, taker, merge):
        person = self.present(giver)
        own = self.present(taker) if merge else None
        if len(self.keys[taker].held) > 5:
            return
        code = self.devices[giver].must("offer_transfer")["code"]
        self.devices[taker].must("redeem_transfer", code=code, merge=merge)
        if own and own is not person:
            self.join(own, person)
        self.keys[taker].use(person)

    def join(self, gone, heir):
        heir.passes += [each for each in gone.passes if each not in heir.passes]
        twins = [m for m in self.members if m in heir.passes and not m.removed]
        for keys in self.keys:
            if heir not in keys.held:
                keys.held = [heir if each is gone else each for each in keys.held]
            keys.present = heir if keys.present is gone else keys.present
            keys.drop(gone)
        for twin in twins[1:]:
            twins[0].own |= twin.own
            for person in self.holders(twin):
                person.passes = [each for each in person.passes if each not in (twin, twins[0])]
                person.passes.append(twins[0])
            self.members.remove(twin)
        heir.take(gone.own)
        for person in self.holders(twins[0]) if twins[1:] else ():
            person.take(())

    @rule(at=DEVICES, which=ANY)
    def sign_a_device_out(self, at, which):
        person, device = self.present(at), self.devices[at]
        holding = [n for n, keys in enumerate(self.keys) if person in keys.held]
        other = holding[which % len(holding)]
        was = self.devices[other].must("profiles")
        self.devices[other].must("use_profile", id=was[self.keys[other].held.index(person)]["id"])
        self.keys[other].present = person
        [own] = [each for each in self.devices[other].must("my_devices") if each["current"]]
        answer = device("sign_out_device", id=own["id"])
        if len(holding) == 1:
            assert answer["refused"] == 409
        else:
            self.keys[other].drop(person)

    def member_at(self, at):
        if self.room is None:
            plan = {"tasks": [{"game": "icecream", "level": "medium"}] * 40}
            made = self.teacher.must("make_room", kind="homework", name="T", plays=False, plan=plan)
            self.room = made["code"]
        held = [each for each in self.members if each in self.present(at).passes]
        return min(held, key=lambda member: member.removed, default=None)

    @rule(at=DEVICES)
    def do_homework(self, at):
        member, person, device = self.member_at(at), self.present(at), self.devices[at]
        if member is None or member.removed:
            joined = device.must("join_room", code=self.room, name=self.name())
            person.passes = [each for each in person.passes if each is not member]
            member = Member(number=joined["you"]["number"], key=joined["personal_code"])
            self.members.append(member)
            person.passes.append(member)
        self.clock.advance(1)
        view = device.must("see", id=device.must("next_task", code=self.room)["game_id"])
        self.guess(at, view, member, Game("", (), 0), right=True)

    @precondition(lambda self: self.members)
    @rule(at=DEVICES, which=ANY, signs_out=st.booleans())
    def use_a_personal_key_or_sign_out(self, at, which, signs_out):
        member, person = self.members[which % len(self.members)], self.present(at)
        others = [each for each in person.passes if each not in self.members]
        if signs_out:
            self.devices[at].must("sign_out", code=self.room)
            person.passes = others
            return
        is_there = self.member_at(at) is member
        answer = self.devices[at]("resume_homework", code=self.room, personal_code=member.key)
        assert ("refused" in answer) == member.removed
        if not (member.removed or is_there):
            person.passes = [*others, member]
            person.take(())

    @precondition(lambda self: self.members)
    @rule(which=ANY)
    def remove_a_pupil(self, which):
        member = self.members[which % len(self.members)]
        self.teacher.must("remove_member", code=self.room, member=member.number)
        member.removed = True

    @rule(at=DEVICES)
    def delete(self, at):
        person = self.present(at)
        self.members = [each for each in self.members if self.holders(each) != {person}]
        super().delete(at)

    @rule()
    def restart(self):
        self.site.restart()

    @rule(days=st.sampled_from([-500, 500, 5000]))
    def sweep_while_the_clock_is_wrong(self, days):
        self.clock.advance(days * DAY)
        for _ in range(2):
            self.site.sweep(ran=3600)
            self.clock.advance(3600)
        self.clock.advance(-days * DAY)

    @rule(at=DEVICES)
    def stay_away_for_good(self, at):
        for days in [402, *[7] * 3]:
            self.clock.advance(days * DAY)
            for device in self.devices:
                if device is not self.devices[at]:
                    device.must("me")
            self.site.sweep(ran=7 * DAY)
        self.keys[at], self.room, self.members = Keys(), None, []


def run(machine, share):
    """Of the profile's examples, after the first, which is the simplest there is."""
    examples = 1 + math.ceil(settings().max_examples * share)
    run_state_machine_as_test(
        machine, settings=settings(max_examples=examples, stateful_step_count=25)
    )


def stopped_clock():
    clock = Clock()
    clock.stop_at(1_800_000_000)
    return clock


@postgresql_for_a_release
def test_on_a_server(database):
    def machine():
        return OnServer(Site(emptied(database), stopped_clock(), runner))

    with asyncio.Runner() as runner:
        run(machine, 1 / 10 if database.is_sqlite else 1 / 30)


@pytest.mark.release
@pytest.mark.parametrize("blocked", [False, True], ids=["indexeddb", "stand-in"])
def test_on_the_static_site(tmp_path, blocked):
    with ExitStack() as stack:
        runner = stack.enter_context(asyncio.Runner())
        host = stack.enter_context(storage_scripts(tmp_path))
        playwright = runner.run(async_playwright().start())
        stack.callback(lambda: runner.run(playwright.stop()))
        browser = runner.run(launch(playwright, *THRIFT))

        def machine():
            for context in browser.contexts:
                runner.run(context.close())
            clock = stopped_clock()
            tabs = [runner.run(host.open_tab(browser, blocked=blocked)) for _ in range(3)]
            return OnTablets(clock, [Tablet(tab, clock, runner) for tab in tabs])

        run(machine, 1 / 60)
