"""Works out a game's transcript from an export that has only its view and the player's moves."""

from random import SystemRandom

from parlour.core.game import Json, Transcript
from parlour.core.shapes import whole_number
from parlour.icecream.formats import IceCreamAction, RowView
from parlour.icecream.rules import Rules
from parlour.icecream.setups import even_setup, match_setup, match_terms

CHANCE = SystemRandom()


def rebuild(exported: Json, version: int) -> Transcript | None:
    view = exported["view"]
    terms, duels = match_terms(view), [*view["earlier"], view]
    rules, rounds = terms.rules, whole_number(range(1, 21), view["rounds"], "rounds")
    played: list[tuple[int, IceCreamAction]] = []
    codes = []
    # The devil's stand-in for each code, by the turn of its first guess.
    drawn: dict[int, Json] = {}
    footings = view.get("footings")
    for duel in duels:
        if footings:
            rules = Rules.for_level(footings[duel["guesser"]]["level"])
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
        if terms.devilish and duel["rows"]:
            drawn[len(played)] = {"code": codes[-1]}
        played += [(duel["guesser"], {"guess": row["guess"]}) for row in duel["rows"]]
        if revealed and not duel["cracked"] and len(duel["rows"]) < rules.rows:
            played.append((duel["guesser"], {"give_up": True}))
    seats, to_come = len(view["players"]), [rules.random_code(CHANCE) for _ in range(rounds)]
    dealt = [*codes, *to_come][:rounds] if seats == 1 and not terms.devilish else []
    first = duels[0]["setter"] or 0
    if footings:
        setup = even_setup(footings, rounds, first)
    else:
        setup = match_setup(terms, seats, rounds, first, dealt)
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
        transcript["moves"].append((mover, action, at, drawn.get(turn, {}), False))
    return transcript


def _any_that_fits(rules: Rules, rows: list[RowView]) -> str:
    """To the guesser, every code that fits the pegs is the same game."""
    from parlour.icecream.coach.peg_grid import grid_for
    from parlour.icecream.coach.rows import read_rows

    grid = grid_for(rules)
    codes = grid.fits(*read_rows(rules, rows, rules.rows))
    return grid.nth(codes, CHANCE.randrange(codes.bit_count()))
