"""Works out a game's transcript from an export that has only its view and the player's moves."""

from random import SystemRandom

from parlour import fields
from parlour.core.game import AnyGame, Json, Move, Occasion, Transcript
from parlour.core.shapes import read
from parlour.fields.formats import FieldsAction, FieldsOptions
from parlour.fields.levels import LEVELS

CHANCE = SystemRandom()


def rebuild(game: AnyGame, exported: Json, version: int) -> Transcript | None:
    view = exported["view"]
    if view["surprise"] and view["seed"] is None:
        return None
    timed = [
        (move["at"], {k: v for k, v in move.items() if k not in ("turn", "at")})
        for move in exported["moves"]
    ]
    level = view["level"] - sum("next" in action for _, action in timed)
    options = read(
        FieldsOptions, {"level": level, "seed": view["seed"], "practice": view["practice"]}
    )
    contest = bool(exported["day"] or exported["room"]) or (
        view["last"] and view["level"] < LEVELS[-1]
    )
    all_open = {f"fields.stars.{level}": 1 for level in LEVELS}
    setup = game.set_up(options, Occasion(progress=all_open, contest=contest), CHANCE)
    seed = options.seed
    latest = fields.journey(view["level"]) if seed is None else fields.deal(view["level"], seed)
    if not view.get("paused") and latest.board.lines() != view["start"]:
        # An earlier dealer's boards are lost, but for the one in the view.
        if level != view["level"] or "solution" not in view:
            return None
        setup["deal"]["board"] = view["start"]
        setup["deal"]["solution"] = list(map(" ".join, view["solution"]))
    if contest:
        setup = game.paced(setup, view["seconds"] and view["seconds"] / setup["deal"]["seconds"])
    transcript = Transcript(version=version, setup=setup, moves=[])
    state = game.start(setup, exported["started_at"], version)
    for at, given in timed:
        action = read(FieldsAction, given)
        drawn = game.draw(state, action, CHANCE)
        state = game.apply(state, Move(0, action, at, drawn))
        transcript["moves"].append((0, action, at, drawn, False))
    return transcript
