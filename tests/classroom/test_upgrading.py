"""What the class view says of rooms that were stored by earlier versions."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from parlour.hosts.server.databases import FILE
from tests.support.rooms import Guest
from tests.support.servers import Clock, Server
from tools.sample_site import SAMPLES


def sample(revision, folder):
    """A copy in the folder, its host's cookie, its rooms, and a clock that stands at its time."""
    then, clock = json.loads((SAMPLES / f"{revision}.json").read_text()), Clock()
    shutil.copy(SAMPLES / f"{revision}.sqlite3", folder / FILE)
    clock.stop_at(then["now"])
    return {"parlour": list(then["players"])[1]}, then["rooms"], clock


@pytest.mark.parametrize("zone", ["+02:00", "-07:00", "+13:00"])
def test_homework_keeps_the_teachers_last_day(zone, tmp_path):
    cookies, rooms, clock = sample("0005", tmp_path)
    due = datetime.fromisoformat(f"2027-03-28T23:59:59{zone}").timestamp()
    with closing(sqlite3.connect(tmp_path / FILE)) as db, db:
        db.execute("UPDATE rooms SET due_at = ? WHERE kind = 'homework'", [due])
    with Server(tmp_path, clock=clock) as server:
        host = Guest(server.player(cookies=cookies), rooms[-1])
        assert host.room()["last_day"] == "2027-03-28"
        assert host.csv()[2] == "さくら,0,0,0,not begun,,,,not begun,,,"
