import pytest

from parlour import fields


@pytest.fixture(scope="session")
def judge():
    return lambda board: fields.Board.parse(board).has_move()
