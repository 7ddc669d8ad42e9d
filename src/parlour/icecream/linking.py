"""Ice Cream Code in a link."""

from collections.abc import Sequence
from random import Random
from typing import cast, get_args

from parlour.core.game import Json, Occasion, Transcript
from parlour.core.links.bits import Packer, Unpacker
from parlour.core.links.linking import Linking
from parlour.core.links.tokens import later
from parlour.core.rating import carried_on
from parlour.core.shapes import read
from parlour.core.text import Phrase, t
from parlour.icecream.deduction.ladder import STEPS, ladder
from parlour.icecream.flavours import FLAVOURS, IN_THE_BOX
from parlour.icecream.formats import IceCreamSetup, IceCreamView, PuzzleNumber, PuzzleSetup
from parlour.icecream.game import State
from parlour.icecream.match import Duel, Footing
from parlour.icecream.rules import ALL_LEVELS, Repeats, Rules
from parlour.icecream.setups import even_setup, match_setup, match_terms, puzzle_setup
from parlour.icecream.terms import OWN, PUZZLE, Terms
from parlour.refusal import Malformed

# Links hold places in these lists and in `FLAVOURS`, so they can only grow at the end.
ACTIONS = ("guess", "code", "give_up", "next", "stop")
REPEATS = get_args(Repeats)
WITH_A_ROW = ACTIONS[:2]
# Before the level of a game against the devilish setter.
DEVILISH = "!"
# In place of the level, where each seat has its own.
OWN_LEVELS = "="


class CodeLinking(Linking[State]):
    """Times count for nothing, so a link has none."""

    marks_challenges = True

    def pack(self, played: Transcript, states: Sequence[State], bits: Packer) -> None:
        state, match = states[-1], states[-1].match
        devilish = state.terms.devilish
        bits.text(OWN_LEVELS if match.footings else DEVILISH * devilish + state.terms.level)
        if state.puzzle:
            _pack_puzzle(played["setup"]["puzzle"], bits)
        else:
            if not match.footings:
                _pack_terms(state.terms, bits)
            bits.number(match.seats)
            bits.number(match.first)
            # The codes of rounds to come stay a secret.
            bits.number(match.round)
            for footing in match.footings:
                bits.text(footing["level"])
                bits.numbers(footing["points"], 10)
            # The devil's last stand-in fits all its rows, so it stands for the earlier ones.
            for duel in match.duels if match.seats == 1 else ():
                _pack_row(duel.code or "", bits)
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
        return _with_stand_ins(played)

    def goes(self, played: Transcript, states: Sequence[State], seat: int) -> list[Transcript]:
        duels = [duel for duel in states[-1].match.duels if duel.guesser == seat and duel.code]
        begun = [duel for duel in duels if not duel.called_off]
        return [_alone(played, duel, states[-1]) for duel in begun or duels]

    def offer(self, options: Json, chance: Random) -> Json:
        """Beside the options there may be a `code`, which is hidden for the friend."""
        others = {name: value for name, value in options.items() if name != "code"}
        setup = super().offer(others, chance)
        if "code" not in options:
            return setup
        if "puzzle" in setup:
            raise Malformed(t("A puzzle is for one player, and takes no other options."))
        terms = match_terms(cast(IceCreamSetup, setup))
        if terms.devilish:
            raise Malformed(t("The devilish setter takes no code."))
        code = terms.rules.check_code(options["code"])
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
        if view["devilish"]:
            if view["cracked"]:
                tries = len(view["rows"])
                return t(
                    "{name} beat the devilish setter in {tries}. Can you?", name=name, tries=tries
                )
            return t("{name} dares you to beat the devilish setter.", name=name)
        if view["status"] == "playing":
            return t("{name} has hidden a code for you. Can you crack it?", name=name)
        if not view["cracked"]:
            return t("{name} did not crack this code. Can you?", name=name)
        return t("{name} cracked it in {tries}. Can you?", name=name, tries=len(view["rows"]))

    def review(self, view: IceCreamView) -> Json | None:
        return {"topic": "review"} if view["rows"] and not view["puzzle"] else None


def _alone(played: Transcript, duel: Duel, state: State) -> Transcript:
    actions: list[Json] = [{"guess": row.guess} for row in duel.rows]
    terms = state.terms_of(duel.guesser)
    whole = match_setup(terms, 1, 1, 0, []) if state.match.footings else played["setup"]
    setup = {**whole, "seats": 1, "rounds": 1, "first": 0, "codes": [duel.code]}
    if duel.revealed and not (duel.cracked or len(duel.rows) == terms.rules.rows):
        actions.append({"give_up": True})
    moves: list[tuple[int, Json, float, Json, bool]] = [(0, a, 0, {}, False) for a in actions]
    return _with_stand_ins(Transcript(version=played["version"], setup=setup, moves=moves))


def _with_stand_ins(played: Transcript) -> Transcript:
    """The devil's codes belong to the guesses, and not to the set-up, which a friend is given."""
    if not played["setup"].get("devilish"):
        return played
    codes, moves = list(played["setup"]["codes"]), []
    for seat, action, at, _, by_referee in played["moves"]:
        codes = codes[1:] if "next" in action else codes
        drawn: Json = {"code": codes[0]} if "guess" in action else {}
        moves.append((seat, action, at, drawn, by_referee))
    return {**played, "setup": {**played["setup"], "codes": []}, "moves": moves}


def _pack_terms(terms: Terms, bits: Packer) -> None:
    rules = terms.rules
    if terms.level == OWN:
        for number in (rules.length, rules.flavours, REPEATS.index(rules.repeats), rules.rows):
            bits.number(number)
        bits.flag(rules.positional)
        bits.flag(rules.guess_repeats)
    else:
        bits.flag(terms.doubles)
    # Past the box's flavours there is no choice, and an empty list says so.
    chosen = terms.flavours if rules.flavours <= len(IN_THE_BOX) else ()
    bits.numbers([list(FLAVOURS).index(name) for name in chosen], 4)


def _unpack_terms(written: str, bits: Unpacker) -> Terms:
    level = written.removeprefix(DEVILISH)
    if level == OWN:
        length, flavours, repeats, rows = (bits.number() for _ in range(4))
        rules = Rules(length, flavours, REPEATS[repeats], bits.flag(), rows, bits.flag())
    elif level in ALL_LEVELS:
        rules = Rules.for_level(level, bits.flag())
    else:
        raise later()
    terms = Terms.of(rules, devilish=level != written)
    chosen = tuple(list(FLAVOURS)[at] for at in bits.numbers(4))
    return terms._replace(flavours=chosen or terms.flavours)


def _unpack_match(level: str, bits: Unpacker) -> IceCreamSetup:
    if level == OWN_LEVELS:
        seats, first, rounds = bits.number(), bits.number(), bits.number()
        footings = [Footing(level=bits.text(), points=bits.numbers(10)) for _ in range(seats)]
        return read(IceCreamSetup, even_setup(footings, rounds, first))
    terms = _unpack_terms(level, bits)
    seats, first, rounds = bits.number(), bits.number(), bits.number()
    codes = [_unpack_row(bits) for _ in range(rounds)] if seats == 1 else []
    return read(IceCreamSetup, match_setup(terms, seats, rounds, first, codes))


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
