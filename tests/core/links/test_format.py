"""A link gives back the game that went into it, or says why it cannot."""

import json
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour import fields
from parlour.core.game import Move
from parlour.core.links import reading, tokens
from parlour.core.links.bits import Packer
from parlour.core.links.challenge import Challenge
from parlour.core.links.format import Kind, Link, Linked, read_link, write_link
from parlour.core.play.games import read_action
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import Copy, Seat, StoredGame
from parlour.icecream import Rules
from parlour.languages import to_json
from parlour.refusal import Refusal
from parlour.registry import FEATURES, GAMES
from tests.core.links.players import Friend
from tests.support.contract import ALL, LEGAL_ACTION
from tests.support.rules import set_up

SAMPLES = json.loads(Path(__file__).with_name("samples.json").read_bytes())
DAMAGED = "This link is damaged or cut short. Ask for it to be sent again."
OPTIONS = {
    "icecream": [
        {"level": "junior", "rounds": 3},
        {"level": "hard", "doubles": True, "aside": ["mango", "mint"], "rounds": 2},
        {"level": "bulls"},
        {"level": "classic", "devilish": True, "rounds": 2},
        {"rules": vars(Rules(3, 9, "pair", True, 5))},
        {"rules": vars(Rules(2, 3, "none", False, 4, False)), "devilish": True},
        {"puzzle": 30},
        {"endless": True},
    ],
    "fields": [
        {"level": 1},
        {"level": 2, "seed": 2**53 - 1},
        {"level": 1, "practice": True},
        {"puzzle": 14},
        {"endless": True},
        {"board": ["B.AA", "BBAA", "BCCA"]},
    ],
    "nim": [{}],
}
WHIMS = ["stop", "give_up", "undo", "undo", "retry", "pause", "resume", "resume", "next"]


def any_action(sitting, view, chance):
    """Perhaps an illegal one."""
    state, name = sitting.state, sitting.game.name
    if name != "nim" and chance.random() < 0.12:
        return {chance.choice(WHIMS): True}
    if name == "icecream" and view["phase"] == "guessing":
        return {"guess": chance.choice([*state.match.rules.codes()[:3], state.match.duel.code])}
    if name == "fields" and view["status"] == "playing":
        line = [path.split() for path in state.dealt.solution[len(state.paths) :]]
        if view["paused"] or chance.random() < 0.05:
            return {"resume": True} if view["paused"] else {"path": [" A1", "b1", "c1", "d1"]}
        if line and chance.random() < 0.97:
            return {"path": line[0]}
    return LEGAL_ACTION[name](view, chance)


def any_ended_game(game, chance):
    options = chance.choice(OPTIONS[game.name])
    seats = 1 if {"puzzle", "endless", "devilish"} & set(options) else chance.choice(game.seats[:3])
    setup = set_up(game, options, chance.random(), seats=seats, homework=chance.random() < 0.3)
    if setup.get("pace"):
        setup = game.paced(setup, chance.choice([1.0, 1.5, 2.0, None]))
    now, version = 1.8e9, chance.randint(1, game.version)
    stored = StoredGame("", game.name, version, setup, (Seat("Ola"),) * seats, now)
    sitting = Sitting.begin(game, stored)
    while not (sitting.has_ended(now) and chance.random() < 0.3):
        now += chance.expovariate(0.15)
        if sitting.is_over(now) and sitting.game.awaited(sitting.state) is not None:
            break
        view = json.loads(to_json(sitting.view(range(seats), now), "en"))
        with suppress(Refusal, IndexError, ValueError):
            action = read_action(game, any_action(sitting, view, chance))
            drawn = game.draw(sitting.state, action, chance)
            move = Move(view["awaited"] or 0, action, now, drawn)
            sitting = sitting.caught_up(stored, [move])
    return sitting, now


def token_of(*games, name="Ola"):
    return write_link(Link(Kind.CHALLENGE, name, b"1234", games))


@pytest.mark.parametrize("name", ALL)
@given(seed=st.integers(0, 2**32))
def test_any_ended_game_comes_back_as_it_was(name, seed):
    sitting, now = any_ended_game(ALL[name], Random(seed))
    seat = seed % len(sitting.stored.seats)
    sent = Linked.of(sitting.game, Copy(sitting.stored, sitting.moves), seat, now)
    [back] = read_link(ALL, token_of(sent)).games
    before, after = sitting.view([seat], now), back.view()
    assert back.score == sitting.game.standings(sitting.state)[seat].score
    for field in (
        "rules",
        "flavours",
        "devilish",
        "rows",
        "code",
        "earlier",
        "scores",
        "start",
        "board",
        "fouls",
        "bonus",
        "wafers",
    ):
        assert after.get(field) == before.get(field), field
    assert [go.opening() for go in back.goes()] == [go.opening() for go in sent.goes()]
    assert [go.score for go in back.goes()] == [go.score for go in sent.goes()]
    if name == "fields":
        last = back.last_go().view()
        assert (last["board"], last.get("bonus")) == (before["board"], before.get("bonus"))
        assert back.sittings[-1].state.undone == sitting.state.undone
    elif name == "icecream":
        assert sum(go.score for go in back.goes()) == back.score


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["about"])
def test_a_released_link_means_what_it_did(sample):
    [token] = tokens.tokens_in(sample["link"])
    assert reading.read_all(ALL, [token]) == {"results": [sample["result"]], "refused": []}
    seen = json.loads(to_json(Challenge.read(ALL, token).go.view(), "en"))
    assert {name: seen[name] for name in sample["last"]} == sample["last"]


