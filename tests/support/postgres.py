"""A PostgreSQL of the tests' own, reached through a socket in a private folder and by no port."""

import itertools
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg

from tests.support.servers import PATIENCE
from tools.programs import INITDB


def _name(url):
    return psycopg.conninfo.conninfo_to_dict(url)["dbname"]


class Postgres:
    def __init__(self, *, durable=False):
        """Only a power cut tells `durable` from the rest, so only benchmarks pay for it."""
        self.programs = Path(INITDB.path()).resolve().parent
        # Not under tmp_path: a socket's path must be short, and its owner able to reach it.
        self.folder = Path(tempfile.mkdtemp(prefix="parlour-", dir="/tmp"))
        self._durable = durable
        self._numbers = itertools.count(1)
        self._process = None
        self._owner = {}
        if os.geteuid() == 0:
            # PostgreSQL does not run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        options = ["--username=parlour", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        if self._spawn("initdb", "--no-sync", *options).wait():
            raise RuntimeError(self.log())
        self.start()

    @property
    def pid(self):
        return self._process.pid

    def url(self, name):
        return f"postgresql://parlour@/{name}?host={self.folder}&port=5432"

    def new_database(self, like=None):
        """The URL of an empty database, or of a copy of the one whose URL is `like`."""
        name = f"site{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {_name(like) if like else 'template1'}")
        return self.url(name)

    def drop_database(self, url):
        self.execute(f"DROP DATABASE {_name(url)} WITH (FORCE)")

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as db:
            db.execute(statement)

    def start(self):
        """Returns once it takes connections. Does nothing if it runs already."""
        if self._process:
            return
        settings = {
            "listen_addresses": "",
            "port": 5432,
            "unix_socket_directories": self.folder,
            "fsync": "on" if self._durable else "off",
        }
        self._process = self._spawn("postgres", *(f"--{k}={v}" for k, v in settings.items()))
        deadline = time.monotonic() + PATIENCE
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                self.execute("SELECT 1")
                return
            except psycopg.OperationalError:
                time.sleep(0.02)
        raise RuntimeError(self.log())

    def stop(self, *, crash=False):
        """Cuts every connection. After a crash, the next start has to recover from the log."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait(PATIENCE)
            self._process = None

    def restart(self, *, crash=False):
        self.stop(crash=crash)
        self.start()

    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop(crash=True)
        shutil.rmtree(self.folder)

    def _spawn(self, program, *arguments):
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen(
                [self.programs / program, "-D", self.folder / "data", *arguments],
                cwd=self.folder,
                env=os.environ | {"LC_ALL": "C"},
                stdout=log,
                stderr=log,
                **self._owner,
            )
