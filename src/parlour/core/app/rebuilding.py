"""Works out a game's transcript from an export that has only its view and the player's moves.

The first release exported nothing more, and nor does this one while a code or board is hidden.
"""

from random import SystemRandom

from parlour import fields
from parlour.core.game import Json, Move, Occasion
from parlour.core.play.records import Transcript
from parlour.core.shapes import read, whole_number
from parlour.fields.formats import FieldsAction, FieldsOptions
from parlour.fields.game import ConnectTheFields
from parlour.fields.levels import LEVELS
from parlour.icecream import Rules
from parlour.icecream.formats import IceCreamAction, IceCreamSetup

CHANCE = SystemRandom()


def rebuild(exported: Json) -> Transcript | None:
    """None if the game has ended with its secret still kept."""
    return {"icecream": _icecream, "fields": _fields}[exported["game"]](exported)


def _icecream(exported: Json) -> Transcript | None:
    view = exported["view"]
    rules, duels = Rules.for_level(view["level"], view["doubles"]), [*view["earlier"], view]
    played: list[tuple[int, IceCreamAction]] = []
    codes = []
    for duel in duels:
        revealed = duel is not view or view["phase"] == "revealed"
        if revealed and "code" not in duel:
            return None
        if duel is not duels[0]:
            played.append((duel["guesser"], {"next": True}))
        if duel is view and view["phase"] == "setting":
            break
        codes.append(duel.get("code") or _any_that_fits(rules, duel["rows"]))
        if duel["setter"] is not None:
            played.append((duel["setter"], {"code": codes[-1]}))
        played += [(duel["guesser"], {"guess": row["guess"]}) for row in duel["rows"]]
        if revealed and not duel["cracked"] and len(duel["rows"]) < rules.rows:
            played.append((duel["guesser"], {"give_up": True}))
    rounds, seats = whole_number(range(1, 21), view["rounds"], "rounds"), len(view["players"])
    setup: IceCreamSetup = {
        "level": view["level"],
        "doubles": view["doubles"],
        "flavours": view["flavours"],
        "seats": seats,
        "rounds": rounds,
        "first": duels[0]["setter"] or 0,
        "codes": [*codes, *CHANCE.choices(rules.codes(), k=rounds)][:rounds] if seats == 1 else [],
    }
    transcript, at = _unplayed(exported, setup), float(exported["started_at"])
    own_times: dict[int, float] = {move["turn"]: move["at"] for move in exported["moves"]}
    mine = [number for number, sitter in enumerate(view["players"]) if sitter["mine"]]
    others = [number for number in range(seats) if number not in mine]
    for turn, (seat, action) in enumerate(played):
        at = own_times.get(turn, at)
        # Any seat may go on to the next code, so only the player's own moves tell who did.
        mover = (mine if turn in own_times else others)[0] if "next" in action else seat
        transcript["moves"].append((mover, action, at, {}, False))
    return transcript


def _unplayed(exported: Json, setup: Json) -> Transcript:
    return Transcript(version=read(int, exported.get("version", 1)), setup=setup, moves=[])


def _any_that_fits(rules: Rules, rows: list[Json]) -> str:
    """To the guesser, every code that fits the pegs is the same game."""
    codes = rules.codes()
    return CHANCE.choice(
        [c for c in codes if all(rules.pegs(c, r["guess"]) == r["pegs"] for r in rows)]
    )


def _fields(exported: Json) -> Transcript | None:
    view, game = exported["view"], ConnectTheFields()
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
    transcript = _unplayed(exported, setup)
    state = game.start(setup, exported["started_at"], transcript["version"])
    for at, given in timed:
        action = read(FieldsAction, given)
        drawn = game.draw(state, action, CHANCE)
        state = game.apply(state, Move(0, action, at, drawn))
        transcript["moves"].append((0, action, at, drawn, False))
    return transcript
