"""Parlour as users get it: built, installed outside the checkout, and run from there."""

import re
import shutil
import sys
import zipfile

import openpyxl
import pytest

from parlour import fields, icecream
from tests.support.installing import ROOT, UV, run
from tests.support.servers import Player, ServerProcess, ok

pytestmark = pytest.mark.release
# All that a build reads.
SOURCES = ["pyproject.toml", "README.md", "LICENSE", ".gitignore"]


@pytest.fixture
def checkout(tmp_path):
    """A copy, so that a change is tested before it is committed."""
    folder = tmp_path / "checkout"
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in SOURCES:
        shutil.copy(ROOT / name, folder)
    return folder


def as_wheel(checkout):
    built = checkout.parent / "dist"
    run(UV, "build", "--python", sys.executable, "--out-dir", built, cwd=checkout)
    [wheel] = built.glob("*.whl")
    source = checkout / "src"
    files = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    with zipfile.ZipFile(wheel) as archive:
        assert files - set(archive.namelist()) == set()
    return wheel


def as_git_url(checkout):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run("git", "init", cwd=checkout)
    run("git", "add", ".", cwd=checkout)
    run("git", *author, "commit", "--no-gpg-sign", "--no-verify", "-m", "Test", cwd=checkout)
    return f"git+{checkout.as_uri()}"


@pytest.mark.parametrize("packed", [as_wheel, as_git_url])
def test_an_installed_parlour_plays_both_games_and_writes_a_workbook(
    tmp_path, checkout, packed, monkeypatch
):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    python, parlour = (tmp_path / "venv" / "bin" / name for name in ("python", "parlour"))
    run(UV, "venv", "--seed", "--python", sys.executable, "venv", cwd=tmp_path)
    run(python, "-m", "pip", "install", "--no-compile", packed(checkout), cwd=tmp_path)
    shutil.rmtree(checkout)
    found = run(python, "-c", "import parlour; print(parlour.__file__)", cwd=tmp_path)
    assert found.startswith(str(tmp_path / "venv"))

    run(parlour, "network", "workbook", "lesson.xlsx", cwd=tmp_path)
    book = openpyxl.load_workbook(tmp_path / "lesson.xlsx", read_only=True, data_only=True)
    cells = (cell for sheet in book for row in sheet.values for cell in row)
    assert any(cell == pytest.approx(0.298371109) for cell in cells if isinstance(cell, float))
    book.close()

    with (
        ServerProcess("--data", "site", program=[parlour], cwd=tmp_path) as server,
        Player(server.url) as player,
    ):
        view = player.start("fields")
        for path in fields.journey(1).solution:
            view = player.move(view, path=path)
        assert view["status"] == "cleared"

        view, rules = player.start("icecream", level="medium"), icecream.Rules.for_level("medium")
        fitting = rules.codes()
        while view["status"] == "playing":
            view = player.move(view, guess=fitting[0])
            guess, pegs = view["rows"][-1]["guess"], view["rows"][-1]["pegs"]
            fitting = [code for code in fitting if rules.pegs(code, guess) == pegs]
        assert view["code"] == guess
        assert ok(player.get("/api/me"))["best"]["icecream.medium"] == view["score"]

        for address in ("/", f"/games/{view['id']}"):
            page = player.get(address, headers={"Accept-Language": "pl"})
            assets = re.findall(r'"[./]*?(/static/[^"]+\.\w+)"', page.text)
            assert 'lang="pl"' in page.text
            assert {player.get(asset).status_code for asset in assets} == {200}
