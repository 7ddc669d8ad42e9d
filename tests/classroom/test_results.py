import csv
import io

import openpyxl
import pytest
from babel.dates import get_month_names
from babel.numbers import get_decimal_symbol

from parlour import languages
from parlour.classroom.results import DECIMAL_COMMA, MONTHS
from tests.support.libreoffice import libreoffice
from tests.support.rooms import Guest, column, gather

PLAIN = ["Łucja", "Jānis", "李明", 'Ann, "Annie"; A', "May", "Class 5", "🍦 fan"]
MISREAD = ["=1+1", "+48 600", "-5", "@SUM(A1)", "007", "1/2", "TRUE", "May 5", "＝2", "$5", "1e3"]


@pytest.fixture
def host(server):
    return Guest.host(server.player(), "race", level="hard", rounds=3, plays=False)


def test_results_list_each_round_best_first(server, host):
    anna, ben = (host.invite(server.player(), name) for name in ("Anna", "Ben"))
    server.clock.stop_at(server.clock())
    host.start()
    server.clock.advance(42)
    ben.move(guess=server.setup_of(ben.game())["codes"][0])
    server.clock.advance(8)
    anna.move(guess="1111")
    anna.move(give_up=True)
    host.invite(server.player(), "Late")
    response = host.send("GET", "/results.csv")
    assert response.headers["content-type"] == "text/csv; charset=utf-8"
    assert response.content.decode().split("\r\n") == [
        "\ufeffPlace,Name,Score,Round 1: score,Round 1: moves,Round 1: seconds",
        "1,Ben,9,9,1,42",
        "2,Anna,0,0,1,50",
        ",Late,0,,,",
        "",
    ]


@pytest.mark.parametrize("language", ["lv", "pl"])
def test_columns_are_split_as_that_languages_excel_expects(server, host, language):
    host.invite(server.player(), "A;B")
    response = host.device.get(f"{host.path}/results.csv", headers={"Accept-Language": language})
    rows = list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=";"))
    assert rows[1] == ["", "A;B", "0"]


def test_a_spreadsheet_reads_every_name_as_text(server, host, tmp_path):
    for name in PLAIN + MISREAD:
        host.invite(server.player(), name)
    (tmp_path / "results.csv").write_bytes(host.send("GET", "/results.csv").content)
    # Commas, quotes, UTF-8, US English; and detect dates and the like, as Excel does.
    eager = "--infilter=CSV:44,34,76,1,,1033,false,true"
    libreoffice(eager, "--convert-to", "xlsx", "--outdir", tmp_path, tmp_path / "results.csv")
    cells = openpyxl.load_workbook(tmp_path / "results.xlsx").active["B"][1:]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value for cell in cells] == PLAIN + [f"'{name}" for name in MISREAD]


def test_an_export_during_a_match_has_the_scores_on_screen(server):
    host, anna = gather(server, "match", "Anna", level="hard")
    host.start()
    host.move(code="1234")
    anna.move(guess="1234")
    assert column(host.room(), "score") == [0, 9]
    assert host.csv()[1:] == ["1,Anna,9", "2,Host,0"]


@pytest.mark.parametrize("way", ["give_up", "stop"])
def test_giving_up_is_no_move_by_socket_or_in_the_export(any_server, way):
    host, anna = gather(any_server, "race", "Anna", level="hard")
    host.start()
    with host.listen() as ear:
        ear.read()
        anna.move(guess="1111")
        anna.move(**{way: True})
        room = ear.until(lambda room: room["players"][1]["round"]["finished"])
    assert room["players"][1]["round"]["moves"] == 1
    host.do("POST", "/end")
    assert host.csv()[2].split(",")[4] == "1"


def test_the_months_and_decimal_signs_are_babels():
    months = {
        month.casefold()
        for code in languages.NAMES
        for context in ("format", "stand-alone")
        for month in get_month_names("wide", context, code).values()
    }
    assert set(MONTHS.split()) == months
    assert {code for code in languages.NAMES if get_decimal_symbol(code) == ","} == DECIMAL_COMMA
