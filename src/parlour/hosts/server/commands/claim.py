"""One server for a SQLite file: a second would not hear of the first one's moves.

The claim is a tiny database beside the file, since SQLite locks alike on every system. It holds the
server's address, and an open transaction that ends with the process, however that ends.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from parlour.hosts.server.storage.faults import Fault, fault_of, plainly
from parlour.refusal import Conflict


@contextmanager
def claimed(file: Path, address: str) -> Iterator[None]:
    with ExitStack() as held:
        # If the disk is at fault, opening the database itself will say so.
        with suppress(sqlite3.Error):
            claim = held.enter_context(_connect(file))
            _lock(claim, file)
            claim.execute("CREATE TABLE IF NOT EXISTS server (address)")
            claim.execute("REPLACE INTO server (rowid, address) VALUES (1, ?)", [address])
            claim.commit()
            _lock(claim, file)
        try:
            yield
        finally:
            held.close()
            with suppress(OSError):
                _claim_of(file).unlink()


def check_unclaimed(file: Path) -> None:
    """Makes no file."""
    with suppress(OSError, sqlite3.Error):
        if _claim_of(file).exists():
            with _connect(file) as claim:
                _lock(claim, file)


def _claim_of(file: Path) -> Path:
    return Path(f"{file.resolve()}-server")


def _connect(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(_claim_of(file), timeout=0.2, isolation_level=None))


def _lock(claim: sqlite3.Connection, file: Path) -> None:
    try:
        claim.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        if fault_of(error) is not Fault.BUSY:
            raise
        where = ""
        # A server that is just starting has not written it yet.
        with suppress(sqlite3.Error):
            where = claim.execute("SELECT ', at ' || address FROM server").fetchone()[0]
        why = "Use that one, stop it, or choose another folder with --data."
        raise Conflict(plainly(f"Another Parlour already serves {file}{where}. {why}")) from None
