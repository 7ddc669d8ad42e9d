import io

import openpyxl
import pytest

from tests.support.servers import Server, ok, refusal

CSV = "=a;ż;y\n0;0,5;0\n0;1,5;1\n1;0,5;1\n".encode("cp1250")


# One for the whole file, so that its workers start once.
@pytest.fixture(scope="module")
def player(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server.player()


@pytest.fixture
def lesson(player):
    return ok(player.post("/api/network/table", content=CSV))["lesson"]


def test_a_table_becomes_a_lesson_and_then_a_workbook(player, lesson):
    assert lesson["names"] == ["=a", "ż", "y"]
    assert sorted(lesson["examples"])[1] == [2, [0, 1.5], [1]]
    shown = lesson | {"steps": 3, "names": ["=a\x00", "ż", "y" * 99_999]}
    response = player.post("/api/network/workbook", json=shown, headers={"Accept-Language": "pl"})
    assert "spreadsheetml" in response.headers["content-type"]
    book = openpyxl.load_workbook(io.BytesIO(response.content))
    assert [cell.value for cell in book["Przykłady"][10][2:5]] == ["=a", "ż", "y" * 60]
    assert book["Uczenie"].max_row == 4 + 4


def test_a_refusal_comes_in_the_players_language(player):
    sent = player.post(
        "/api/network/table", content="x,y\n1,2\n3,z", headers={"Accept-Language": "lv"}
    )
    assert refusal(sent, 422).startswith("3. rinda, kolonna B (y)")


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"steps": 10_001}, 422, "1 to 10,000 steps"),
        ({"weights": [1]}, 422, "one weight for each"),
        ({"shape": [2, 10**9, 1]}, 413, "at most 16"),
        ({"rate": "fast"}, 422, "rate"),
        ({"rate": 1e300}, 422, "learning rate"),
        ({"names": []}, 422, "one number for each"),
        ({"examples": [[10**400, [1, 1], [1]]]}, 422, "15 digits"),
        ({"held_out": 3}, 422, "left to train on"),
    ],
)
def test_a_workbook_that_cannot_be_written_is_refused(player, lesson, change, status, cause):
    assert cause in refusal(player.post("/api/network/workbook", json=lesson | change), status)


@pytest.mark.parametrize(
    ("query", "status"),
    [("targets=0", 422), ("targets=-1", 422), ("targets=3", 422), ("hidden=17", 413)],
)
def test_options_out_of_range_are_refused(player, query, status):
    assert refusal(player.post(f"/api/network/table?{query}", content=CSV), status)


def test_an_upload_past_the_limit_is_refused(player):
    assert "larger than 5 MB" in refusal(
        player.post("/api/network/table", content=b"1" * 5_000_001), 413
    )


def test_a_large_body_that_is_no_lesson_is_refused_by_the_worker(player):
    body, headers = b"[%b[]]" % (b"[]," * 1_600_000), {"Content-Type": "application/json"}
    sent = player.post("/api/network/workbook", content=body, headers=headers)
    assert "must be a JSON object" in refusal(sent, 422)


def test_the_patches_are_labelled_by_the_games_rules(player):
    examples = ok(player.get("/api/network/presets/patch"))["lesson"]["examples"]
    labels = {"".join(map(str, cells)): label for _, cells, (label,) in examples}
    assert [labels[patch] for patch in ("110010010", "111010000", "010111010")] == [1, 0, 0]
