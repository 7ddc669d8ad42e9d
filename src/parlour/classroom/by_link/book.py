"""A class that its teacher keeps in papers."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Self

from parlour.classroom.by_link import codes, papers
from parlour.classroom.by_link.hand_in import reread
from parlour.classroom.by_link.receiving import likeliest
from parlour.classroom.by_link.register import Changes, Register
from parlour.classroom.classes import roster
from parlour.classroom.classes.roster import SchoolClass
from parlour.classroom.classes.store import SetRoom
from parlour.classroom.classes.term import Term, room_view
from parlour.classroom.classes.views import OwnRoomView, SchoolClassView, SenderView
from parlour.classroom.classwork.glance import Glance
from parlour.classroom.classwork.teacher import Hosted, Teacher
from parlour.classroom.classwork.work import Work, WorkedGame
from parlour.classroom.scoreboard import Scoreboard
from parlour.core.app import App
from parlour.core.game import AnyGame
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import Copy, Seat
from parlour.core.text import t
from parlour.refusal import Missing

SECONDS_A_HAND_IN = 0.003


class PaperBook:
    def __init__(self, app: App, player: str, register: Register) -> None:
        self.register = register
        self._app = app
        self._player = player

    @classmethod
    async def open(cls, app: App, player: str | None, code: str) -> Self:
        """By the class's code, or by that of one of its homework."""
        code, read = codes.class_of(code), partial(app.papers.read, player)
        if not (player and (named := (await read(papers.CLASSES)).get(code))):
            raise Missing(
                t("This player has no such class. If it was made elsewhere, load your file.")
            )
        homework = {code + rest: each for rest, each in (await read(papers.SET + code)).items()}
        return cls(app, player, Register(code, named, homework, await read(papers.within(code))))

    @property
    def group(self) -> SchoolClass:
        return self.register.group

    async def write(self, changes: Changes) -> None:
        await self._app.papers.write(self._player, changes)
        self.register = self.register.after(changes)

    async def view(self) -> SchoolClassView:
        group, rooms, now = self.group, self.register.rooms(), self._app.games.clock()
        return SchoolClassView(
            code=group.code,
            name=group.name,
            open=group.is_open,
            role="teacher",
            homework=[OwnRoomView(**room_view(room, now), work=None) for room in rooms],
            pupils=Term.of(rooms, self.register.work).lines(self._app.subjects, group.pupils),
            senders=[self._sender(*each) for each in sorted(self.register.senders.items())],
        )

    async def rooms(self) -> list[SetRoom]:
        return self.register.rooms()

    async def hosted(self, code: str) -> Hosted:
        games, room = self._app.games, self.register.room(code, self._app.games.clock())

        async def scoreboards() -> list[Scoreboard]:
            return [Scoreboard.of(room)]

        return Hosted(room, Teacher(games, Glance(games, self._app.subjects), self), scoreboards)

    async def work(self, number: int | None = None) -> dict[str, list[Work]]:
        return {
            code: [go for go in work if number in (None, go.number)]
            for code, work in self.register.work.items()
        }

    async def games(self, number: int) -> dict[str, Sequence[WorkedGame]]:
        return {code: await self._unaided(work) for code, work in (await self.work(number)).items()}

    async def edit(self, edit: Callable[[SchoolClass], SchoolClass]) -> None:
        await self.write(self.register.to_become(edit(self.group)))

    async def merge(self, number: int, into: int) -> None:
        after, group = roster.merge(self.group, number, into), self.group
        senders = self.register.senders_of(group.numbered(number))
        matches = self.register.to_match(senders, group.numbered(into))
        await self.write(matches | self.register.after(matches).to_become(after))

    async def delete(self) -> None:
        await self._app.papers.write(self._player, self.register.without_class())

    async def of_class(self, code: str, series: int) -> list[Work]:
        return self.register.work.get(code, [])

    async def of_member(self, code: str, number: int) -> list[Work]:
        return (await self.work(number)).get(code, [])

    async def latest_games(self, code: str, series: int, most: int) -> list[WorkedGame]:
        latest = sorted(self.register.work.get(code, []), key=lambda go: -go.moved_at)
        return await self._unaided([go for go in latest if not go.hinted][:most])

    async def sitting(self, game_id: str) -> Sitting | None:
        if not (found := self.register.handed_in(game_id)):
            return None
        [copy], received = await self._copies([game_id]), found[0]
        pupil = self.register.pupil_by_sender.get(received["sender"])
        seats = (Seat(None, pupil.name if pupil else received["name"]),)
        stored = copy.stored._replace(id=game_id, room=received["homework"], seats=seats)
        return Sitting.of(self._app.games.named(stored.game), copy._replace(stored=stored))

    async def _unaided(self, work: Sequence[Work]) -> list[WorkedGame]:
        unaided = [go for go in work if not go.hinted]
        copies = await self._copies([go.game_id for go in unaided])
        return [
            WorkedGame(go.number, go.task, copy.stored, copy.moves)
            for go, copy in zip(unaided, copies, strict=True)
        ]

    async def _copies(self, ids: Sequence[str]) -> list[Copy]:
        found = filter(None, map(self.register.handed_in, ids))
        places = [(received["token"], nth) for received, nth in found]
        work = partial(_replayed, self._app.games.registry, places)
        return await self._app.runner.run(work, SECONDS_A_HAND_IN * len(dict(places)))

    def _sender(self, sender: str, name: str) -> SenderView:
        pupil = self.register.pupil_by_sender.get(sender)
        likely = None if pupil else likeliest(self.register, name)
        return SenderView(
            sender=sender,
            name=name,
            pupil=pupil.number if pupil else None,
            likeliest=likely.number if likely else None,
        )


async def lend(app: App, game_id: str, player: str) -> Sitting | None:
    """A game that was handed in to this player, for its replay and its review."""
    if codes.class_of(game_id) not in await app.papers.read(player, papers.CLASSES):
        return None
    return await (await PaperBook.open(app, player, game_id)).sitting(game_id)


def _replayed(registry: Mapping[str, AnyGame], places: Sequence[tuple[str, int]]) -> list[Copy]:
    goes = {token: reread(registry, token).goes for token in dict(places)}
    return [goes[token][nth].copy for token, nth in places]
