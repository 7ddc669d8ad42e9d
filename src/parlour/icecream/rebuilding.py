"""Works out a game's transcript from an export that has only its view and the player's moves."""

from random import SystemRandom

from parlour.core.game import Json, Transcript
from parlour.core.shapes import whole_number
from parlour.icecream.formats import IceCreamAction, IceCreamSetup, RowView
from parlour.icecream.rules import Rules

CHANCE = SystemRandom()


def rebuild(exported: Json, version: int) -> Transcript | None:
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
    transcript, at = (
        Transcript(version=version, setup=setup, moves=[]),
        float(exported["started_at"]),
    )
    own_times: dict[int, float] = {move["turn"]: move["at"] for move in exported["moves"]}
    mine = [number for number, sitter in enumerate(view["players"]) if sitter["mine"]]
    others = [number for number in range(seats) if number not in mine]
    for turn, (seat, action) in enumerate(played):
        at = own_times.get(turn, at)
        # Any seat may go on to the next code, so only the player's own moves tell who did.
        mover = (mine if turn in own_times else others)[0] if "next" in action else seat
        transcript["moves"].append((mover, action, at, {}, False))
    return transcript


def _any_that_fits(rules: Rules, rows: list[RowView]) -> str:
    """To the guesser, every code that fits the pegs is the same game."""
    codes = rules.codes()
    return CHANCE.choice(
        [c for c in codes if all(rules.pegs(c, r["guess"]) == r["pegs"] for r in rows)]
    )
