"""The player's own parlour, which their finished chapters fill."""

from typing import TypedDict

from parlour.core.app.context import App, Caller
from parlour.core.operation import Route
from parlour.core.text import Phrase


class ChapterStanding(TypedDict):
    # From 1.
    number: int
    title: Phrase
    treat: Phrase
    puzzles: int
    solved: int
    finished: bool


class Shelf(TypedDict):
    game: str
    chapters: list[ChapterStanding]


@Route("GET me/parlour", repeats=True, public=False)
async def see_parlour(app: App, caller: Caller) -> list[Shelf]:
    """A shelf for each game that has chapters."""
    progress, shelves = await app.records.progress(await caller.known()), []
    for name, game in app.games.registry.items():
        chapters = [
            ChapterStanding(
                number=number,
                title=title,
                treat=treat,
                puzzles=len(needs),
                solved=sum(each in progress for each in needs),
                finished=all(each in progress for each in needs),
            )
            for number, (title, treat, needs) in enumerate(game.chapters(), 1)
        ]
        shelves += [Shelf(game=name, chapters=chapters)] if chapters else []
    return shelves
