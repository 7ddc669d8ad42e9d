"""The shapes of requests and answers. Each game checks its own options and actions."""

from pydantic import BaseModel, ConfigDict, Field

from parlour.core.game import Json, Status


class Exact(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Open(BaseModel):
    """A body whose further fields are for the game to read."""

    model_config = ConfigDict(strict=True, extra="allow")

    def rest(self) -> Json:
        return self.model_extra or {}


class Sitter(Exact):
    name: str | None = None
    computer: str | None = Field(default=None, description="One of the game’s strengths.")


class Ticketed(Open):
    """A game's options."""

    ticket: str | None = Field(
        default=None, description="16 to 64 hexadecimal digits. Sent again, it gets the same game."
    )


class NewGame(Ticketed):
    """The game's name, and beside it that game's options."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"game": "icecream", "level": "hard", "doubles": False},
                {"game": "fields", "level": 9, "seed": 7},
            ]
        }
    )
    game: str
    players: list[Sitter] = Field([Sitter()], description="Who shares this device.")
    carry_on: bool = Field(
        default=False,
        description="Go on with an unfinished game of these options, if there is one.",
    )


class Turn(Exact):
    turn: int = Field(description="The number of moves made before this one.")


class NewMove(Open):
    """The turn, and beside it one action of the game."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"turn": 0, "guess": "1123"},
                {"turn": 0, "path": ["a1", "a2", "b2", "b3"]},
                {"turn": 9, "next": True},
            ]
        }
    )
    turn: int = Field(description="The number of moves made before this one.")


class NewQuestion(Open):
    """A topic, and beside it what the game's coach needs to know."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"topic": "review"}]})
    topic: str


class View(Open):
    """A game as this player may see it. Each game adds fields of its own."""

    id: str
    game: str
    turn: int
    score: int
    status: Status
