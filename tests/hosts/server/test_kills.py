from contextlib import closing

import pytest
from sqlalchemy import delete, func, select, update

from parlour.hosts.server.databases import open_database
from parlour.hosts.server.settings import Settings
from parlour.hosts.server.storage.tables import games, moves, seats
from tools.kills import audit, play_and_kill

pytestmark = [pytest.mark.long, pytest.mark.release]


def test_a_killed_server_loses_and_doubles_nothing(data, database_url, request):
    postgres = database_url and request.getfixturevalue("postgres")
    settings = Settings(data=data, database=database_url)
    ledger = play_and_kill(settings, 3, postgres, seed=0)
    assert ledger.resent > 0
    assert list(audit(settings, ledger)) == []

    # The audit would have noticed.
    with closing(open_database(settings)) as database, database.writing.begin() as db:
        played = select(moves.c.game_id).group_by(moves.c.game_id).having(func.count() > 1)
        gone, short, rich = db.scalars(played.limit(3))
        db.execute(delete(games).where(games.c.id == gone))
        db.execute(delete(moves).where(moves.c.game_id == short, moves.c.turn == 1))
        db.execute(update(seats).where(seats.c.game_id == rich).values(score=seats.c.score + 1))
    assert set(audit(settings, ledger)) == {
        f"Game {gone} is lost.",
        f"Game {short} has other moves than those acknowledged.",
        f"Game {rich} does not replay to its score.",
    }
