"""`parlour backup`, `restore` and `copy`."""

import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import Text, cast, insert, select

from parlour.hosts.server import databases
from parlour.hosts.server.commands import backups
from parlour.hosts.server.databases import FILE, open_database
from parlour.hosts.server.settings import Settings
from parlour.hosts.server.storage import schema, tables
from parlour.hosts.server.storage.database import Database
from parlour.refusal import Refusal
from tests.support.commands import run_parlour
from tests.support.servers import Server, wait_until
from tools.sample_site import SAMPLES

SAMPLE = SAMPLES / f"{schema.REVISIONS[-1]}.sqlite3"


def contents(**settings):
    with closing(open_database(Settings(**settings))) as database, database.reading.begin() as db:
        found = {
            name: sorted(map(repr, db.execute(select(table))))
            for name, table in tables.metadata.tables.items()
        }
        # Python shows JSON's null and SQL's alike.
        setups = db.scalars(select(cast(tables.rooms.c.setup, Text)))
        return found | {"setups": sorted(map(repr, setups))}


@pytest.fixture
def site(tmp_path):
    (tmp_path / "site").mkdir()
    shutil.copy(SAMPLE, tmp_path / "site" / FILE)
    return tmp_path / "site"


def test_a_site_goes_to_postgresql_and_back_unchanged(tmp_path, site, postgres_url):
    copied = run_parlour("copy", "--data", site, "--database", postgres_url)
    assert copied.stdout.startswith("Copied the site into postgresql://"), copied.stderr
    assert (site / FILE).read_bytes() == SAMPLE.read_bytes()
    original = contents(data=site)
    assert all(original.values())
    assert contents(database=postgres_url) == original
    backups.backup(tmp_path / "backup", None, postgres_url)
    backups.restore(tmp_path / "backup", tmp_path / "home", None)
    assert contents(data=tmp_path / "home") == original


@pytest.fixture
def any_server(data, database_url):
    """With a database of its own, as the commands open it by its folder or URL."""
    with Server(data, database=database_url) as server:
        yield server


def test_a_backup_taken_during_play_restores_one_moment(any_server, tmp_path, database_url):
    player, stop, acknowledged = any_server.player(), threading.Event(), []

    def play():
        while not stop.is_set():
            view = player.start("icecream")
            for _ in range(8):
                view = player.move(view, guess="1111")
                acknowledged.append(view)

    (folder := tmp_path / "backups").mkdir()
    with ThreadPoolExecutor() as threads:
        playing = threads.submit(play)
        try:
            before = {view["id"]: view["turn"] for view in wait_until(acknowledged.copy)}
            backups.backup(folder, any_server.settings.data, database_url)
        finally:
            stop.set()
        playing.result()
    [file] = folder.iterdir()
    assert file.stat().st_mode & 0o077 == 0
    backups.restore(file, tmp_path / "restored", None)
    with Server(tmp_path / "restored") as restored:
        back = restored.player(cookies={"parlour": player.cookies["parlour"]})
        assert all(back.see({"id": id})["turn"] >= turn for id, turn in before.items())
        with restored.database.reading.begin() as db:
            turns = db.scalars(select(tables.games.c.turn)).all()
            assert len(db.execute(select(tables.moves)).all()) == sum(turns)


def test_a_backup_leaves_an_older_site_at_its_version(tmp_path, database_url):
    url = databases.database_url(Settings(data=tmp_path, database=database_url))
    with closing(Database(url)) as old:
        schema.upgrade(old, "0001")
        with old.writing.begin() as db:
            db.execute(insert(tables.players).values(id="ada", seen_at=1.5))
        backups.backup(tmp_path / "backup", tmp_path, database_url)
        with old.reading.begin() as db:
            assert schema.revision(db, "old") == "0001"
    backups.restore(tmp_path / "backup", tmp_path / "new", None)
    assert contents(data=tmp_path / "new")["players"] == ["('ada', None, 1.5, None, False)"]


def test_a_site_is_never_restored_over(any_server, database_url):
    player = any_server.player()
    view = player.start("icecream")
    with pytest.raises(Refusal, match="already holds a site"):
        backups.restore(SAMPLE, any_server.settings.data, database_url)
    assert player.see(view) == view


def test_a_backup_that_cannot_be_made_says_why_and_leaves_nothing(tmp_path, site, postgres_url):
    before = set(tmp_path.rglob("*"))
    for arguments, message in [
        ((site / FILE, site, None), "exists already"),
        ((tmp_path / "no" / "backup", site, None), "Cannot write in"),
        ((tmp_path / "backup", tmp_path / "typo", None), "no Parlour site"),
        ((tmp_path / "backup", None, postgres_url), "no Parlour site"),
    ]:
        with pytest.raises(Refusal, match=message):
            backups.backup(*arguments)
    assert set(tmp_path.rglob("*")) == before


def test_a_file_that_cannot_be_restored_says_why_and_makes_nothing(tmp_path, site):
    with closing(sqlite3.connect(site / FILE, isolation_level=None)) as db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    (tmp_path / "half").write_bytes(SAMPLE.read_bytes()[:50_000])
    (tmp_path / "empty").touch()
    for file, message in [
        (site / FILE, f"{site / FILE} was made by a newer"),
        (tmp_path / "half", "half is damaged"),
        (tmp_path / "empty", "no Parlour site"),
        (tmp_path / "missing", "no Parlour site"),
    ]:
        with pytest.raises(Refusal, match=message):
            backups.restore(file, tmp_path / "new", None)
    assert not (tmp_path / "new").exists()
