"""Ice Cream Code as a Gymnasium environment. Importing this registers `parlour/IceCreamCode-v0`."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from parlour.core.shapes import check_known, one_of
from parlour.core.text import t
from parlour.icecream.devil import stand_in
from parlour.icecream.match import Match
from parlour.icecream.rules import BEIGE, BROWN, DIGITS, NO_PEG, Rules
from parlour.refusal import Malformed, quote

Numbers = NDArray[np.int64]
Observation = dict[str, Numbers]

_PEGS = (NO_PEG, BEIGE, BROWN)
# A guess with a repeat that the rules forbid changes nothing. This many cut the episode short.
MAX_IDLE_STEPS = 100


class IceCreamCodeEnv(gymnasium.Env[Any, Numbers]):
    """An episode is one code. An action is a guess: a flavour, counted from 0, for each place.

    The observation is the board. `guesses` holds flavours counted from 1, and 0 in empty rows;
    `pegs` holds 0 for none, 1 for beige and 2 for brown. The reward is the game's points.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        level: str | None = None,
        doubles: bool = False,
        render_mode: str | None = None,
        rules: Rules | None = None,
        devilish: bool = False,
    ) -> None:
        """Give a `level`, which is easy by default, or `rules` of your own."""
        if rules is None:
            rules = Rules.for_level("easy" if level is None else level, doubles)
        elif level is not None or doubles or not isinstance(rules, Rules):
            raise Malformed(t("Give either a level or your own Rules, and not both."))
        one_of([None, *self.metadata["render_modes"]], render_mode, "render_mode")
        self.rules = rules
        self.render_mode = render_mode
        board = (rules.rows, rules.length)
        self.action_space = spaces.MultiDiscrete([rules.flavours] * rules.length)
        self.observation_space = spaces.Dict(
            guesses=spaces.Box(0, rules.flavours, board, np.int64),
            pegs=spaces.Box(0, len(_PEGS) - 1, board, np.int64),
        )
        self.devilish = devilish
        self._match: Match | None = None
        self._idle_steps = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"code": "1234"}` sets the code."""
        super().reset(seed=seed)
        check_known(options or {}, ["code"])
        if self.devilish and options:
            raise Malformed(t("The devilish setter takes no code."))
        dealt = self.rules.code_at(int(self.np_random.integers(self.rules.code_count)))
        code = (options or {}).get("code", dealt)
        self._match = Match(self.rules, 1, 1, 0, (self.rules.check_code(code),)).next_duel()
        self._idle_steps = 0
        return self._observe(self._match)

    def step(self, action: Numbers) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._match is None:
            raise gymnasium.error.ResetNeeded("Call reset() before step().")
        if np.asarray(action) not in self.action_space:
            raise Malformed(t("{action} is not in the action space.", action=quote(action)))
        match, guess = self._match, "".join(self.rules.digits[at] for at in action)
        if not (match.over or self.rules.guess_repeats or self.rules.allows(guess)):
            self._idle_steps += 1
        else:
            if self.devilish and not match.over:
                match = match.swap_code(stand_in(match.rules, match.duel.rows, guess))
            self._match = match = match.guess(0, guess)
        observation, info = self._observe(match)
        return (
            observation,
            float(match.duel.points),
            match.over,
            self._idle_steps >= MAX_IDLE_STEPS,
            info,
        )

    def render(self) -> Any:
        if self.render_mode is None or self._match is None:
            return None
        return "".join(f"{guess} {pegs}\n" for guess, pegs in self._match.duel.rows)

    def _observe(self, match: Match) -> tuple[Observation, dict[str, Any]]:
        guesses = np.zeros((self.rules.rows, self.rules.length), np.int64)
        pegs = np.zeros_like(guesses)
        for at, row in enumerate(match.duel.rows):
            guesses[at] = [DIGITS.index(digit) + 1 for digit in row.guess]
            pegs[at] = [_PEGS.index(peg) for peg in row.pegs]
        info: dict[str, Any] = {"rows": match.duel.rows, "cracked": match.duel.cracked}
        if match.over:
            info["code"] = match.duel.code
        return {"guesses": guesses, "pegs": pegs}, info


gymnasium.register("parlour/IceCreamCode-v0", entry_point="parlour.icecream.gym:IceCreamCodeEnv")
