import pytest
from typer.testing import CliRunner

from parlour.commands import app


@pytest.mark.parametrize(
    ("command", "flag"), [([], "--version"), (["serve"], "--lan"), (["network", "train"], "--json")]
)
def test_a_flag_is_shown_with_no_value(command, flag):
    shown = CliRunner().invoke(app, [*command, "--help"]).output
    assert (flag in shown, "bool" in shown.lower()) == (True, False)
