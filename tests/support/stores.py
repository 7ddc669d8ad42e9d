"""Games of no game in particular, for tests of the stores."""

from parlour.core.game import Move, Standing
from parlour.core.play.store import Judged, Outlook, Seat, StoredGame

NOW = 1_800_000_000.1234567
AWKWARD = "Ģirts 😀 '\"%s ? :name {new} \\ --"


def outlook(stored, score=0, ends_at=None, reached=()):
    standings = [Standing(score + n, 1 / 3, summary={"n": n}) for n in range(len(stored.seats))]
    return Outlook(ends_at, standings, [0] * len(standings), reached)


async def begin(games, id, *sitters, at=NOW, **occasion):
    seats = tuple(Seat(player, AWKWARD) for player in sitters or ["ada"])
    stored = StoredGame(id, "any", 1, {"text": AWKWARD, "none": None}, seats, at, **occasion)
    return stored if await games.add([(stored, outlook(stored))]) else None


def step(stored, action=None, **result):
    move = Move(0, action or {}, NOW + 1 / 3, {"drawn": [1.5, None]})
    return Judged(stored, stored.revision, move, outlook(stored, **result))
