"""Hints, reviews and computer players."""

from datetime import date
from functools import partial
from typing import Any

from parlour.core.adviser import Adviser, Asker, Question
from parlour.core.game import AnyGame, Json
from parlour.core.play.daily import has_passed
from parlour.core.play.games import Games
from parlour.core.play.sitting import Sitting
from parlour.core.text import t
from parlour.refusal import Forbidden, Illegal, Malformed, Missing


class Coaching:
    def __init__(self, games: Games) -> None:
        self._games = games

    async def in_general(self, name: str, question: Json) -> object:
        return await self._answer(_read(self._games.named(name), question), Asker())

    async def on_game(self, game_id: str, player: str | None, given: Json) -> object:
        sitting, seats = await self._games.read(game_id, player)
        question = _read(sitting.game, given)
        if question.is_hint and not (sitting.may_hint and sitting.seats_of(player)):
            raise Forbidden(t("There are no hints in a room."))
        answer = await self.about(sitting, seats, question)
        if question.is_hint:
            await self._games.mark_hinted(sitting)
        elif question.shows_answer and sitting.seats_of(player):
            await self._games.note_help(sitting)
        return answer

    async def about(self, sitting: Sitting, seats: list[int], question: Question[Any]) -> object:
        """As seen from those seats."""
        view = sitting.own_view(seats, self._games.clock())
        return await self._answer(
            question, Asker(view, frozenset(seats), await self._is_over(sitting))
        )

    async def let_computer_move(self, sitting: Sitting, turn: int) -> Sitting:
        """Whoever watches asks for this, so no server has to remember that a computer is due."""
        while turn == sitting.turn:
            seat = sitting.game.awaited(sitting.state)
            strength = None if seat is None else sitting.stored.seats[seat].computer
            if seat is None or not strength or not (move := _adviser(sitting.game).move):
                raise Illegal(t("It is not a computer’s turn."))
            work = partial(move, sitting.own_view([seat], self._games.clock()), strength)
            action = await self._games.runner.run(work, Question.seconds)
            moved = await self._games.commit(sitting, seat, action, self._games.clock())
            sitting = moved or await self._games.load(sitting.stored.id)
        return sitting

    async def _is_over(self, sitting: Sitting) -> bool:
        """Whether it was a game of a contest that has closed for everybody."""
        stored, takes_goes = sitting.stored, self._games.takes_goes
        if stored.day:
            return has_passed(date.fromisoformat(stored.day), self._games.clock())
        if stored.sealed or not (stored.room and takes_goes):
            return False
        return not await takes_goes(stored.room)

    async def _answer(self, question: Question[Any], asker: Asker[Any]) -> object:
        return await self._games.runner.search(partial(question.answer, asker), question.seconds)


def _read(game: AnyGame, question: Json) -> Question[Any]:
    if question.get("topic") == "move":
        raise Malformed(t("Only a computer player may ask for a move. Ask for a hint."))
    return _adviser(game).read(question)


def _adviser(game: AnyGame) -> Adviser[Any, Any]:
    adviser = game.adviser()
    if adviser is None:
        raise Missing(t("This game has no coach."))
    return adviser
