"""The `parlour` command in the test's own process, which spares half a second."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest

from parlour.commands import main


def run_parlour(*arguments, given=""):
    command, out, err = ["parlour", *map(str, arguments)], io.StringIO(), io.StringIO()
    typed = io.TextIOWrapper(io.BytesIO(given.encode()), "utf-8")
    with (
        patch.multiple(sys, argv=command, stdin=typed),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return CompletedProcess(command, ended.value.code, out.getvalue(), err.getvalue())
