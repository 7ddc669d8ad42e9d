"""Times a class set from a shell, as whole processes: `python -m benchmarks.marking`.

The workbooks are filled in, and saved by LibreOffice, before the marking is timed.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

from tests.support.servers import parlour
from tests.support.students import by_libreoffice, filled


def timed(*arguments: object) -> tuple[float, str]:
    start = time.perf_counter()
    ended = parlour(*arguments)
    ended.check_returncode()
    return time.perf_counter() - start, ended.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    students = parser.parse_args().students
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "names").write_text("\n".join(f"Student {n}" for n in range(students)))
        bare, _ = timed("--version")
        writing, _ = timed("network", "class-set", folder / "names", folder / "set")
        slip = {"∂E/∂h1": "=δo1*w5′+δo2*w7′"}
        handed_out = (folder / "set").iterdir()
        by_libreoffice({file.stem: filled(file.read_bytes(), slip) for file in handed_out}, folder)
        marks = folder / "marks.xlsx"
        marking, said = timed("network", "mark", folder / "out", "--json", "--out", marks)
    assert [each["right"] for each in json.loads(said)] == [38] * students
    for label, seconds in ("--version", bare), ("class-set", writing), ("mark", marking):
        print(f"{label:10} {seconds:5.2f} s  {seconds / bare:4.1f}×")


if __name__ == "__main__":
    main()
