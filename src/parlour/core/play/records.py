"""What a player has achieved: bests, progress, history, statistics and leaderboards."""

import re
from typing import NotRequired, TypedDict, cast

from parlour.core.game import AnyGame, Json, Standing
from parlour.core.play.games import Games
from parlour.core.play.sitting import FinishedChapter, GameView
from parlour.core.play.store import Played, RecordStore
from parlour.core.text import Phrase, t
from parlour.refusal import Malformed, quote

HISTORY_PAGE = 30
LEADERS = 20
RECORD_NAME = re.compile(r"[a-z0-9.-]{1,64}")


class HistoryLine(TypedDict):
    id: str
    game: str
    started_at: float
    over: bool
    day: str | None
    room: str | None
    hinted: bool
    seats: int
    score: int
    summary: Json
    caption: NotRequired[Phrase]


class Leader(TypedDict):
    place: int
    name: str
    score: int
    mine: bool


class Records:
    def __init__(self, games: Games, store: RecordStore) -> None:
        self._games = games
        self._store = store

    async def best(self, player: str | None) -> dict[str, int]:
        reached = await self._store.records(player, best=True) if player else {}
        games = self._games.registry.values()
        return {name: 0 for game in games for name in game.first_bests} | reached

    async def with_news(self, view: GameView, player: str | None) -> GameView:
        """With any best or chapter that the board or code which has just ended has brought."""
        if not player or view["status"] == "playing" or view["room"]:
            return view
        sitting = await self._games.recall(view["id"])
        standings = sitting.game.standings(sitting.state)
        if chapter := await self._finished(sitting.game, standings[0], player):
            view = {**view, "chapter": chapter}
        for seat in () if view["hinted"] else sitting.played_by(player):
            own, whose = standings[seat], sitting.stored.seats[seat].player
            if own.raised and whose and sitting.seats_of(whose)[0] == seat:
                before = await self._store.best_elsewhere(whose, own.raised, view["id"])
                return {**view, "new_best": before is None or own.bests[own.raised] > before}
        return view

    async def progress(self, player: str | None) -> dict[str, int]:
        reached = await self._store.records(player, best=False) if player else {}
        inner = tuple(s for game in self._games.registry.values() for s in game.inner_progress)
        return {name: value for name, value in reached.items() if not name.startswith(inner)}

    async def history(self, player: str | None, before: float | None = None) -> list[HistoryLine]:
        played = await self._store.history(player, HISTORY_PAGE, before) if player else []
        return [self._line(game) for game in played]

    async def statistics(self, player: str | None) -> dict[str, Json]:
        played = await self._store.history(player) if player else []
        statistics: dict[str, Json] = {}
        for name, game in self._games.registry.items():
            summaries = [line.summary for line in played if line.game == name]
            statistics[name] = {"games": len(summaries), **game.statistics(summaries)}
        return statistics

    async def leaderboard(self, name: str, viewer: str | None) -> list[Leader]:
        """Equal results share a place."""
        if not RECORD_NAME.fullmatch(name):
            raise Malformed(t("{name} is not the name of a leaderboard.", name=quote(name)))
        leaders = await self._store.leaders(name, LEADERS)
        scores = [score for _, _, score in leaders]
        return [
            {"place": scores.index(score) + 1, "name": who, "score": score, "mine": id == viewer}
            for id, who, score in leaders
        ]

    async def _finished(self, game: AnyGame, own: Standing, player: str) -> FinishedChapter | None:
        for number, (title, treat, puzzles) in enumerate(game.chapters(), 1):
            for solved in own.progress.keys() & puzzles:
                if (await self.progress(player)).keys() >= set(puzzles):
                    return FinishedChapter(number=number, title=title, treat=treat, puzzle=solved)
        return None

    def _line(self, played: Played) -> HistoryLine:
        line = played._asdict()
        del line["ends_at"]
        game = self._games.registry.get(played.game)
        if caption := game and game.caption(played.summary):
            line["caption"] = caption
        return cast(HistoryLine, line | {"over": played.is_over(self._games.clock())})
