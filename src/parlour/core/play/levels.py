"""The level that a player has chosen for themselves. It is one of their papers."""

import json
from collections.abc import Mapping
from typing import TypedDict

from parlour.core.game import AnyGame, Json, PlayerLevel
from parlour.core.play.store import PlayerStore
from parlour.core.shapes import read

PAPER = "level"


class LevelPaper(TypedDict):
    level: PlayerLevel


async def level_of(store: PlayerStore, player: str | None) -> PlayerLevel | None:
    """None until they have chosen one."""
    paper = (await store.papers(player, PAPER)).get(PAPER) if player else None
    return read(LevelPaper, json.loads(paper.text))["level"] if paper else None


def admit(registry: Mapping[str, AnyGame], name: str, given: Json) -> Json:
    return read(LevelPaper, given)
