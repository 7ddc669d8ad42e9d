"""From a player's options to the set-up that is stored, and from that to a run's terms."""

from random import Random

from parlour import fields
from parlour.core.game import Occasion
from parlour.core.rating import Rating, carried_on
from parlour.core.text import t
from parlour.fields import progress, puzzles
from parlour.fields.board import Board
from parlour.fields.building import Solution
from parlour.fields.formats import FieldsOptions, FieldsSetup, StoredDeal
from parlour.fields.levels import LEVELS, SEEDS
from parlour.fields.run import Dealt, Run, Source, Terms
from parlour.refusal import Forbidden, Illegal, Malformed

# A board that has no level is timed only in a race.
SECONDS_A_CELL, LEAST_SECONDS = 3, 90


def set_up(options: FieldsOptions, occasion: Occasion, chance: Random) -> FieldsSetup:
    by_level = options.level != 1 or options.seed is not None or options.surprise
    sources = by_level, options.puzzle is not None, options.endless, options.board is not None
    if sum(sources) > 1:
        raise Malformed(t("Choose just one of a level, a puzzle, endless puzzles and a board."))
    rating = carried_on(occasion.recent, puzzles.STEPS)
    if options.puzzle is not None:
        number = _instead_of(options.puzzle, chance) if occasion.repeat else options.puzzle
        puzzle = puzzles.numbered(number)
        setup = _one_board(puzzle.board, puzzle.solution, occasion)
        setup["puzzle"] = number
    elif options.endless:
        rating = progress.endless_rating(occasion)
        setup = _one_board(*puzzles.endless(rating.step, chance), occasion)
        setup["endless"] = True
    elif options.board is not None:
        setup = _one_board(_own(options.board), [], occasion)
    else:
        setup = _levels(options, occasion, chance)
    if rating:
        setup["rating"] = rating
    return setup


def continues(run: Run, options: FieldsOptions) -> bool:
    terms, level = run.terms, run.dealt.level
    if terms.is_lent:
        return False
    if options.puzzle is not None:
        return terms.puzzle == options.puzzle
    if options.endless:
        return terms.source == "endless"
    if options.board is not None:
        return terms.source == "own" and run.dealt.board == _own(options.board)
    same_boards = terms.source == "surprise" if options.surprise else terms.seed == options.seed
    next_up = level and level + (run.status == "cleared")
    return same_boards and (next_up, terms.practice) == (options.level, options.practice)


def again(run: Run, options: FieldsOptions, occasion: Occasion) -> FieldsSetup:
    if options != FieldsOptions(practice=options.practice):
        raise Malformed(t("Another go can be practice, but takes no other options."))
    terms, level, deal = run.terms, run.dealt.level, stored(run.dealt)
    # The board of a daily puzzle or a room leads to no other, and earns nothing on the Journey.
    lent = terms.contest and level is not None
    last_level = level if terms.is_lent or level is None else LEVELS[-1]
    practice = options.practice or terms.practice or level is None or lent
    setup = _setup(deal, terms.seed, last_level, practice, occasion)
    setup["contest"] = lent
    if terms.link:
        setup["link"] = terms.link
    if terms.puzzle:
        setup["puzzle"] = terms.puzzle
    if rating := carried_on(occasion.recent, puzzles.STEPS) or terms.rating:
        setup["rating"] = rating
    if terms.step is not None:
        setup["endless"], setup["retried_step"] = True, terms.step
    return setup


def terms(setup: FieldsSetup, version: int) -> Terms:
    return Terms(
        _source(setup),
        setup["seed"],
        setup["last_level"],
        setup["practice"],
        setup["contest"],
        setup["pace"],
        version,
        setup.get("puzzle"),
        Rating(*setup["rating"]) if "rating" in setup else None,
        setup.get("retried_step"),
        setup.get("link"),
    )


def of_level(level: int, seed: int | None) -> StoredDeal:
    deal = fields.journey(level) if seed is None else fields.deal(level=level, seed=seed)
    return _stored(level, deal.title.key, deal.board, deal.seconds, deal.solution)


def of_board(board: Board, solution: Solution) -> StoredDeal:
    return _stored(None, "", board, max(LEAST_SECONDS, SECONDS_A_CELL * board.left), solution)


def stored(deal: Dealt) -> StoredDeal:
    level, name, board, seconds, solution = deal
    return _stored(level, name, board, seconds, [path.split() for path in solution])


def dealt(deal: StoredDeal) -> Dealt:
    board = Board.of_rows(deal["board"])
    return Dealt(deal["level"], deal["name"], board, deal["seconds"], deal["solution"])


def _levels(options: FieldsOptions, occasion: Occasion, chance: Random) -> FieldsSetup:
    level, is_set = options.level, occasion.contest or occasion.homework
    # In a contest the seed is a secret: it leads straight to a solution.
    seed = chance.randrange(SEEDS.stop) if options.surprise else None
    if options.seed is not None:
        seed = options.seed
    if occasion.repeat:
        seed = chance.randrange(SEEDS.stop)
    if seed is None and not (is_set or progress.is_open(level, occasion)):
        raise Forbidden(
            t(
                "Board {level} is locked. Earn a star on board {previous} to open it.",
                level=level,
                previous=level - 1,
            )
        )
    last_level = level if is_set else LEVELS[-1]
    return _setup(of_level(level, seed), seed, last_level, options.practice, occasion)


def _one_board(board: Board, solution: Solution, occasion: Occasion) -> FieldsSetup:
    return _setup(of_board(board, solution), None, None, True, occasion)


def _setup(
    deal: StoredDeal, seed: int | None, last_level: int | None, practice: bool, occasion: Occasion
) -> FieldsSetup:
    practice = practice and (occasion.homework or not occasion.contest)
    return {
        "seed": seed,
        "last_level": last_level,
        "practice": practice,
        "contest": occasion.contest,
        "pace": None if practice else 1.0,
        "deal": deal,
    }


def _stored(
    level: int | None, name: str, board: Board, seconds: int, solution: Solution
) -> StoredDeal:
    paths = [" ".join(path) for path in solution]
    return StoredDeal(level=level, name=name, board=board.lines(), seconds=seconds, solution=paths)


def _instead_of(puzzle: int, chance: Random) -> int:
    chapter = puzzles.chapter_of(puzzle)
    return chance.choice([n for n in range(chapter["first"], chapter["last"] + 1) if n != puzzle])


def _own(lines: list[str]) -> Board:
    board = Board.of_rows(lines)
    if not board.has_move():
        raise Illegal(t("This board has no path of four sweets to begin with."))
    return board


def _source(setup: FieldsSetup) -> Source:
    if setup["deal"]["level"] is not None:
        return "journey" if setup["seed"] is None else "surprise"
    if "puzzle" in setup:
        return "ladder"
    return "endless" if setup.get("endless") else "own"
