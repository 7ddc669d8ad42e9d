"""Connect the Fields in a link.

A board of the Journey or the ladder goes by its number. Any other goes cell by cell, so that
reading a link never has to deal one.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, cast

from parlour.core.game import Json, Occasion, Transcript
from parlour.core.links.bits import Packer, Unpacker
from parlour.core.links.linking import Linking
from parlour.core.rating import carried_on
from parlour.core.shapes import whole_number
from parlour.core.text import Phrase, t, tn
from parlour.fields import puzzles, scoring, setups
from parlour.fields.board import CELLS, COLOURS, EMPTY, Board, Path, cell_name
from parlour.fields.dealing import title_of
from parlour.fields.formats import FieldsSetup, FieldsView, StoredDeal
from parlour.fields.levels import stage_of
from parlour.fields.run import Dealt, Run, Terms

# Links hold places in these lists, so they can only grow at the end.
SWEETS = EMPTY + COLOURS
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
OTHER_ACTIONS = ("undo", "retry", "give_up")
# In hundredths.
PACES = range(1, 1001)

Moves = list[tuple[int, Json, float, Json, bool]]


class Leg(NamedTuple):
    """The part of a run that was played on one board."""

    actions: list[Json]
    last: Run


class BoardLinking(Linking[Run]):
    """Of all the times, a link has only the seconds that each speed bonus counted."""

    marks_challenges = True

    def pack(self, played: Transcript, states: Sequence[Run], bits: Packer) -> None:
        terms, legs = states[0].terms, _legs(played, states)
        bits.optional(states[0].dealt.level)
        bits.optional(terms.seed)
        bits.optional(terms.puzzle)
        bits.flag(terms.practice)
        bits.optional(None if terms.pace is None else round(100 * terms.pace))
        bits.number(len(legs))
        for actions, last in legs:
            listed = _listed(last.dealt.level, terms.seed, terms.puzzle)
            bits.flag(is_listed := listed and listed["board"] == last.dealt.board.lines())
            if not is_listed:
                _pack_board(last.dealt.board, bits)
            bits.number(last.speed_bonus // scoring.POINTS_A_SECOND)
            bits.number(len(actions))
            for action in actions:
                _pack_action(action, bits)

    def unpack(self, bits: Unpacker, version: int) -> Transcript:
        first, seed, puzzle = bits.optional(), bits.optional(), bits.optional()
        practice, hundredths = bits.flag(), bits.optional()
        pace = None if hundredths is None else whole_number(PACES, hundredths, "pace") / 100
        boards = bits.number()
        # A board with no level stands alone, and only such a board can be a puzzle.
        if not ((seed is None and boards == 1) if first is None else puzzle is None):
            raise ValueError
        terms = Terms("own", seed, None, practice, False, pace, version, puzzle)
        deals: list[StoredDeal] = []
        moves: Moves = []
        for nth in range(boards):
            deals.append(_unpack_deal(None if first is None else first + nth, terms, bits))
            began = moves[-1][2] if moves else 0
            if nth:
                moves.append((0, {"next": True}, began, {"deal": deals[-1]}, False))
            at = began + _time_taken(terms, deals[-1]["seconds"], bits.number())
            moves += [(0, _unpack_action(bits), at, {}, False) for _ in range(bits.number())]
        setup = _setup(terms, deals[0], deals[-1]["level"])
        return Transcript(version=version, setup=setup, moves=moves)

    def goes(self, played: Transcript, states: Sequence[Run], seat: int) -> list[Transcript]:
        """Without the moves that were taken back."""
        goes = []
        for actions, last in _legs(played, states):
            terms, dealt = last.terms, last.dealt
            saved = last.speed_bonus // scoring.POINTS_A_SECOND
            at = _time_taken(terms, dealt.seconds, saved)
            moves: Moves = [(0, action, at, {}, False) for action in _standing(actions)]
            setup = _setup(terms, setups.stored(dealt), dealt.level)
            goes.append(Transcript(version=played["version"], setup=setup, moves=moves))
        return goes

    def challenge(self, setup: Json, token: str, occasion: Occasion) -> FieldsSetup:
        own = cast(FieldsSetup, {**setup, "link": token})
        level, seed = own["deal"]["level"], own["seed"]
        # Only the dealer knows a surprise board's solution, which the review needs.
        if level and (deal := setups.of_level(level, seed))["board"] == own["deal"]["board"]:
            own["deal"] = deal
        if rating := carried_on(occasion.recent, puzzles.STEPS):
            own["rating"] = rating
        return own

    def dare(self, name: str, view: FieldsView) -> Phrase:
        if view["status"] == "playing":
            return t("{name} has a board for you. Can you clear it?", name=name)
        if view["left"]:
            return super().dare(name, view)
        return tn(
            "{name} cleared this board with {n} point. Can you?",
            "{name} cleared this board with {n} points. Can you?",
            view["score"],
            name=name,
        )


def _legs(played: Transcript, states: Sequence[Run]) -> list[Leg]:
    """Pauses are left out, and to stop in the middle of a board is to give it up."""
    legs = [Leg([], states[0])]
    for (_, action, *_), (before, after) in zip(played["moves"], pairwise(states), strict=True):
        if "next" in action:
            legs.append(Leg([], after))
        elif "stop" in action or "give_up" in action:
            legs[-1].actions.extend([] if before.ending else [{"give_up": True}])
        elif not ("pause" in action or "resume" in action):
            legs[-1].actions.append(action)
        legs[-1] = Leg(legs[-1].actions, after)
    return legs


def _standing(actions: Sequence[Json]) -> list[Json]:
    kept: list[Json] = []
    for action in actions:
        if "undo" in action or "retry" in action:
            # Giving up is taken back with the path before it.
            kept = [each for each in kept if "path" in each][: -1 if "undo" in action else 0]
        else:
            kept.append(action)
    return kept


def _time_taken(terms: Terms, seconds: int, saved: int) -> float:
    """A time at which a clear would have saved that many whole seconds."""
    pace = terms.pace or 1
    taken = max(0, seconds - saved - 0.5)
    return taken * pace if terms.version == 1 else min(taken, seconds * pace)


def _setup(terms: Terms, deal: StoredDeal, last_level: int | None) -> FieldsSetup:
    setup = FieldsSetup(
        seed=terms.seed,
        last_level=last_level,
        practice=terms.practice,
        contest=False,
        pace=terms.pace,
        deal=deal,
    )
    if terms.puzzle:
        setup["puzzle"] = terms.puzzle
    return setup


def _listed(level: int | None, seed: int | None, puzzle: int | None) -> StoredDeal | None:
    if puzzle is not None:
        listed = puzzles.numbered(whole_number(puzzles.NUMBERS, puzzle, "puzzle"))
        return setups.of_board(listed.board, listed.solution)
    return setups.of_level(level, None) if level is not None and seed is None else None


def _unpack_deal(level: int | None, terms: Terms, bits: Unpacker) -> StoredDeal:
    is_listed, listed = bits.flag(), _listed(level, terms.seed, terms.puzzle)
    if is_listed and listed:
        return listed
    # No other board may pass for a puzzle, as that earns stars.
    if is_listed or terms.puzzle is not None:
        raise ValueError
    if not (board := _unpack_board(bits)).has_move():
        raise ValueError
    if level is None:
        return setups.of_board(board, [])
    name = listed["name"] if listed else title_of(level, terms.seed or 0).key
    return setups.stored(Dealt(level, name, board, stage_of(level).seconds, []))


def _pack_board(board: Board, bits: Packer) -> None:
    """Most sweets are like the one before them, or the one to their left."""
    bits.fixed(board.width - 1, 4)
    bits.fixed(board.height - 1, 4)
    sweets = "".join(board.columns)
    for at, sweet in enumerate(sweets):
        for neighbour in _neighbours(sweets[:at], board.height):
            bits.flag(sweet == neighbour)
            if sweet == neighbour:
                break
        else:
            bits.fixed(SWEETS.index(sweet), 3)


def _unpack_board(bits: Unpacker) -> Board:
    width, height, sweets = bits.fixed(4) + 1, bits.fixed(4) + 1, ""
    for _ in range(width * height):
        alike = next((each for each in _neighbours(sweets, height) if bits.flag()), None)
        sweets += alike or SWEETS[bits.fixed(3)]
    return Board(tuple(sweets[at : at + height] for at in range(0, len(sweets), height)))


def _neighbours(before: str, height: int) -> Iterator[str]:
    yield from dict.fromkeys(before[-back] for back in (1, height) if back <= len(before))


def _pack_action(action: Json, bits: Packer) -> None:
    bits.flag("path" in action)
    if "path" not in action:
        return bits.number(OTHER_ACTIONS.index(next(iter(action))))
    cells = [CELLS[name.strip().lower()] for name in action["path"]]
    bits.fixed(cells[0][0], 4)
    bits.fixed(cells[0][1], 4)
    bits.numbers([STEPS.index((x - a, y - b)) for (a, b), (x, y) in pairwise(cells)], 2)
    return None


def _unpack_action(bits: Unpacker) -> Json:
    return {"path": _unpack_path(bits)} if bits.flag() else {OTHER_ACTIONS[bits.number()]: True}


def _unpack_path(bits: Unpacker) -> Path:
    cells = [(bits.fixed(4), bits.fixed(4))]
    for step in bits.numbers(2):
        (x, y), (across, up) = cells[-1], STEPS[step]
        cells.append((x + across, y + up))
    return [cell_name(cell) for cell in cells]
