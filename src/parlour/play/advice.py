"""Hints, reviews and computer players. An adviser is given views, never a game's state."""

import asyncio
from typing import Any

from parlour.game import Game, Json
from parlour.play.games import Games
from parlour.play.sitting import Sitting
from parlour.play.workers import Worker
from parlour.refusal import Forbidden, Illegal, Malformed, Missing
from parlour.text import t

# The topic on which an adviser answers with a computer's action.
COMPUTER_MOVE = "move"
# Lets the first page out before the solvers take a core.
WARM_UP_DELAY = 1.0


class Advice:
    def __init__(self, games: Games) -> None:
        self._games = games
        self.workers = {
            name: Worker(game.adviser) for name, game in games.registry.items() if game.adviser
        }

    async def warm_up(self) -> None:
        await asyncio.sleep(WARM_UP_DELAY)
        for worker in self.workers.values():
            await worker.warm_up()

    def stop(self) -> None:
        for worker in self.workers.values():
            worker.stop()

    async def in_general(self, name: str, question: Json) -> Json:
        return await self._worker(self._games.named(name)).ask(question, None)

    async def on_game(self, game_id: str, player: str | None, question: Json) -> Json:
        sitting = await self._games.open(game_id, player)
        if question["topic"] == COMPUTER_MOVE:
            raise Malformed(t("Only a computer player may ask for a move. Ask for a hint."))
        is_hint = question["topic"] in sitting.game.hints
        if is_hint and sitting.stored.room:
            raise Forbidden(t("There are no hints in a room."))
        answer = await self._worker(sitting.game).ask(question, self._games.show(sitting, player))
        if is_hint:
            await self._games.mark_hinted(sitting)
        return answer

    async def let_computer_move(self, sitting: Sitting, turn: int) -> Sitting:
        """Whoever watches asks for this, so no server has to remember that a computer is due."""
        while turn == sitting.turn:
            seat = sitting.game.awaited(sitting.state)
            if seat is None or not sitting.stored.seats[seat].computer:
                raise Illegal(t("It is not a computer’s turn."))
            question = {"topic": COMPUTER_MOVE, "strength": sitting.stored.seats[seat].computer}
            view = sitting.view([seat], self._games.clock())
            action = await self._worker(sitting.game).ask(question, view)
            moved = await self._games.commit(sitting, seat, action, self._games.clock())
            sitting = moved or await self._games.load(sitting.stored.id)
        return sitting

    def _worker(self, game: Game[Any]) -> Worker:
        if game.name not in self.workers:
            raise Missing(t("This game has no coach."))
        return self.workers[game.name]
