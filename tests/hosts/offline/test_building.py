"""`parlour site`, and the folder that it writes."""

import gzip
import io
import json
import re
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from PIL import Image

from parlour.hosts.offline.builder.folder import RECORD, SiteFolder
from parlour.refusal import Conflict, Malformed
from tests.support.commands import run_parlour
from tests.support.sites import built_site


def site(*arguments):
    """Runs the command, and gives its exit code and all that it said."""
    ended = run_parlour("site", *arguments)
    return ended.returncode, ended.stdout + ended.stderr


def contents(folder):
    [file] = folder.glob("python/*.json")
    return json.loads(file.read_bytes())


def files_in(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.*")}


@pytest.mark.release
def test_a_site_keeps_its_daily_puzzles_until_it_is_given_others(tmp_path):
    folder, server = tmp_path / "new folder/żółty", ("--server", "https://rooms.example/parlour/")
    assert (site(folder, *server)[0], contents(folder)["daily_seed"]) == (0, "parlour")
    assert '"https://rooms.example/parlour/rooms' in (folder / "index.html").read_text("utf-8")
    assert (site(folder, "--daily-seed", "ours")[0], contents(folder)["daily_seed"]) == (0, "ours")
    assert "leaderboards" not in (folder / "index.html").read_text("utf-8")
    before = files_in(folder)
    assert (site(folder)[0], files_in(folder)) == (0, before)


def test_a_build_replaces_only_what_a_build_wrote(tmp_path):
    folder, outside = tmp_path / "site", tmp_path / "outside.txt"
    outside.write_text("kept")
    SiteFolder(folder).write({"index.html": b"1", "old/deep/a.js": b"a"}, "seed")
    (folder / "CNAME").write_text("mine")
    note = json.loads((folder / RECORD).read_bytes())
    (folder / RECORD).write_text(json.dumps(note | {"files": [*note["files"], "../outside.txt"]}))
    SiteFolder(folder).write({"index.html": b"2"}, "seed")
    assert {file.name for file in folder.iterdir()} == {"CNAME", "index.html", RECORD}
    assert ((folder / "index.html").read_bytes(), outside.exists()) == (b"2", True)
    with pytest.raises(Conflict, match="CNAME is in the way"):
        SiteFolder(folder).write({"index.html": b"3", "CNAME": b"theirs"}, "seed")
    assert (folder / "index.html").read_bytes() == b"2"
    (folder / RECORD).write_text("[")
    with pytest.raises(Malformed, match="is damaged"):
        SiteFolder(folder)


def test_what_stops_a_build_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert "is a file, not a folder" in site(tmp_path / "file")[1]
    assert "Not a directory" in site(tmp_path / "file/under")[1]
    assert "Give an address" in site(tmp_path / "out", "--server", "javascript:alert(1)")[1]
    monkeypatch.setenv("PARLOUR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    code, said = site(tmp_path / "out")
    assert (code, "needs Node.js" in said, (tmp_path / "out").exists()) == (1, True, False)


def test_the_whole_site_is_under_11_mb():
    assert sum(len(gzip.compress(file, 6)) for file in files_in(built_site()).values()) < 11e6


def test_every_address_in_a_page_is_a_file_of_the_site():
    folder, root = built_site(), "http://host/any/path/"
    for page in folder.rglob("*.html"):
        for address in re.findall(r'(?:href|src)="(?!data:)([^"#]+)"', page.read_text("utf-8")):
            whole = urljoin(root + page.relative_to(folder).as_posix(), address)
            assert whole.startswith(root), (page, address)
            path = unquote(urlsplit(whole).path.removeprefix(urlsplit(root).path))
            assert (folder / re.sub(r"(^|/)$", r"\1index.html", path)).is_file(), (page, address)


def test_each_icon_is_a_picture_of_its_stated_size():
    for icon in json.loads((built_site() / "manifest.pl.json").read_bytes())["icons"]:
        picture = Image.open(io.BytesIO((built_site() / icon["src"]).read_bytes()))
        assert "{}x{}".format(*picture.size) == icon["sizes"]
        assert picture.getpixel((0, 0)) != picture.getpixel((picture.width // 2,) * 2)


def test_the_licences_go_with_the_site():
    licences = (built_site() / "licences.txt").read_text("utf-8")
    for words in (
        "Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION",
        "MIT License",
    ):
        assert words in licences
    assert re.search(r"(?i)xlsxwriter [\d.]+\s+BSD 2-Clause", licences)
    assert re.search(r"idb [\d.]+, .*\s+ISC License", licences)