def test_the_longest_kind_of_game_is_under_300_characters(site):
    ola = Friend(site)
    ola.shared_url = "https://a-long-name.example.org/parlour"
    view = ola.clear(ola.start("fields", level=40, seed=2**53 - 1))
    link = ola.link(view, name="Aleksandra Źdźbło-Bērziņa")
    assert re.fullmatch(f"{ola.shared_url}/fields/link/#[A-Za-z0-9]+", link)
    assert len(link) < 300
    assert ola.scores(link) == [view["score"]]


def test_the_largest_code_goes_by_link_with_its_devil(site):
    ola, jan = Friend(site), Friend(site)
    ola.shared_url = "https://a-long-name.example.org/parlour"
    view = ola.start("icecream", rules=vars(Rules(6, 10, "any", False, 20)), devilish=True)
    for turn in range(20):
        view = ola("move", id=view["id"], turn=turn, action={"guess": "112290"})
    link = ola.link(view, name="Aleksandra Źdźbło-Bērziņa")
    assert len(link) < 300
    taken = jan("accept_challenge", link=link)
    taken = jan("move", id=taken["id"], turn=0, action={"guess": "112290"})
    assert (taken["rules"], taken["rows"]) == (view["rules"], view["rows"][:1])


@pytest.mark.parametrize("feature", [f for f in FEATURES if f.game], ids=lambda f: f.name)
def test_a_ready_made_week_is_under_1500_characters(feature):
    """As homework deals it, with every code cracked only on its last row."""
    game, games = feature.game, []
    for task in feature.subject.week.tasks:
        setup = set_up(game, task, homework=True)
        if game.name == "fields":
            actions = [{"path": path.split()} for path in setup["deal"]["solution"]]
        else:
            [code], rules = setup["codes"], game.start(setup, 0, game.version).match.rules
            misses = [row for row in rules.codes() if row != code][: rules.rows - 1]
            actions = [{"guess": row} for row in (*misses, code)]
        moves = [(0, action, at, {}, False) for at, action in enumerate(actions)]
        played = {"version": game.version, "setup": setup, "moves": moves}
        games.append(Linked.replayed(game, played, 0, ended=True, hinted=False))
    token = token_of(*games, name="Ż" * 32)
    assert len(read_link(GAMES, token).games) == 8
    assert len(token) < 1500 - 100, "An address goes before it"


def test_a_link_shows_no_code_and_holds_none_of_a_later_round(site):
    ola = Friend(site)
    view = ola.crack(ola.start("icecream", rounds=5))
    [token] = tokens.tokens_in(link := ola.link(view))
    assert read_link(GAMES, token).games[0].played["setup"]["codes"] == [view["code"]]
    told = [link, ola("read_links", text=link), Friend(site)("see_challenge", link=link)]
    assert view["code"] not in str(told)


def test_a_link_that_is_cut_or_changed_anywhere_is_refused():
    address, token = SAMPLES[0]["link"].split("#")
    cut = [token[:at] for at in range(len(token))]
    changed = [token[:at] + "23"[token[at] == "2"] + token[at + 1 :] for at in range(len(token))]
    for bad in (*cut, *changed, token + "a"):
        read = reading.read_all(GAMES, tokens.tokens_in(f"{address}#{bad}"))
        assert (read["results"], list(map(str, read["refused"]))) == ([], [DAMAGED]), bad


def test_a_chat_is_read_link_by_link(player):
    first, second = (sample["link"] for sample in SAMPLES[:2])
    later = tokens.wrap(b"whatever comes", version=2)
    unknown_kind = Packer()
    unknown_kind.number(7)
    chat = f"""[9:01] Ola: look ({first}). #PlayTogetherEveryDay
        [9:02] {second.replace("https://", "http://other.")}, and again _{first}_
        {first[:-3]}… #{later} /link/#{tokens.wrap(unknown_kind.packed())}
        #P1{"a" * tokens.MAX_TOKEN}
        https://mail.example/?url={SAMPLES[2]["link"].replace("#", "%23")}&id=1"""
    read = player.post("/api/links/read", json={"text": chat}).json()
    assert read["results"] == [sample["result"] for sample in SAMPLES[:3]]
    newer = "This link was made by a newer Parlour. Update Parlour to open it."
    assert read["refused"] == [
        f"Link 3: {DAMAGED}",
        f"Link 4: {newer}",
        f"Link 5: {newer}",
        "Link 6: This link is too long. A link has at most 8000 characters.",
    ]
    assert not player.cookies, "Reading makes no player"
    many = " ".join(f"#P1{n:012}" for n in range(reading.MAX_LINKS + 1))
    for text in (many, "ż" * (reading.MAX_TEXT + 1)):
        assert player.post("/api/links/read", json={"text": text}).status_code == 413


def test_moves_that_the_rules_refuse_make_a_link_damaged():
    game = GAMES["fields"]
    setup, path = set_up(game, {"puzzle": 1}), fields.ladder()[0].solution[0]
    played = {"version": 2, "setup": setup, "moves": [(0, {"path": path}, 0, {}, False)]}
    once = Linked.replayed(game, played, 0, ended=False, hinted=False)
    twice = once._replace(
        played={**played, "moves": played["moves"] * 9}, sittings=once.sittings[:1] * 10
    )
    assert read_link(GAMES, token_of(once)).games[0].score == fields.points(len(path))
    with pytest.raises(Refusal, match="damaged"):
        read_link(GAMES, token_of(twice))
