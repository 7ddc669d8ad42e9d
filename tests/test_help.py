import pytest
from typer.testing import CliRunner

from parlour.commands import app


@pytest.mark.parametrize(
    ("command", "flag"), [([], "--version"), (["serve"], "--lan"), (["network", "train"], "--json")]
)
def test_a_flag_is_shown_with_no_value(command, flag):
    shown = CliRunner().invoke(app, [*command, "--help"]).output
    assert (flag in shown, "bool" in shown.lower()) == (True, False)


@pytest.mark.parametrize("group", [[], ["icecream"], ["fields"], ["network"]])
def test_no_summary_is_cut_short(group):
    shown = CliRunner().invoke(app, [*group, "--help"], terminal_width=78).output
    assert [line for line in shown.partition("Commands:")[2].splitlines() if "..." in line] == []
