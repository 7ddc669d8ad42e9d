"""Files in memory, and the ways in which the builder names and packs them."""

import gzip
import hashlib
import io
import json
import os
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

# By relative path, with forward slashes.
Files = dict[str, bytes]
# A download that breaks off loses only the pieces that were on their way.
PIECE_SIZE = 2**18


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def zipped(files: Files, *, compressed: bool) -> bytes:
    """The same files always give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED if compressed else ZIP_STORED, 9)
    return buffer.getvalue()


def bundled(files: Files, folder: str) -> bytes:
    """For `unpack` in `pyodide.js`."""
    paths = sorted(files)
    index = json.dumps([(f"{folder}/{path}", len(files[path])) for path in paths])
    return b"".join([index.encode(), b"\n", *(files[path] for path in paths)])


def pieces(content: bytes) -> list[bytes]:
    packed = gzip.compress(content, 6, mtime=0)
    return [packed[start : start + PIECE_SIZE] for start in range(0, len(packed), PIECE_SIZE)]


def write_whole(path: Path, content: bytes) -> None:
    """No reader sees half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
