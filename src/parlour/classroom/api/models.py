"""The shapes of requests and answers about rooms."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from parlour.classroom.room import Kind, RoomStatus
from parlour.hosts.server.api.models import Exact, Open

Strength = Annotated[str | None, Field(description="One of the game’s strengths.")]
Pace = Annotated[
    float | None,
    Field(ge=1, le=5, description="What time limits are multiplied by. Null is no clock."),
]


class NewPlan(Open):
    """The kind of room and the game's name, and beside them `rounds` and that game's options."""

    kind: Literal["match", "race"]
    game: str


class NewRoom(Open):
    """The kind of room. Beside it stand `game`, that game's options and `rounds`; or for homework
    `tasks`, each a game's name and options, with a `title` and the date by which it is `due`."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"kind": "match", "game": "icecream", "level": "hard", "name": "Łucja"},
                {"kind": "race", "game": "fields", "level": 2, "rounds": 3, "name": "Jānis"},
                {"kind": "homework", "tasks": [{"game": "icecream", "puzzle": 1}], "name": "Ola"},
            ]
        }
    )
    kind: Kind
    name: str = Field(description="The host's.")
    plays: bool = Field(True, description="False for a host who only watches.")


class Joining(Exact):
    name: str
    plays: bool | None = Field(None, description="False to watch. A newcomer plays by default.")


class RoomEdit(Exact):
    """What is left out stays as it is."""

    locked: bool = False
    pace: Pace = 1
    title: str = Field("", description="Of homework.")
    due: str = Field(
        "", description="Of homework: a day or a moment, in ISO 8601 and the teacher’s zone."
    )


class MemberEdit(Exact):
    """What is left out stays as it is."""

    name: str = ""
    plays: bool = True
    pace: Pace = 1


class NewComputer(Exact):
    computer: Strength = None


class Taker(Exact):
    """A member's number, or else a computer."""

    number: int | None = None
    computer: Strength = None


class RoundReached(Exact):
    """Nothing is started unless the room is still at this series and round."""

    series: int = 1
    round: int | None = None


class TaskChoice(Exact):
    task: int | None = Field(None, description="From 1. By default the unfinished or next one.")
    again: bool = Field(False, description="Deals that task afresh, if it has ended unsolved.")


class PersonalCode(Exact):
    personal_code: str


class Skip(Exact):
    turn: int | None = Field(None, description="Nothing is skipped unless it is still this turn.")


class RoomAnswer(Open):
    """A room as this player may see it. The page on rooms describes each field."""

    code: str
    kind: Kind
    status: RoomStatus
    game_id: str | None = Field(description="This player's game in the latest round.")
