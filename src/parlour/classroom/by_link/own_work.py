"""A pupil's side of homework by link. Their goes are games of their own, found by their ids."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Self

from parlour.classroom import views
from parlour.classroom.by_link import codes, papers
from parlour.classroom.by_link.hand_in import Go, HandIn
from parlour.classroom.by_link.homework import read_homework
from parlour.classroom.by_link.papers import OwnName
from parlour.classroom.by_link.register import no_such_homework
from parlour.classroom.classes.roster import TEACHER
from parlour.classroom.classwork.formats import HomeworkView
from parlour.classroom.classwork.glance import Glance
from parlour.classroom.classwork.homework import Homework
from parlour.classroom.classwork.work import Slot, Work
from parlour.classroom.room import Member, Room
from parlour.core.app import App
from parlour.core.game import AnyGame
from parlour.core.play.games import GAME_DIGITS
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import Copy

PUPIL = TEACHER + 1
# So much of a go's id names its task. All copies of a game keep that, and more.
TASK_DIGITS = 10


class OwnWork:
    def __init__(self, app: App, player: str, room: Room, own: OwnName | None) -> None:
        pupils = [Member(PUPIL, player, own["name"], "plays")] if own else []
        self.room = room.with_members(pupils)
        self.homework = Homework(app.games, Glance(app.games, app.subjects), self)
        self._app = app
        self._player = player
        self._own = own or OwnName(name="", sender="")

    @classmethod
    async def open(cls, app: App, player: str | None, code: str) -> Self:
        kept = (await app.papers.read(player, papers.OWN_HOMEWORK + code)).get("")
        if not (player and kept):
            raise no_such_homework()
        own = (await app.papers.read(player, papers.OWN_NAMES)).get(codes.class_of(code))
        return cls(app, player, read_homework(app.games.registry, kept["token"]), own)

    async def view(self) -> HomeworkView:
        room, now = self.room, self._app.games.clock()
        view = views.room_view(room, room.member_of(self._player), None, now)
        return await self.homework.show(room, self._player, view)

    async def begin(self, room: Room, slot: Slot, sitting: Sitting) -> None:
        game_id = (self._start_of_id(slot.task) + _digest(self._player, slot.go))[:GAME_DIGITS]
        stored = sitting.stored._replace(id=game_id)
        await self._app.games.add([sitting._replace(stored=stored)])

    async def of_member(self, code: str, number: int) -> list[Work]:
        return [Work.of(sitting, number, task) for task, sitting in await self._goes()]

    async def begun(self) -> list[tuple[int, Copy]]:
        """Each with its task."""
        return [
            (task, Copy(sitting.stored, sitting.moves))
            for task, sitting in await self._goes()
            if Work.of(sitting, PUPIL, task).is_begun
        ]

    @property
    def nothing_handed_in(self) -> HandIn:
        return HandIn(self.room.code, self._own["sender"], self._own["name"], [])

    async def _goes(self) -> list[tuple[int, Sitting]]:
        """Oldest first."""
        tasks = {self._start_of_id(n): n for n in range(1, len(self.room.plan.tasks) + 1)}
        listed = reversed(await self._app.stored_games.listed(self._player))
        own = [game_id for game_id, _ in listed if game_id[:TASK_DIGITS] in tasks]
        return [(tasks[each[:TASK_DIGITS]], await self._app.games.load(each)) for each in own]

    def _start_of_id(self, task: int) -> str:
        return _digest(self.room.code, task)[:TASK_DIGITS]


def tokens_of(
    registry: Mapping[str, AnyGame], empty: HandIn, begun: Sequence[tuple[int, Copy]], now: float
) -> list[str]:
    goes = [Go.of(registry[copy.stored.game], task, copy, now) for task, copy in begun]
    return empty._replace(goes=goes).tokens()


def _digest(*parts: object) -> str:
    return sha256(" ".join(map(str, parts)).encode()).hexdigest()
