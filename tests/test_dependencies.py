"""What an install needs: wheels on every machine, and room beside the user's own packages."""

import re
import sys
from importlib import metadata

import pytest

from tests.support.installing import ROOT, UV, run
from tests.support.servers import parlour

PLATFORMS = [
    f"{processor}-{system}"
    for processor in ("x86_64", "aarch64")
    for system in ("pc-windows-msvc", "apple-darwin", "unknown-linux-gnu", "unknown-linux-musl")
]


def resolve(*options):
    """Names and versions."""
    command = [UV, "pip", "compile", "--quiet", "--python", sys.executable, "pyproject.toml"]
    return set(re.findall(r"^(\S+)==(\S+)", run(*command, *options, cwd=ROOT), re.MULTILINE))


@pytest.mark.release
@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_wheels_alone_will_do(platform, python):
    machine = ["--only-binary", ":all:", "--python-platform", platform, "--python-version", python]
    found = dict(resolve(*machine, "--constraints", "constraints.txt"))
    assert ("psycopg-binary" in found) == (platform != "aarch64-pc-windows-msvc")


@pytest.mark.release
def test_a_users_numpy_may_stay(tmp_path):
    (tmp_path / "theirs.txt").write_text("numpy==1.26.4\nscipy==1.11.4")
    wheels = ["--only-binary", ":all:", "--python-version", "3.11"]
    assert ("numpy", "1.26.4") in resolve(tmp_path / "theirs.txt", "--all-extras", *wheels)


@pytest.mark.release
def test_the_constraints_pin_everything_and_name_no_host():
    text = (ROOT / "constraints.txt").read_text(encoding="utf-8")
    everything = ["--all-extras", "--group", "dev", "--group", "benchmarks", "--universal"]
    needed = resolve(*everything, "--python-version", "3.11", "--constraints", "constraints.txt")
    assert needed == set(re.findall(r"^(\S+)==(\S+)", text, re.MULTILINE)), "Run tools/pin.sh."
    assert "://" not in text


@pytest.mark.parametrize(("name", "breaking"), [("uvicorn", 2), ("numba", 2), ("wasmtime", 1)])
def test_a_library_that_may_break_us_is_capped_just_above_the_tested_version(name, breaking):
    """`breaking` counts the parts of a version, up to the one whose rise may break."""
    *same, last = map(int, metadata.version(name).split(".")[:breaking])
    cap = ".".join(map(str, [*same, last + 1]))
    assert re.search(f'"{name}>=[0-9.]+,<{cap}"', (ROOT / "pyproject.toml").read_text("utf-8"))


def test_without_libpq_the_error_says_what_to_add(tmp_path):
    # As on a machine with no wheel of the driver, and no library of its own.
    (tmp_path / "sitecustomize.py").write_text(
        "import ctypes.util, sys\n"
        "sys.modules['psycopg_binary'] = None\n"
        "ctypes.util.find_library = lambda name: None"
    )
    url = f"postgresql:///site?host={tmp_path}"
    ended = parlour("serve", "--port", 0, "--database", url, PYTHONPATH=str(tmp_path), PATH="")
    assert ended.returncode == 1
    assert ended.stderr.startswith("Error: PostgreSQL needs its client library, libpq")
