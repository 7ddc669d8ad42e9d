"""The `parlour network class-set` and `parlour network mark` commands."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from parlour.core.sheets.decoding import CodePage
from parlour.core.sheets.files import MAX_BYTES
from parlour.core.sheets.pupils import read_class_list
from parlour.core.terminal import AsJson, err, out, working
from parlour.core.text import t
from parlour.languages import language, to_json
from parlour.network.assignment import marking, returned
from parlour.network.assignment.questions import MAX_SEED
from parlour.network.assignment.students import read_students, students_of
from parlour.network.assignment.summary import against_the_list, summary_of
from parlour.network.report import note_line
from parlour.refusal import Conflict, Malformed

Lang = Annotated[str, Option(help="The workbooks' language: en, lv or pl.")]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The class list's sheet.")]
Encoding = Annotated[CodePage | None, Option(help="The class list's code page, if not Unicode.")]


def class_set(
    names: Annotated[Path, Argument(help="A list or a table, or - for standard input.")],
    folder: Annotated[Path, Argument(metavar="OUT", help="The folder to write them in.")],
    seed: Annotated[int, Option(min=0, max=MAX_SEED, help="Another gives other numbers.")] = 1,
    lang: Lang = "en",
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Write an exercise for each student. Each has its own numbers, and the key goes beside OUT."""
    from parlour.network.assignment import workbooks

    spoken = language(lang)
    with _naming_faults():
        found, notes = read_class_list(_listed(names), lang, encoding=encoding, sheet=sheet)
        students = students_of(found)
        out.print(f"Students ({len(students)}): {'; '.join(name for name, _ in students)}")
        for note in notes:
            out.print(f"Note: {note_line(note)}")
        with working("Writing the workbooks"):
            books = {folder / f: workbooks.exercise(name, seed, spoken) for name, f in students}
        for path, book in books.items():
            # It may be a student's work.
            if not _is_free_for(path, book):
                raise Conflict(t("{path} exists already. Choose another folder.", path=path))
        folder.mkdir(parents=True, exist_ok=True)
        for path, book in books.items():
            if not path.exists():
                path.write_bytes(book)
        key = _save_beside(folder, "key", workbooks.key(students, seed, spoken))
    out.print(f"Wrote set {seed} in {folder} (workbooks: {len(books)}). Your key is {key}.")


def mark(
    folder: Annotated[Path, Argument(help="The returned workbooks: a folder, a zip or one file.")],
    seed: Annotated[
        int | None, Option(min=0, help="The set's seed.", show_default="that of most files")
    ] = None,
    marks: Annotated[
        Path | None,
        Option(
            "--out", help="The workbook of marks.", show_default="beside FOLDER; none for --json"
        ),
    ] = None,
    names: Annotated[
        Path | None, Option(metavar="FILE", help="The class list, to tell who has not handed in.")
    ] = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Mark the workbooks of a class set. Write the marks, with a comment for each student."""
    from parlour.network.assignment import workbooks

    spoken = language(lang)
    if marks and marks.exists() and marks.resolve().is_relative_to(folder.resolve()):
        raise BadParameter("That would overwrite one of the files to mark.", param_hint="--out")
    with _naming_faults(), working("Marking"):
        students = read_students(_listed(names), lang) if names else []
        papers = marking.papers_of(_files(folder), lang)
        marked, summary = marking.marks_of(papers, seed), summary_of(papers, students, lang)
        if marks:
            marks.write_bytes(workbooks.marks(marked, summary, spoken))
        elif not as_json:
            marks = _save_beside(folder, "marks", workbooks.marks(marked, summary, spoken))
    if as_json:
        print(to_json(marked, lang))
        for said in against_the_list(summary):
            err.print(said.say(spoken))
        return
    for file in marked:
        score = f"{file['right']}/{file['of']}" if file["answers"] else "not marked"
        out.print(f"{file['student'] or '?'} ({file['file']}): {score}", style="bold")
        for said in file["comment"], *file["notes"]:
            out.print(f"  {said.say(spoken)}")
    for said in against_the_list(summary):
        out.print(said.say(spoken), style="bold")
    if summary["hardest"]:
        out.print(t("Wrong most often").say(spoken), style="bold")
    for said in summary["hardest"]:
        out.print(f"  {said.say(spoken)}")
    out.print(f"The marks are in {marks}.")


def _listed(names: Path) -> bytes:
    with sys.stdin.buffer if str(names) == "-" else names.open("rb") as listed:
        return listed.read(MAX_BYTES + 1)


def _files(folder: Path) -> list[returned.Returned]:
    if folder.is_dir():
        named = ((path.relative_to(folder).as_posix(), path) for path in folder.rglob("*"))
        wanted = (
            (n, path) for n, path in named if path.is_file() and not returned.LITTER.search(n)
        )
        paths = dict(islice(wanted, returned.MAX_FILES + 1))
    else:
        paths = {folder.name: folder}
    fitting = {
        name: size
        for name, path in paths.items()
        if (size := path.stat().st_size) <= returned.MAX_EACH or path.suffix.lower() == ".zip"
    }
    returned.check_amount(len(paths), sum(fitting.values()))
    return [
        returned.Returned(name, path.read_bytes() if name in fitting else returned.too_large())
        for name, path in paths.items()
    ]


def _save_beside(folder: Path, kind: str, book: bytes) -> Path:
    """Not inside, which the class may see; and never over a file that the teacher has edited."""
    own = folder.resolve()
    stem = f"{own.name if own.is_dir() else own.stem}-{kind}"
    paths = (own.parent / (f"{stem}-{n}.xlsx" if n > 1 else f"{stem}.xlsx") for n in count(1))
    path = next(path for path in paths if _is_free_for(path, book))
    if not path.exists():
        path.write_bytes(book)
    return path


def _is_free_for(path: Path, book: bytes) -> bool:
    return not path.exists() or path.read_bytes() == book


@contextmanager
def _naming_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = t("Cannot use {path}: {reason}.", path=error.filename, reason=error.strerror)
        raise Malformed(reason) from error
