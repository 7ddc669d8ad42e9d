"""Connect the Fields for Gymnasium. Importing this registers `parlour/ConnectTheFields-v0`."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from parlour import fields
from parlour.fields import scoring
from parlour.fields.board import COLOURS, EMPTY, LONGEST, SHORTEST, Board, Cell, cell_name
from parlour.fields.levels import SEEDS, stage_of
from parlour.refusal import Malformed, quote
from parlour.text import t

Observation = dict[str, NDArray[np.int64]]


class ConnectTheFieldsEnv(gymnasium.Env[Any, Any]):
    """An episode is one board, with no clock. Paths are too many to number, so each is drawn.

    The action `row * size + column`, from the top left, adds that cell to the path; the last action
    lets go. `board` holds colours counted from 1, and `path` each cell's place in the path; 0 is
    none. The reward is the game's points. An action that `action_masks` rules out changes nothing.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self, level: int = 1, journey: bool = False, render_mode: str | None = None
    ) -> None:
        stage = stage_of(level)
        self.level, self.journey, self.render_mode = level, journey, render_mode
        self.size = size = stage.size
        self.let_go = size * size
        self.action_space = spaces.Discrete(size * size + 1)
        self.observation_space = spaces.Dict(
            board=spaces.Box(0, stage.colours, (size, size), np.int64),
            path=spaces.Box(0, LONGEST, (size, size), np.int64),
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
        """`options={"seed": 7}` deals the surprise board with that seed."""
        super().reset(seed=seed)
        chosen = (options or {}).get("seed")
        if chosen is None and not self.journey:
            chosen = int(self.np_random.integers(len(SEEDS)))
        deal = fields.journey(self.level) if chosen is None else fields.deal(self.level, chosen)
        self._board, self._path = deal.board, []
        return self._observe()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if action not in self.action_space:
            raise Malformed(t("{action} is not in the action space.", action=quote(action)))
        board, points = self.board, 0
        if action == self.let_go:
            if len(self._path) >= SHORTEST:
                self._board = board = board.remove([cell_name(cell) for cell in self._path])
                points = scoring.path_points(len(self._path))
                points += 0 if board.left else scoring.CLEAR_BONUS
            self._path = []
        elif self.action_masks()[action]:
            row, column = divmod(int(action), self.size)
            self._path.append((column, self.size - 1 - row))
        observation, info = self._observe()
        return observation, float(points), not board.has_move(), False, info

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action that does something."""
        columns, path = self.board.columns, self._path
        mask = np.zeros(self.let_go + 1, np.int8)
        if not path:
            mask[:-1] = [mark != EMPTY for mark in "".join(self.board.lines())]
            return mask
        mask[self.let_go] = 1
        x, y = path[-1]
        for a, b in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if len(path) < LONGEST and 0 <= a < self.size and 0 <= b < self.size:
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

    def _number(self, cell: Cell) -> int:
        return (self.size - 1 - cell[1]) * self.size + cell[0]

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        colours = [[(EMPTY + COLOURS).index(mark) for mark in line] for line in self.board.lines()]
        path = np.zeros((self.size, self.size), np.int64)
        for place, cell in enumerate(self._path, 1):
            path.flat[self._number(cell)] = place
        info = {"action_mask": self.action_masks(), "left": self.board.left}
        return {"board": np.array(colours, np.int64), "path": path}, info


# Letting go of a short path is free, so an episode could go on for ever.
gymnasium.register(
    "parlour/ConnectTheFields-v0",
    entry_point="parlour.fields.gym:ConnectTheFieldsEnv",
    max_episode_steps=2000,
)
