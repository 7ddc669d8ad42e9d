"""Connect the Fields for Gymnasium. Importing this registers `parlour/ConnectTheFields-v0`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from parlour import fields
from parlour.core.shapes import check_known, one_of, reader, whole_number
from parlour.core.text import t
from parlour.fields import scoring
from parlour.fields.board import COLOURS, EMPTY, LONGEST, Board, Cell, Path, cell_name
from parlour.fields.levels import SEEDS, stage_of
from parlour.refusal import Illegal, Malformed, quote

Numbers = NDArray[np.int64]
Observation = dict[str, Numbers]
# A board, its text, or its lines.
AnyBoard = Board | str | Sequence[str]

POOL_SIZES = range(1, 100_001)


class ConnectTheFieldsEnv(gymnasium.Env[Any, Any]):
    """An episode is one board, with no clock. Paths are too many to number, so each is drawn.

    The action `row * width + column`, from the top left, adds that cell to the path; the last
    action lets go. With `whole_paths`, an action is twelve such numbers: a path, and then letting
    go. `board` holds colours counted from 1, and `path` each cell's place in the path; 0 is none.
    The reward is the game's points. An action that is not legal changes nothing.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        level: int = 1,
        journey: bool = False,
        render_mode: str | None = None,
        *,
        board: AnyBoard | None = None,
        size: int | None = None,
        colours: int | None = None,
        pool: int | None = None,
        whole_paths: bool = False,
    ) -> None:
        stage_of(level)
        one_of([None, *self.metadata["render_modes"]], render_mode, "render_mode")
        for name, flag in ("journey", journey), ("whole_paths", whole_paths):
            one_of([False, True], flag, name)
        if (board is not None) + journey + ((size, colours, pool) != (None, None, None)) > 1:
            raise Malformed(t("Choose one source of boards: your own, the Journey or the dealer."))
        self.level, self.journey, self.render_mode = level, journey, render_mode
        self.whole_paths = whole_paths
        self._dealing = {"size": size, "colours": colours}
        self._pool: list[Board] = []
        if board is not None:
            self._pool = [_read(board)]
        elif journey:
            self._pool = [fields.journey(level).board]
        elif pool is not None:
            self._pool = list(map(self._deal, range(whole_number(POOL_SIZES, pool, "pool"))))
        sample = self._pool[0] if self._pool else self._deal(0)
        self.size, self.height = sample.width, sample.height
        self.let_go = self.size * self.height
        # Any path that can ever be drawn lies on this board.
        self._full = Board((COLOURS[0] * self.height,) * self.size)
        self._colours = _highest_colour(sample)
        self.action_space = (
            spaces.MultiDiscrete([self.let_go + 1] * LONGEST)
            if whole_paths
            else spaces.Discrete(self.let_go + 1)
        )
        self.observation_space = spaces.Dict(
            board=spaces.Box(0, self._colours, (self.height, self.size), np.int64),
            path=spaces.Box(0, LONGEST, (self.height, self.size), np.int64),
        )
        self._board: Board | None = None
        self._path: list[Cell] = []

    @property
    def board(self) -> Board:
        if self._board is None:
            raise gymnasium.error.ResetNeeded("Call reset() first.")
        return self._board

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"seed": 7}` deals the surprise board with that seed, and `"board"` sets one."""
        options = options or {}
        check_known(options, ("seed", "board"))
        super().reset(seed=seed)
        if options.get("board") is not None:
            board = _read(options["board"])
        elif options.get("seed") is not None:
            board = self._deal(options["seed"])
        elif self._pool:
            board = self._pool[self.np_random.integers(len(self._pool))]
        else:
            board = self._deal(int(self.np_random.integers(len(SEEDS))))
        fits = (board.width, board.height) == (self.size, self.height)
        if not fits or _highest_colour(board) > self._colours:
            raise Malformed(t("That board's size or colours do not fit this environment."))
        self._board, self._path = board, []
        return self._observe()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if (np.asarray(action) if self.whole_paths else action) not in self.action_space:
            raise Malformed(t("{action} is not in the action space.", action=quote(action)))
        points = 0
        if self.whole_paths:
            numbers = [*action, self.let_go]
            points = self._remove([self._cell(n) for n in numbers[: numbers.index(self.let_go)]])
        elif action == self.let_go:
            points, self._path = self._remove(self._path), []
        elif self.action_masks()[action]:
            self._path.append(self._cell(action))
        observation, info = self._observe()
        return observation, float(points), not self.board.has_move(), False, info

    def action_of(self, path: Path) -> Numbers:
        """A path of cells' names as one action."""
        numbers = [self._number(cell) for cell in self._full.cells_of(path)]
        if len(numbers) > LONGEST:
            raise Illegal(t("A path needs 4 to 12 cells, but this has {n}.", n=len(numbers)))
        return np.array(numbers + [self.let_go] * (LONGEST - len(numbers)), np.int64)

    def legal_actions(self) -> Iterator[Numbers]:
        """With `whole_paths`: one for each set of cells that can be removed."""
        return map(self.action_of, self.board.moves())

    def action_masks(self) -> NDArray[np.int8]:
        """Without `whole_paths`: 1 for each action that does something."""
        columns, path = self.board.columns, self._path
        mask = np.zeros(self.let_go + 1, np.int8)
        if not path:
            mask[:-1] = [mark != EMPTY for mark in "".join(self.board.lines())]
            return mask
        mask[self.let_go] = 1
        x, y = path[-1]
        for a, b in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if len(path) < LONGEST and 0 <= a < self.size and 0 <= b < self.height:
                mask[self._number((a, b))] = columns[a][b] == columns[x][y] and (a, b) not in path
        return mask

    def render(self) -> Any:
        """The board, with the path in small letters."""
        if self.render_mode is None:
            return None
        marks = list("".join(self.board.lines()))
        for number in map(self._number, self._path):
            marks[number] = marks[number].lower()
        rows = range(0, len(marks), self.size)
        return "".join("".join(marks[at : at + self.size]) + "\n" for at in rows)

    def _deal(self, seed: int) -> Board:
        return fields.deal(self.level, seed, **self._dealing).board

    def _remove(self, path: list[Cell]) -> int:
        with suppress(Illegal):
            self._board = self.board.remove([cell_name(cell) for cell in path])
            return scoring.points(len(path)) + (0 if self.board.left else scoring.CLEAR_BONUS)
        return 0

    def _number(self, cell: Cell) -> int:
        return (self.height - 1 - cell[1]) * self.size + cell[0]

    def _cell(self, number: int) -> Cell:
        row, column = divmod(int(number), self.size)
        return column, self.height - 1 - row

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        colours = [[(EMPTY + COLOURS).index(mark) for mark in line] for line in self.board.lines()]
        path = np.zeros((self.height, self.size), np.int64)
        for place, cell in enumerate(self._path, 1):
            path.flat[self._number(cell)] = place
        info: dict[str, Any] = {"left": self.board.left}
        if not self.whole_paths:
            info["action_mask"] = self.action_masks()
        return {"board": np.array(colours, np.int64), "path": path}, info


def _read(board: AnyBoard) -> Board:
    if isinstance(board, Board):
        return board
    lines = [board] if isinstance(board, str) else reader(list[str])(board, "board")
    return Board.of_rows(lines)


def _highest_colour(board: Board) -> int:
    return max(1, (EMPTY + COLOURS).index(max("".join(board.columns))))


# Letting go of a short path is free, so an episode could go on for ever.
gymnasium.register(
    "parlour/ConnectTheFields-v0",
    entry_point="parlour.fields.gym:ConnectTheFieldsEnv",
    max_episode_steps=2000,
)
