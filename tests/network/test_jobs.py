import json
import subprocess
import sys

import pytest

from parlour.network import jobs
from parlour.refusal import Malformed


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
