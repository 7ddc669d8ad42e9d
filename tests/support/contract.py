"""What every game's rules must do. It needs only the standard library, so Pyodide runs it too."""

import json
import re
from contextlib import suppress
from copy import deepcopy
from random import Random

from parlour.core.feature import games_of, load_features
from parlour.core.game import Move, Occasion, Viewer
from parlour.fields import Board
from parlour.languages import to_json
from parlour.refusal import Refusal
from parlour.registry import FEATURES
from tests.support.boards import paths_of_four
from tests.support.rules import play, set_up, start

PROMISES = {}
WITH_NIM = (*FEATURES, *load_features("tests.nim"))
ALL = games_of(WITH_NIM)


def icecream_action(view, chance):
    if view["phase"] == "guessing":
        return {"guess": "".join(chance.choices("123456", k=view["length"]))}
    return {"random_code" if view["phase"] == "setting" else "next": True}


def fields_action(view, chance):
    if view["status"] == "cleared":
        return {"next": True}
    return {"path": chance.choice(paths_of_four(Board.parse("\n".join(view["board"]))))}


# A newly registered game fails every test here until it says how to make a legal move.
LEGAL_ACTION = {
    "icecream": icecream_action,
    "fields": fields_action,
    "nim": lambda view, chance: {"take": chance.randint(1, min(3, view["wafers"]))},
}


def promise(check):
    PROMISES[check.__name__] = check
    return check


def stored(value):
    return json.loads(json.dumps(value))


def look(game, state, now):
    everyone = Viewer(frozenset(range(len(game.standings(state)))))
    return json.loads(to_json(game.view(state, everyone, now), "en"))


def play_out(game, seats, seed):
    """The set-up, the moves, and the state before each move and after the last."""
    chance = Random(seed)
    setup = set_up(game, {}, seed, seats=seats)
    moves, states = [], [start(game, setup)]
    while (view := look(game, states[-1], len(moves)))["status"] != "over":
        action = LEGAL_ACTION[game.name](view, chance)
        drawn = game.draw(states[-1], action, chance)
        moves.append(Move(game.awaited(states[-1]) or 0, action, len(moves) + 1, drawn))
        states.append(game.apply(states[-1], moves[-1]))
    return setup, moves, states


@promise
def what_is_stored_replays_to_the_same_game(game):
    for seats in game.seats:
        setup, moves, states = play_out(game, seats, seed=seats)
        state = start(game, stored(setup))
        for move, expected in zip(moves, states[1:], strict=True):
            state = game.apply(state, Move(**stored(vars(move))))
            assert look(game, state, move.at) == look(game, expected, move.at)
        assert game.standings(state) == game.standings(states[-1])
        assert len(game.standings(state)) == seats


@promise
def a_move_leaves_the_state_before_it_alone(game):
    _, moves, states = play_out(game, game.seats[-1], seed=1)
    for move, state in zip(moves, states, strict=False):
        copy = deepcopy(state)
        game.apply(state, move)
        assert state == copy


@promise
def all_chance_comes_from_what_is_passed_in(game):
    def daily(seed):
        return game.set_up(game.daily, Occasion(contest=True), Random(seed))

    assert daily(1) == daily(1)
    assert any(daily(seed) != daily(1) for seed in range(2, 6))


@promise
def a_game_that_is_over_knows_since_when_and_takes_no_move(game):
    _, moves, states = play_out(game, 1, seed=2)
    assert game.ends_at(states[-1]) == moves[-1].at
    assert all((game.ends_at(s) or 1e9) > turn for turn, s in enumerate(states[:-1]))
    with suppress(Refusal):
        game.apply(states[-1], moves[-1])
        raise AssertionError("It took a move")


@promise
def forfeits_alone_bring_a_game_to_its_end(game):
    state = start(game, game.paced(set_up(game, {}, seats=game.seats[-1]), None))
    for _ in range(100):
        if game.ends_at(state) is not None:
            break
        action = game.forfeit(state)
        drawn = game.draw(state, action, Random(1))
        state = game.apply(state, Move(game.awaited(state) or 0, action, 0, drawn))
    assert look(game, state, 0)["status"] == "over"


@promise
def it_can_be_stopped_at_any_point_with_its_scores(game):
    _, moves, states = play_out(game, game.seats[-1], seed=4)
    for state, move in zip(states, moves, strict=False):
        stopped = game.stop(state, move.at)
        assert (look(game, stopped, 1e9)["status"], game.ends_at(stopped)) == ("over", move.at)
        assert look(game, stopped, 1e9)["score"] == look(game, state, move.at)["score"]


def try_junk(game, junk):
    """As options and as an action. Gives the reason for each refusal, or else the game's status."""
    state, outcomes = start(game, set_up(game, {})), []
    for attempt in lambda: start(game, set_up(game, junk)), lambda: play(game, state, junk, at=0):
        try:
            outcomes.append(look(game, attempt(), 0)["status"])
        except Refusal as refused:
            outcomes.append(str(refused))
    return outcomes


def day_of_play(call, game, chance, day):
    """Every answer to a player who tries a bit of everything, with ids made alike."""
    today = {"game": game.name, "day": day}
    answers = [call("start", game=game.name, options={"kale": 1}), call("daily", **today)]
    for view in call("start", game=game.name), call("open_daily", **today):
        it = {"id": view["id"]}
        answers += [view, call("replay", **it), call("move", **it, turn=0, action={"sneeze": 1})]
        while view["status"] != "over":
            action = {"stop": True} if view["turn"] == 9 else LEGAL_ACTION[game.name](view, chance)
            answers.append(view := call("move", **it, turn=view["turn"], action=action))
        answers += [call("move", **it, turn=-1, action={"stop": True}), call("see", **it)]
        answers += [call("replay", **it), call("advice", **it, question={"topic": "kale"})]
    answers += [call("daily", **today), call("choices", game=game.name), call("statistics")]
    answers += [sorted(call("history"), key=lambda line: line["day"] or ""), call("me")]
    answers += [len(call("export")["games"]), call("delete_me"), call("history")]
    return json.loads(re.sub(r'"[0-9a-f]{20}"', '"ID"', json.dumps(answers)))
