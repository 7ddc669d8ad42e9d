"""Ice Cream Code in a link."""

from collections.abc import Sequence
from random import Random

from parlour.core.game import Json, Occasion, Transcript
from parlour.core.links.bits import Packer, Unpacker
from parlour.core.links.linking import Linking
from parlour.core.links.tokens import later
from parlour.core.rating import carried_on
from parlour.core.shapes import read
from parlour.core.text import Phrase, t
from parlour.icecream.deduction.ladder import STEPS, ladder
from parlour.icecream.flavours import FLAVOURS
from parlour.icecream.formats import (
    PLAYED,
    PUZZLE,
    IceCreamSetup,
    IceCreamView,
    PuzzleNumber,
    PuzzleSetup,
)
from parlour.icecream.game import State, puzzle_setup
from parlour.icecream.match import Duel
from parlour.icecream.rules import Rules
from parlour.refusal import Malformed

# Links hold places in this list and in `FLAVOURS`, so both can only grow at the end.
ACTIONS = ("guess", "code", "give_up", "next", "stop")
WITH_A_ROW = ACTIONS[:2]


class CodeLinking(Linking[State]):
    """Times count for nothing, so a link has none."""

    marks_challenges = True

    def pack(self, played: Transcript, states: Sequence[State], bits: Packer) -> None:
        state, match = states[-1], states[-1].match
        bits.text(state.level)
        if state.puzzle:
            _pack_puzzle(played["setup"]["puzzle"], bits)
        else:
            bits.flag(state.doubles)
            bits.numbers([list(FLAVOURS).index(name) for name in state.flavours], 4)
            bits.number(match.seats)
            bits.number(match.first)
            # The codes of rounds to come stay a secret.
            bits.number(match.round)
            for code in match.codes[: match.round]:
                _pack_row(code, bits)
        moves = [
            (seat, {"code": drawn["code"]} if "random_code" in action else action)
            for (seat, action, _, drawn, _), before in zip(played["moves"], states, strict=False)
            if not ("stop" in action and before.match.duel.revealed)
        ]
        bits.number(len(moves))
        for seat, action in moves:
            [(kind, row)] = action.items()
            bits.number(seat)
            bits.number(ACTIONS.index(kind))
            if kind in WITH_A_ROW:
                _pack_row(row, bits)

    def unpack(self, bits: Unpacker, version: int) -> Transcript:
        level = bits.text()
        setup = (
            puzzle_setup(_unpack_puzzle(bits)) if level == PUZZLE else _unpack_match(level, bits)
        )
        played = Transcript(version=version, setup=setup, moves=[])
        for _ in range(bits.number()):
            seat, kind = bits.number(), ACTIONS[bits.number()]
            action = {kind: _unpack_row(bits) if kind in WITH_A_ROW else True}
            played["moves"].append((seat, action, 0, {}, False))
        return played

    def goes(self, played: Transcript, states: Sequence[State], seat: int) -> list[Transcript]:
        duels = [duel for duel in states[-1].match.duels if duel.guesser == seat and duel.code]
        begun = [duel for duel in duels if not duel.called_off]
        return [_alone(played, duel, states[0].match.rules) for duel in begun or duels]

    def offer(self, options: Json, chance: Random) -> Json:
        """Beside the options there may be a `code`, which is hidden for the friend."""
        others = {name: value for name, value in options.items() if name != "code"}
        setup = super().offer(others, chance)
        if "code" not in options:
            return setup
        if "puzzle" in setup:
            raise Malformed(t("A puzzle is for one player, and takes no other options."))
        code = Rules.for_level(setup["level"], setup["doubles"]).check_code(options["code"])
        return {**setup, "rounds": 1, "codes": [code]}

    def challenge(self, setup: Json, token: str, occasion: Occasion) -> Json:
        rating = carried_on(occasion.recent, STEPS)
        return {**setup, "link": token, **({"rating": tuple(rating)} if rating else {})}

    def dare(self, name: str, view: IceCreamView) -> Phrase:
        if puzzle := view["puzzle"]:
            if view["status"] == "playing":
                return t("{name} has a puzzle for you. Can you solve it?", name=name)
            if not view["cracked"]:
                return t("{name} did not solve this puzzle. Can you?", name=name)
            tries = len(puzzle["wrong"]) + 1
            return t("{name} solved this puzzle on try {row}. Can you?", name=name, row=tries)
        if view["status"] == "playing":
            return t("{name} has hidden a code for you. Can you crack it?", name=name)
        if not view["cracked"]:
            return t("{name} did not crack this code. Can you?", name=name)
        return t("{name} cracked it in {tries}. Can you?", name=name, tries=len(view["rows"]))

    def review(self, view: IceCreamView) -> Json | None:
        return {"topic": "review"} if view["rows"] and not view["puzzle"] else None


def _alone(played: Transcript, duel: Duel, rules: Rules) -> Transcript:
    actions: list[Json] = [{"guess": row.guess} for row in duel.rows]
    setup = {**played["setup"], "seats": 1, "rounds": 1, "first": 0, "codes": [duel.code]}
    if duel.revealed and not (duel.cracked or len(duel.rows) == rules.rows):
        actions.append({"give_up": True})
    moves: list[tuple[int, Json, float, Json, bool]] = [(0, a, 0, {}, False) for a in actions]
    return Transcript(version=played["version"], setup=setup, moves=moves)


def _unpack_match(level: str, bits: Unpacker) -> IceCreamSetup:
    if level not in PLAYED:
        raise later()
    doubles, flavours = bits.flag(), [list(FLAVOURS)[at] for at in bits.numbers(4)]
    seats, first, rounds = bits.number(), bits.number(), bits.number()
    codes = [_unpack_row(bits) for _ in range(rounds)] if seats == 1 else []
    setup = IceCreamSetup(
        level=level,
        doubles=doubles,
        flavours=flavours,
        seats=seats,
        rounds=rounds,
        first=first,
        codes=codes,
    )
    return read(IceCreamSetup, setup)


def _pack_puzzle(puzzle: PuzzleSetup, bits: Packer) -> None:
    """One of the ladder goes by its number, and one in disguise by its rows."""
    number = puzzle["number"]
    is_listed = number is not None and ladder()[number - 1].line == puzzle["line"]
    bits.optional(number)
    bits.flag(is_listed)
    if not is_listed:
        bits.optional(puzzle["step"])
        bits.number(puzzle["chapter"])
        bits.number(len(words := puzzle["line"].split()))
        for word in words:
            _pack_row(word, bits)


def _unpack_puzzle(bits: Unpacker) -> PuzzleSetup:
    number = bits.optional()
    if bits.flag():
        riddle = ladder()[read(PuzzleNumber, number) - 1]
        return PuzzleSetup(chapter=riddle.chapter, line=riddle.line, number=number, step=None)
    step, chapter = bits.optional(), bits.number()
    line = " ".join(_unpack_row(bits) for _ in range(bits.number()))
    return read(PuzzleSetup, {"chapter": chapter, "line": line, "number": number, "step": step})


def _pack_row(row: str, bits: Packer) -> None:
    bits.numbers([int(digit) for digit in row], 4)


def _unpack_row(bits: Unpacker) -> str:
    return "".join("0123456789"[digit] for digit in bits.numbers(4))
