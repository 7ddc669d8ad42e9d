"""What each socket of a room is sent: the whole room once, and from then on what has changed."""

import asyncio

from parlour.classroom.views import PersonalView
from parlour.core.game import Json
from parlour.languages import to_json

PULSE = '{"type":"pulse"}'
MAX_UNSENT = 4


class News:
    """The difference between two shared views. Each kind of frame is encoded once for all."""

    def __init__(self, before: Json | None, after: Json) -> None:
        self._whole = {"type": "room", **after}
        self._changes = _changes(before, after)
        self._encoded: dict[bool, str] = {}

    def frame(self, own: Json, told: Json | None, language: str) -> str | None:
        """For a follower who was last told `told` of their own part; None if all is as it was."""
        whole = told is None or self._changes is None
        if told is not None and not whole:
            own = {} if own is told else {k: value for k, value in own.items() if value != told[k]}
            if not own and not self._changes:
                return None
        if whole not in self._encoded:
            shared = self._whole if whole else {"type": "change", **(self._changes or {})}
            self._encoded[whole] = to_json(shared, language)
        text = self._encoded[whole]
        return f"{text[:-1]},{to_json(own, language)[1:]}" if own else text


def _changes(before: Json | None, after: Json) -> Json | None:
    """None if a change cannot say it, as when a player has gone."""
    if before is None:
        return None
    known = {player["number"]: player for player in before["players"]}
    if not known.keys() <= {player["number"] for player in after["players"]}:
        return None
    changes = {name: value for name, value in after.items() if value != before[name]}
    if "players" in changes:
        changes["players"] = [p for p in after["players"] if p != known.get(p["number"])]
    return changes


class Follower:
    """One socket. Nobody waits for it: one that falls behind skips frames, then starts afresh."""

    def __init__(self, player: str | None, language: str) -> None:
        self.player = player
        self.language = language
        # The follower's own part of the room, as last sent. None asks for the whole room.
        self.told: PersonalView | None = None
        # The code with which the socket is to be closed.
        self.farewell: asyncio.Future[int] = asyncio.Future()
        self.unsent: asyncio.Queue[str] = asyncio.Queue(MAX_UNSENT)

    def tell(self, news: News, own: PersonalView) -> None:
        frame = news.frame(own, self.told, self.language)
        self.told = own if frame is None or self._push(frame) else None

    def pulse(self) -> None:
        """Browsers do not show pings to a page, which needs to know that its line is alive."""
        if self.told:
            self._push(PULSE)

    def dismiss(self, code: int) -> None:
        if not self.farewell.done():
            self.farewell.set_result(code)

    def _push(self, frame: str) -> bool:
        if has_space := not self.unsent.full():
            self.unsent.put_nowait(frame)
        return has_space
