"""What browsers are sent of the scripts and styles."""

import json
import re
import subprocess
from contextlib import closing

import pytest

from parlour.hosts.offline.builder import npm
from parlour.hosts.offline.builder.node import HERE
from parlour.registry import FEATURES, GAMES
from parlour.shell.assets import assets_of
from tests.support.browsing import PHONE, Visits, first_load
from tests.support.installing import ROOT

ASSETS = assets_of(FEATURES, "parlour.hosts.offline")
LIBRARIES = {
    path: ROOT / "node_modules" / path.removeprefix(npm.FOLDER).removesuffix(".js")
    for path in ASSETS.shipped
    if path.startswith(npm.FOLDER)
}
# Prints the scripts in which a parser finds another token, or one on another line.
CHANGED = """
const { parse } = require("acorn");
function tokens(script) {
  const found = [];
  const onToken = ({ start, end, loc }) => found.push(loc.start.line, script.slice(start, end));
  parse(script, { ecmaVersion: "latest", sourceType: "module", locations: true, onToken });
  return JSON.stringify(found);
}
for (const [path, source, sent] of JSON.parse(require("fs").readFileSync(0))) {
  if (tokens(source) !== tokens(sent)) console.log(path);
}"""


def package(folder):
    return json.loads((folder / "package.json").read_bytes())


def test_scripts_lose_their_comments_and_keep_every_token_on_its_line():
    own = [path for path in ASSETS.shipped if path.endswith(".js")]
    scripts = [(path, ASSETS.read(path), ASSETS.content(path).decode()) for path in own]
    for path, folder in LIBRARIES.items():
        source = (folder / package(folder)["module"]).read_text("utf-8")
        scripts.append((path, source, npm.script(folder).decode()))
    given = json.dumps(scripts)
    changed = subprocess.check_output(["node", "-e", CHANGED], input=given, text=True, cwd=ROOT)
    assert changed.split() == []
    assert [path for path, _, sent in scripts if "@param" in sent] == []


@pytest.mark.parametrize("path", LIBRARIES)
def test_a_library_is_checked_and_addressed_at_the_version_that_is_shipped(path):
    name = LIBRARIES[path].name
    shipped = package(HERE)["dependencies"][name]
    assert package(ROOT)["devDependencies"][name] == shipped
    # The scripts' address is a digest of their sources, so a new version must change this one.
    assert f"{name} {shipped} " in ASSETS.read(path)


def test_a_style_sheet_arrives_whole_with_pictures_that_exist(player):
    sheet = player.get("/static/0/fields/web/playing.css").text
    pictures = re.findall(r'url\("([^"]+)"\)', sheet)
    assert "@import" not in sheet
    assert {player.get(f"/static/0/fields/web/{name}").status_code for name in pictures} == {200}


@pytest.mark.parametrize(
    "path", ["shell", "shell/web/types.d.ts", "shell/web/base.html", "shell/web/%2e%2e/assets.py"]
)
def test_nothing_else_is_served(player, path):
    assert player.get(f"/static/0/{path}").status_code == 404


@pytest.mark.parametrize("game", GAMES)
def test_a_first_load_is_under_110_kb(browser, server, game):
    # A device that is used again would have the files already.
    with closing(Visits(browser, server.url)) as visits:
        assert 50_000 < sum(first_load(visits.open(PHONE, locale="pl"), game).values()) < 110_000
    assert visits.faults == []
