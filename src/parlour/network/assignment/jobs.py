"""The assignment's work for a page. Files come and go as bytes, and none is kept."""

import json
import zipfile
from dataclasses import dataclass
from io import BytesIO
from itertools import islice
from typing import Annotated

from parlour.core.shapes import read
from parlour.core.text import t
from parlour.languages import language
from parlour.network.assignment.marking import MarkedFile, in_order, marks_of
from parlour.network.assignment.papers import Paper, paper_of
from parlour.network.assignment.questions import MAX_SEED
from parlour.network.assignment.returned import MAX_FILES, Returned, check_amount, unpack
from parlour.network.assignment.students import read_students
from parlour.refusal import Malformed

MAX_UPLOAD = 10_000_000
MAX_CONTENTS = 200_000


@dataclass(frozen=True)
class ClassJob:
    # The names, one on each line.
    data: bytes
    seed: Annotated[int, range(MAX_SEED + 1)]


@dataclass(frozen=True)
class MarkingJob:
    # A line of JSON with each file's name and size, then the files, one after another, and then
    # the `paper` of each file that was marked before, a line each.
    data: bytes


class KeptFile(MarkedFile):
    # What the page sends in place of the file from now on.
    paper: str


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


def marks(job: MarkingJob) -> list[KeptFile]:
    papers = _papers(job)
    pairs = zip(marks_of(papers), papers, strict=True)
    return [{**marked, "paper": paper.to_keep()} for marked, paper in pairs]


def marks_workbook(job: MarkingJob, code: str) -> bytes:
    from parlour.network.assignment import workbooks

    return workbooks.marks(marks_of(_papers(job)), language(code))


def _papers(job: MarkingJob) -> list[Paper]:
    body = BytesIO(job.data)
    contents = read(
        list[tuple[str, Annotated[int, range(MAX_UPLOAD + 1)]]],
        _parsed(body.readline(MAX_CONTENTS)),
    )
    check_amount(len(contents), len(job.data))
    files = [Returned(name, body.read(size)) for name, size in contents]
    lines = list(islice(body, MAX_FILES + 1))
    check_amount(len(lines), 0)
    earlier = [read(Paper, _parsed(line)) for line in lines]
    late = [] if earlier and not files else [paper_of(f).after(earlier) for f in unpack(files)]
    papers = [old for old in earlier if not any(new.replaces(old) for new in late)] + late
    check_amount(len(papers), 0)
    return in_order(papers)


def _parsed(line: bytes) -> object:
    try:
        # JSON can spell half a character, which no workbook can hold.
        return json.loads(json.dumps(json.loads(line), ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError):
        raise Malformed(t("The request could not be read.")) from None
