"""A bad disk or database gets a clear message, and nothing is damaged."""

import os
import pwd
import resource
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import update

from parlour.hosts.server.databases import FILE, open_database
from parlour.hosts.server.settings import Settings
from parlour.hosts.server.storage import schema
from parlour.refusal import Unavailable
from tests.support.servers import Player, Server, ServerProcess, ok, parlour, refusal

PAGE = 4096


def refused_to_open(**settings):
    with pytest.raises(Unavailable) as refused:
        open_database(Settings(**settings))
    return str(refused.value)


def site_with_a_game(folder):
    with Server(folder) as server:
        player = server.player()
        return player.move(player.start("icecream"), guess="1111"), player.cookies


def spoil_table(file, name):
    with closing(sqlite3.connect(file)) as db:
        [[page]] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name])
    with file.open("r+b") as written:
        written.seek((page - 1) * PAGE)
        written.write(b"\xff" * PAGE)


@contextmanager
def without_privileges():
    """Permissions do not bind root."""
    user = os.geteuid()
    os.seteuid(user or pwd.getpwnam("nobody").pw_uid)
    try:
        yield
    finally:
        os.seteuid(user)


def test_a_full_disk_refuses_moves_and_loses_none(tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    site_with_a_game(tmp_path)
    with (
        ServerProcess("--data", tmp_path, preexec_fn=limit_files) as server,
        Player(server.url) as player,
    ):
        view = player.start("icecream", rounds=20)
        action = {"guess": "1111"}
        while (answer := player.send_move(view, **action)).is_success:
            view = answer.json()
            action = {"guess": "1111"} if view["status"] == "playing" else {"next": True}
        assert "disk is full" in refusal(answer, 503)
        assert view["turn"] > 0
        assert player.see(view) == view
        server.kill()
    with Server(tmp_path) as server:
        player = server.player(cookies=player.cookies)
        assert player.see(view) == view
        assert player.move(view, **action)["turn"] == view["turn"] + 1


def test_play_goes_on_once_there_is_room_again(own_server, caplog):
    server, player = own_server, own_server.player()

    def allow_pages(count):
        with server.database.writing.begin() as db:
            db.exec_driver_sql(f"PRAGMA max_page_count = {count}")

    allow_pages(1)
    answers = [player.post("/api/games", json={"game": "fields"}) for _ in range(12)]
    assert "disk is full" in refusal(answers[-1], 503)
    assert caplog.text.count("Free some space") == 1
    allow_pages(10**6)
    player.start("fields")
    assert len(ok(player.get("/api/me/games"))) == 1 + sum(a.is_success for a in answers)


@pytest.mark.parametrize("folder_mode", [0o555, 0o777])
def test_a_read_only_file_or_folder_is_named(folder_mode):
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        site_with_a_game(folder)
        before = (folder / FILE).read_bytes()
        (folder / FILE).chmod(0o444)
        folder.chmod(folder_mode)
        with without_privileges():
            assert f"{folder / FILE} cannot be written: it is read-only" in refused_to_open(
                data=folder
            )
        assert (folder / FILE).read_bytes() == before


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert f"Cannot make the folder {tmp_path}" in refused_to_open(data=tmp_path / "file" / "site")


def test_a_read_only_postgresql_is_named(postgres, postgres_url):
    with Server(".", database=postgres_url) as server:
        player = server.player()
        view = player.start("icecream")
        name = server.database.url.database
        postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        server.database.writing.dispose()
        assert "may not write" in refusal(player.send_move(view, guess="1111"), 503)
        assert player.see(view) == view
    assert "read-only" in refused_to_open(database=postgres_url)


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_bytes(b"A shopping list. " * 500),
        lambda file: file.write_bytes(file.read_bytes()[: 5 * PAGE]),
        lambda file: spoil_table(file, "moves"),
    ],
    ids=["another file", "cut short", "a bad page"],
)
def test_a_damaged_database_is_named_and_left_alone(tmp_path, damage):
    site_with_a_game(tmp_path)
    damage(tmp_path / FILE)
    before = (tmp_path / FILE).read_bytes()
    assert f"{tmp_path / FILE} is damaged" in refused_to_open(data=tmp_path)
    assert (tmp_path / FILE).read_bytes() == before


def test_damage_in_a_file_too_large_to_check_is_named_when_met(tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "CHECKED_BYTES", 0)
    view, cookies = site_with_a_game(tmp_path)
    spoil_table(tmp_path / FILE, "moves")
    with Server(tmp_path) as server:
        answer = server.player(cookies=cookies).get(f"/api/games/{view['id']}")
        assert "database is damaged" in refusal(answer, 503)


@pytest.mark.parametrize(
    ("revision", "message"), [("9999", "newer Parlour"), ("3f2a9c1b", "another program")]
)
def test_a_database_that_is_not_ours_is_left_alone(data, database_url, revision, message):
    with closing(open_database(Settings(data=data, database=database_url))) as database:
        with database.writing.begin() as db:
            db.execute(update(schema.VERSION).values(version_num=revision))
        assert message in refused_to_open(data=data, database=database_url)
        with database.reading.begin() as db:
            assert db.scalar(schema.VERSION.select()) == revision


def test_a_database_that_is_away_is_named_without_its_password(postgres, postgres_url):
    postgres.stop()
    url = postgres_url.replace("parlour@", "parlour:hunter2@") + "&password=hunter2"
    ended = parlour("serve", "--port", 0, "--database", url)
    assert ended.returncode == 1
    assert ended.stderr.startswith("Error: The database postgresql:///site")
    assert "cannot be reached" in ended.stderr
    assert "hunter2" not in ended.stderr


def test_a_server_outlasts_its_database(postgres, postgres_url):
    with Server(".", database=postgres_url) as server:
        player = server.player()
        view = player.start("icecream")
        postgres.stop(crash=True)
        assert "cannot use its database" in refusal(player.send_move(view, guess="1111"), 503)
        refusal(player.get("/healthz"), 503)
        page = player.get(f"/games/{view['id']}", headers={"Accept": "text/html"})
        assert page.status_code == 503
        assert "cannot use its database" in page.text
        postgres.start()
        assert player.move(view, guess="1111")["turn"] == 1
        ok(player.get("/healthz"))
