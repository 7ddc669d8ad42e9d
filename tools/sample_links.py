"""Prints sample links of the present format, with what they mean: `python -m tools.sample_links`.

Add them to `tests/core/links/samples.json` when the format grows. Never replace the old ones.
"""

import json
from random import Random
from typing import Any

from parlour.core.game import Json, Move, Occasion
from parlour.core.links.challenge import send_games
from parlour.core.links.reading import read_all
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import Copy, Seat, StoredGame
from parlour.core.shapes import read
from parlour.languages import to_json
from parlour.registry import GAMES

# What a link must go on meaning, of the view of its last board or code.
MEANT = ("level", "doubles", "flavours", "rows", "code", "start", "board", "seed", "seconds")
WIN, STOP = "win", {"stop": True}
SAMPLES: dict[str, tuple[str, Json, int, list[Any]]] = {
    "a code": (
        "icecream",
        {"level": "hard", "doubles": True, "aside": ["mango", "cherry"]},
        1,
        [{"guess": "1122"}, WIN],
    ),
    "a Journey run": ("fields", {"level": 1}, 1, [WIN, {"next": True}, WIN]),
    "a surprise board": ("fields", {"level": 33, "seed": 123456}, 1, [WIN]),
    "a match": (
        "icecream",
        {"first": 1},
        2,
        [{"code": "8765"}, {"guess": "1234"}, {"give_up": True}, {"next": True}, STOP],
    ),
    "a ladder puzzle": ("icecream", {"puzzle": 40}, 1, [WIN]),
    "a puzzle in disguise": ("icecream", {"endless": True}, 1, [WIN]),
    "a ladder board": ("fields", {"puzzle": 40}, 1, [WIN, {"undo": True}, {"retry": True}, WIN]),
    "a painted board": (
        "fields",
        {"board": ["G.AA", "BBAA", "BBEF"]},
        1,
        [{"path": ["c1", "d1"]}, {"path": ["a1", "a2", "b2", "b1"]}, {"give_up": True}],
    ),
}


def played(name: str, options: Json, seats: int, actions: list[Any]) -> Sitting:
    game, chance = GAMES[name], Random(1)
    setup = game.set_up(read(game.options, options), Occasion(seats=seats), chance)
    stored = StoredGame("", name, game.version, setup, (Seat(None),) * seats, 0)
    sitting = Sitting.begin(game, stored)
    for step in actions:
        for action in _winning(sitting) if step == WIN else [step]:
            seat, drawn = game.awaited(sitting.state), game.draw(sitting.state, action, chance)
            move = Move(seat or 0, action, sitting.moved_at + 2.3, drawn)
            sitting = sitting.caught_up(stored, [move])
    return sitting


def token_of(sitting: Sitting) -> str:
    copy = Copy(sitting.stored, sitting.moves)
    return send_games(GAMES, "Łucja 李", [(copy, 0)], sitting.moved_at, last=False)[0]


def _winning(sitting: Sitting) -> list[Json]:
    if sitting.game.name == "icecream":
        return [{"guess": sitting.state.match.duel.code}]
    return [{"path": path.split()} for path in sitting.state.dealt.solution]


def _sample(about: str) -> Json:
    sitting = played(*SAMPLES[about])
    token, view = token_of(sitting), json.loads(to_json(sitting.view([0], sitting.moved_at), "en"))
    guessed = [duel for duel in view.get("earlier", []) if duel["guesser"] == 0]
    last = view | (guessed[-1] if guessed else {})
    return {
        "about": about,
        "link": f"https://parlour.example/{sitting.game.name}/link/#{token}",
        "result": read_all(GAMES, [token])["results"][0],
        "last": {name: last[name] for name in MEANT if name in last},
    }


if __name__ == "__main__":
    print(json.dumps([_sample(about) for about in SAMPLES], ensure_ascii=False, indent=2))
