"""The shipped WebAssembly: that it is what the Numba source makes, and that it needs nothing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import numba
import pytest
import wasmtime

import parlour
from parlour import fields, kernels
from parlour.fields.solver import search
from parlour.icecream import Rules
from parlour.icecream.coach import optimal_total
from parlour.icecream.coach.engine import Effort, Task
from parlour.icecream.coach.peg_grid import PegGrid
from parlour.icecream.coach.weighing import start_engine
from parlour.kernels import runtimes
from tools.kernels import SOURCES

ROOT = Path(__file__).parents[2]
every_kernel = pytest.mark.parametrize("name", SOURCES)


def ask_the_coach():
    chance, engine = Random(1), start_engine(2**12)
    for rules in (
        Rules.for_level("easy"),
        Rules.for_level("hard", True),
        Rules.for_level("bulls"),
        Rules(6, 3, "any", True, 9),
    ):
        grid = PegGrid(rules)
        for guess in engine.shortlist(Task(grid, grid.every_code), Effort(4096, 3)):
            engine.part_sizes(Task(grid, grid.every_code), guess)
            for part in grid.split(grid.every_code, guess):
                task = Task(grid, part, chance.choice([2, 3, 4, 9]), strict=chance.random() < 0.3)
                engine.search(task, 10**7)
                engine.play_out(task, Effort(1024, 2), Effort(512, 2))


def ask_the_solver():
    for level in (1, 9, 17, 25):
        deal = fields.deal(level, seed=1)
        search.solve(deal.board, 60)
        search.solve(fields.Board(deal.board.columns[:4]), 60)
    search.solve(fields.Board(("A" * 16,) * 16), 60)


QUESTIONS = {"coach": ask_the_coach, "solver": ask_the_solver}


def assert_equal_answers(name, rival, monkeypatch):
    """Every message goes to the shipped kernel and to a rival, and comes back the same."""
    answers = []

    class Both:
        def __init__(self, *arguments):
            self.shipped, self.rival = runtimes.WebAssembly(*arguments), rival(*arguments)

        def run(self, entry, message):
            answers.append(self.shipped.run(entry, message))
            assert self.rival.run(entry, message) == answers[-1]
            return answers[-1]

    monkeypatch.setattr(kernels, "_runtime", None)
    monkeypatch.setattr(search, "_idle", [])
    kernels.use(Both)
    QUESTIONS[name]()
    assert len(set(answers)) > 20


@every_kernel
def test_the_shipped_kernel_is_not_stale(name):
    source = SOURCES[name]
    fresh = kernels.wasm_of(source.module).endswith(source.fingerprint())
    assert fresh, f"Run: python -m tools.kernels {name}"


@every_kernel
def test_a_kernel_imports_nothing(name):
    assert not wasmtime.Module(wasmtime.Engine(), kernels.wasm_of(SOURCES[name].module)).imports


@pytest.mark.release
@every_kernel
def test_numba_gives_the_same_answers(name, tmp_path, monkeypatch):
    # Numba's cache notices a change only in the file of an entry.
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert_equal_answers(name, runtimes.Native, monkeypatch)


@pytest.mark.release
@every_kernel
def test_a_kernel_built_now_gives_the_same_answers(name, tmp_path, monkeypatch):
    """Its bytes may differ, with another version of LLVM or of the linker."""
    command = [sys.executable, "-m", "tools.kernels", "--into", tmp_path, name]
    subprocess.run(command, cwd=ROOT, check=True)

    def built_now(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(runtimes, "wasm_of", lambda _: (tmp_path / f"{name}.wasm").read_bytes())
            return runtimes.WebAssembly(*arguments)

    assert_equal_answers(name, built_now, monkeypatch)


def test_a_block_that_is_too_small_stops_the_kernel(monkeypatch):
    monkeypatch.setattr(kernels, "_runtime", lambda name, _: runtimes.WebAssembly(name, 2**22))
    with pytest.raises(wasmtime.Trap, match="unreachable"):
        optimal_total(Rules.for_level("hard"))


def test_the_advisers_import_with_the_standard_library_alone():
    script = "import parlour.icecream.coach.adviser, parlour.fields.solver.adviser"
    subprocess.run([sys.executable, "-S", "-c", script], cwd=ROOT / "src", check=True)


def test_an_install_gives_hints_with_no_home_no_numba_and_no_writing(tmp_path):
    """Permissions do not bind root, so this looks for any file that was made."""
    ignored = shutil.ignore_patterns("__pycache__", "pages", "locales")
    shutil.copytree(Path(parlour.__file__).parent, tmp_path / "parlour", ignore=ignored)
    before = set(tmp_path.rglob("*"))
    script = """
import sys
sys.modules.update(numba=None, numpy=None)
from parlour import fields, icecream
from parlour.fields.solver import solve
from parlour.icecream.coach import optimal_total
print(optimal_total(icecream.Rules.for_level("hard")), solve(fields.deal(1, 1).board, 60).left)
"""
    nowhere = dict.fromkeys(("HOME", "USERPROFILE", "XDG_CACHE_HOME"), str(tmp_path / "nobody"))
    environment = {**os.environ, **nowhere, "PARLOUR_KERNELS": ""}
    command = [sys.executable, "-Bc", script]
    said = subprocess.check_output(command, cwd=tmp_path, env=environment, stderr=subprocess.STDOUT)
    assert said.split() == [b"1435", b"0"]
    assert set(tmp_path.rglob("*")) == before


def test_hints_are_given_where_addresses_are_rationed():
    script = """
from parlour import fields, icecream
from parlour.fields.solver import solve
from parlour.icecream.coach import optimal_total
print(*(optimal_total(icecream.Rules.for_level(level)) for level in ("medium", "hard")))
print(solve(fields.deal(1, 1).board, 60).left)
"""
    command = ["sh", "-c", 'ulimit -v 8000000; "$@"', "sh", sys.executable, "-c", script]
    said = subprocess.check_output(command, env=os.environ | {"PARLOUR_KERNELS": ""})
    assert said.split() == [b"436", b"1435", b"0"]
