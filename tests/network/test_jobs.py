import json
import subprocess
import sys
from io import BytesIO

import openpyxl
import pytest

from parlour.languages import to_json
from parlour.network import jobs
from parlour.refusal import Malformed
from tests.support.students import by_libreoffice


def test_the_jobs_import_with_the_standard_library_alone():
    code = (
        "import sys; before = set(sys.modules); import parlour.network.jobs;"
        "print(*set(sys.modules) - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"parlour"}
    assert "parlour.fields" not in loaded


@pytest.mark.parametrize(
    "body", [b"", b"\xff", b"[" * 100_000, json.dumps([[]] * 1_000).encode()], ids=len
)
def test_a_body_that_is_no_lesson_is_refused(body):
    with pytest.raises(Malformed):
        jobs.workbook(jobs.WorkbookJob(body))


def moons_on_screen():
    return json.loads(to_json(jobs.preset(jobs.PresetJob("moons"), None)["lesson"], "en"))


def workbook_of(shown):
    return jobs.workbook(jobs.WorkbookJob(json.dumps(shown).encode()))


def test_a_drawn_point_leaves_the_workbooks_scales_and_the_typed_example_is_tried(tmp_path):
    shown = moons_on_screen() | {"steps": 5, "trial": [0.25, -0.5], "held_out": 2}
    shown["examples"] = shown["examples"][:10]
    drawn = shown | {"examples": [*shown["examples"], [999, [3, -3], [1]]], "held_out": 3}
    books = {"plain": shown, "drawn": drawn}
    books = {name: openpyxl.load_workbook(BytesIO(workbook_of(s))) for name, s in books.items()}
    seen = []
    for file in by_libreoffice(books, tmp_path).values():
        book = openpyxl.load_workbook(BytesIO(file), data_only=True)
        names = (book.defined_names[name] for name in ("try_1", "try_2", "prediction_1"))
        seen.append(
            [book[sheet][cell].value for name in names for sheet, cell in name.destinations]
        )
    assert seen[0][:2] == [0.25, -0.5]
    assert seen[1] == pytest.approx(seen[0])


@pytest.mark.parametrize(
    ("trial", "scale", "cause"),
    [
        ([1], {}, "one number for each input"),
        ([1, 1e300], {}, "at most 15 digits"),
        (None, {"least": 0, "greatest": 1e-320}, "at most 15 digits"),
    ],
)
def test_an_example_or_a_scale_that_does_not_fit_is_refused(trial, scale, cause):
    shown = moons_on_screen() | {"trial": trial}
    shown["feeds"][0] |= scale
    with pytest.raises(Malformed, match=cause):
        workbook_of(shown)
