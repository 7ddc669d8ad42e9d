"""The folder that a site is written to. Files that no build wrote there are left alone."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from parlour.core.shapes import read
from parlour.core.text import t
from parlour.hosts.offline.builder.files import Files, write_whole
from parlour.refusal import Conflict, Malformed

RECORD = "parlour-site.json"


@dataclass(frozen=True)
class BuildRecord:
    """What one build leaves for the next."""

    # Never to change: every site that was given no seed would get other dailies.
    daily_seed: str = "parlour"
    files: list[str] = field(default_factory=list)


class SiteFolder:
    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise Malformed(t("{path} is a file, not a folder.", path=str(path)))
        self._path = path
        self.earlier = self._read_record()

    def write(self, files: Files, daily_seed: str) -> None:
        for name in files.keys() - set(self.earlier.files):
            if (file := self._path / name).exists() and file.read_bytes() != files[name]:
                reason = t(
                    "{path} is in the way. Move it, or choose another folder.", path=str(file)
                )
                raise Conflict(reason)
        # So that a build which is cut short leaves nothing that the next takes for a stranger's.
        self._write_record(BuildRecord(daily_seed, sorted({*files, *self.earlier.files})))
        for name, content in files.items():
            write_whole(self._path / name, content)
        for name in set(self.earlier.files) - files.keys():
            self._remove(name)
        self._write_record(BuildRecord(daily_seed, sorted(files)))

    def _read_record(self) -> BuildRecord:
        file = self._path / RECORD
        try:
            return (
                read(BuildRecord, json.loads(file.read_bytes())) if file.exists() else BuildRecord()
            )
        except ValueError as error:
            reason = t("{path} is damaged. Build into an empty folder.", path=str(file))
            raise Malformed(reason) from error

    def _write_record(self, record: BuildRecord) -> None:
        write_whole(self._path / RECORD, json.dumps(asdict(record), indent=0).encode())

    def _remove(self, name: str) -> None:
        root = self._path.resolve()
        file = (root / name).resolve()
        if root not in file.parents:
            return
        file.unlink(missing_ok=True)
        with suppress(OSError):
            for folder in file.parents[: file.parents.index(root)]:
                folder.rmdir()
