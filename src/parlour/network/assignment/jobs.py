"""The assignment's work for a page. Files come and go as bytes, and none is kept."""

import json
import zipfile
from dataclasses import dataclass
from io import BytesIO
from typing import Annotated

from parlour.languages import language
from parlour.network.assignment.marking import MarkedFile, mark
from parlour.network.assignment.questions import MAX_SEED
from parlour.network.assignment.returned import Returned, check_amount
from parlour.network.assignment.students import read_students
from parlour.refusal import Malformed
from parlour.shapes import read
from parlour.text import t

MAX_UPLOAD = 10_000_000
MAX_CONTENTS = 200_000


@dataclass(frozen=True)
class ClassJob:
    # The names, one on each line.
    data: bytes
    seed: Annotated[int, range(MAX_SEED + 1)]


@dataclass(frozen=True)
class MarkingJob:
    # A line of JSON with each file's name and size, and then the files, one after another.
    data: bytes


# xlsxwriter is imported only where a workbook is written.


def class_set(job: ClassJob, code: str) -> bytes:
    from parlour.network.assignment.workbooks import exercise

    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, file in read_students(job.data):
            archive.writestr(file, exercise(name, job.seed, language(code)))
    return packed.getvalue()


def key(job: ClassJob, code: str) -> bytes:
    from parlour.network.assignment import workbooks

    return workbooks.key(read_students(job.data), job.seed, language(code))


def marks(job: MarkingJob) -> list[MarkedFile]:
    files = BytesIO(job.data)
    try:
        contents = read(list[tuple[str, int]], json.loads(files.readline(MAX_CONTENTS)))
    except (ValueError, RecursionError):
        raise Malformed(t("The request could not be read.")) from None
    check_amount(len(contents), len(job.data))
    return mark(Returned(name, files.read(size)) for name, size in contents)


def marks_workbook(job: MarkingJob, code: str) -> bytes:
    from parlour.network.assignment import workbooks

    return workbooks.marks(marks(job), language(code))
