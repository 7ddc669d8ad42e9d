"""The assignment's work for a page. Files come and go as bytes, and none is kept."""

import json
import zipfile
from dataclasses import dataclass
from io import BytesIO
from itertools import islice
from typing import Annotated, TypedDict

from parlour.core.shapes import read
from parlour.core.sheets.decoding import CodePage
from parlour.core.sheets.pupils import class_list_in, list_grid
from parlour.core.text import Phrase, t
from parlour.languages import language
from parlour.network.assignment.marking import MarkedFile, in_order, marks_of
from parlour.network.assignment.papers import Paper, paper_of
from parlour.network.assignment.questions import MAX_SEED
from parlour.network.assignment.returned import MAX_FILES, Returned, check_amount, unpack
from parlour.network.assignment.students import Student, read_students, students_of
from parlour.network.assignment.summary import Summary, summary_of
from parlour.refusal import Malformed

MAX_UPLOAD = 10_000_000
MAX_CONTENTS = 200_000


@dataclass(frozen=True)
class ListJob:
    # A class list, typed or as a file.
    data: bytes
    encoding: CodePage | None = None
    sheet: str | None = None


class ListView(TypedDict):
    # As they will stand in the workbooks, so with namesakes told apart.
    names: list[str]
    notes: list[Phrase]
    # What was guessed, and can be overruled.
    code_page: CodePage | None
    sheet: str | None
    sheets: list[str]


@dataclass(frozen=True)
class ClassJob:
    # A class list.
    data: bytes
    seed: Annotated[int, range(MAX_SEED + 1)]


@dataclass(frozen=True)
class MarkingJob:
    # A line of JSON with each file's name and size, then the files, one after another, and then
    # the `paper` of each file that was marked before, a line each. A line that is a JSON
    # string is the class list.
    data: bytes


class KeptFile(MarkedFile):
    # What the page sends in place of the file from now on.
    paper: str


def names(job: ListJob, code: str) -> ListView:
    grid = list_grid(job.data, code, encoding=job.encoding, sheet=job.sheet)
    found, notes = class_list_in(grid)
    return {
        "names": [name for name, _ in students_of(found)],
        "notes": list(notes),
        "code_page": grid.code_page,
        "sheet": grid.sheet,
        "sheets": list(grid.sheets),
    }


# xlsxwriter is imported only where a workbook is written.


def class_set(job: ClassJob, code: str) -> bytes:
    from parlour.network.assignment.workbooks import exercise

    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, file in read_students(job.data, code):
            archive.writestr(file, exercise(name, job.seed, language(code)))
    return packed.getvalue()


def key(job: ClassJob, code: str) -> bytes:
    from parlour.network.assignment import workbooks

    return workbooks.key(read_students(job.data, code), job.seed, language(code))


def marks(job: MarkingJob, code: str) -> list[KeptFile]:
    papers, _ = _unbundled(job, code)
    pairs = zip(marks_of(papers), papers, strict=True)
    return [{**marked, "paper": paper.to_keep()} for marked, paper in pairs]


def summary(job: MarkingJob, code: str) -> Summary:
    return summary_of(*_unbundled(job, code), code)


def marks_workbook(job: MarkingJob, code: str) -> bytes:
    from parlour.network.assignment import workbooks

    papers, students = _unbundled(job, code)
    return workbooks.marks(marks_of(papers), summary_of(papers, students, code), language(code))


def _unbundled(job: MarkingJob, code: str) -> tuple[list[Paper], list[Student]]:
    body = BytesIO(job.data)
    contents = read(
        list[tuple[str, Annotated[int, range(MAX_UPLOAD + 1)]]],
        _parsed(body.readline(MAX_CONTENTS)),
    )
    check_amount(len(contents), len(job.data))
    files = [Returned(name, body.read(size)) for name, size in contents]
    lines = [_parsed(line) for line in islice(body, MAX_FILES + 2)]
    listed = [line for line in lines if isinstance(line, str)]
    earlier = [read(Paper, line) for line in lines if not isinstance(line, str)]
    check_amount(len(earlier), 0)
    late = [] if earlier and not files else [paper_of(f).after(earlier) for f in unpack(files)]
    papers = [old for old in earlier if not any(new.replaces(old) for new in late)] + late
    check_amount(len(papers), 0)
    return in_order(papers, code), read_students(listed[0], code) if listed else []


def _parsed(line: bytes) -> object:
    try:
        # JSON can spell half a character, which no workbook can hold.
        return json.loads(json.dumps(json.loads(line), ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError):
        raise Malformed(t("The request could not be read.")) from None
